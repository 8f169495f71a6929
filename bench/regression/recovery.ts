import { readFileSync } from 'node:fs';
import { postorder } from '../../src/engine/program-tree.js';
import { Random } from '../../src/engine/random.js';
import { errorOf, predictionsOf } from '../../src/problems/regression/answer.js';
import type { DataSet } from '../../src/problems/regression/data/data-set.js';
import {
  call,
  type Formula,
  leaf,
  numbersOf,
  sizeOf,
} from '../../src/problems/regression/formula/formula.js';
import { parseInfix } from '../../src/problems/regression/formula/parse-infix.js';
import { spreadOf } from '../../src/problems/regression/setup.js';
import { refitted } from './refitted.js';

/** A range is drawn from evenly, or with `log` evenly in its logarithm. */
export interface KnownLaw {
  name: string;
  formula: Formula;
  ranges: Record<string, [low: number, high: number, scale?: 'log']>;
}

const withPi = ({ label, children }: Formula): Formula =>
  label === 'pi' ? leaf(Math.PI) : { label, children: children.map(withPi) };

export function readLaws(path: string): KnownLaw[] {
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  return lines
    .map((line) => JSON.parse(line))
    .map((law) => ({ ...law, formula: withPi(parseInfix(law.formula).formula) }));
}

/** With the columns shuffled by `seed` and renamed. `noise` is a share of the target's root mean square. */
export function drawLaw(law: KnownLaw, rows: number, noise: number, seed: string, purpose = 'rows'): DataSet {
  const own = new Random(`${seed}/${law.name}`).shuffle(Object.keys(law.ranges));
  const random = new Random(`${seed}/${law.name}/${purpose}`);
  const inputs = own.map((name) => {
    const [low, high, scale] = law.ranges[name];
    return Float64Array.from({ length: rows }, () =>
      scale ? low * (high / low) ** random.fraction() : low + (high - low) * random.fraction(),
    );
  });
  const exact = predictionsOf(law.formula, { variables: own, inputs });
  const sigma = noise * spreadOf(exact, undefined, 0);
  const normal = () =>
    Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());
  const variables = own.map((_, index) => `x${index + 1}`);
  return {
    names: variables,
    variables,
    inputs,
    targetName: 'y',
    target: exact.map((value) => value + sigma * normal()),
  };
}

/** The share of the law's spread by which a formula may miss it. */
const SAME = 1e-8;
/** A number that falls to this share of itself has vanished. */
const VANISHED = 1e-3;

/**
 * Whether a formula has at most twice the law's nodes and five more, and on fresh rows with no noise differs
 * from it by a constant or a constant factor, or becomes it once its numbers are fitted again and none vanishes.
 */
export function recovers(formula: Formula, law: KnownLaw, fresh: DataSet): boolean {
  if (sizeOf(formula) > 2 * sizeOf(law.formula) + 5) return false;
  const isLaw = (each: Formula): boolean => errorOf(each, fresh) <= SAME * spreadOf(fresh.target);
  const last = [[sizeOf(formula)]];
  if (
    [call('+', formula, leaf(0)), call('*', formula, leaf(1))].some((each) =>
      isLaw(refitted(each, fresh, last)),
    )
  )
    return true;
  const everyNumber = postorder(formula).flatMap(({ label }, node) =>
    typeof label === 'number' ? [[node]] : [],
  );
  const before = numbersOf(formula);
  return [refitted(formula, fresh), refitted(formula, fresh, everyNumber)].some(
    (each) =>
      isLaw(each) &&
      numbersOf(each).every((value, place) => Math.abs(value) > VANISHED * Math.abs(before[place])),
  );
}
