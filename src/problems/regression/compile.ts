import { InputError } from '../../errors.js';
import { compileProgram } from '../custom/compile.js';
import type { Program } from '../custom/definition.js';
import { BENCHMARKS, type BenchmarkName } from './benchmarks.js';
import type { RegressionConfig } from './config.js';
import { MAX_INPUTS } from './data/data-set.js';
import { operatorsBeside, variablesFor } from './formula/formula.js';
import { OPERATOR_TABLE } from './formula/operators.js';
import { rowsOfBenchmark } from './instance.js';

/** A benchmark knows its variables. For other data, name the columns in the order of the function's arguments. */
export type RegressionProblem = Partial<RegressionConfig> & {
  type: 'regression';
  variables?: readonly string[];
};

function variablesOf({ data, variables, operators }: RegressionProblem): string[] {
  if (Array.isArray(variables) && variables.length <= MAX_INPUTS)
    return variablesFor(variables.map(String), operators);
  const [source, ...others] = [data].flat();
  const name =
    typeof source === 'object' && source !== null && 'benchmark' in source ? source.benchmark : source;
  const isBenchmark = others.length === 0 && typeof name === 'string' && Object.hasOwn(BENCHMARKS, name);
  if (isBenchmark && variables === undefined) return rowsOfBenchmark(name as BenchmarkName).train.variables;
  throw new InputError(
    `name one benchmark, or up to ${MAX_INPUTS} columns in the order of the function's arguments: { type: 'regression', variables: ['age', 'water'] }.`,
  );
}

export function compileFormula(rpn: string, problem: RegressionProblem): Program<unknown> {
  const variables = variablesOf(problem);
  const primitives = operatorsBeside(variables).map((name) => [name, OPERATOR_TABLE[name].value]);
  return compileProgram(rpn, { variables, primitives: Object.fromEntries(primitives), constant: Number });
}
