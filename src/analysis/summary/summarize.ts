import { mean, sum } from 'd3-array';
import type { InstanceRecord, Results } from '../../experiment/records.js';
import { formatCount, plural } from '../../format.js';
import { presenterOf } from '../../problems/kinds.js';
import type { Presenter } from '../../problems/problem.js';
import type { Outcomes } from './outcomes.js';
import { compareAlgorithms } from './pairing.js';
import { performanceOf } from './performance.js';
import type { Summary } from './summary.js';

function solverOf(instances: InstanceRecord[]): Summary['solver'] {
  const costs = instances.flatMap(({ solver }) => solver ?? []);
  if (costs.length === 0) return null;
  return {
    method: [...new Set(costs.map(({ method }) => method))].sort().join('+'),
    instances: costs.length,
    expressions: mean(costs, ({ expressions }) => expressions) as number,
    timing: { ms: mean(costs, ({ timing }) => timing.ms) as number },
  };
}

function notesOnUnknowns(instances: InstanceRecord[], { instanceName, errorName }: Presenter): string[] {
  const notes: string[] = [];
  for (const [part, lack] of [
    ['error', `known lowest ${errorName}: the rates and ERT leave`],
    ['length', "proven optimum: the length's figures and the solver's row leave"],
  ] as const) {
    const unknown = instances.filter(({ goal }) => goal[part] === null).length;
    if (unknown === 0 || unknown === instances.length) continue;
    const share = `${formatCount(unknown)} of ${plural(instances.length, instanceName)}`;
    notes.push(`For ${share} there is no ${lack} ${unknown === 1 ? 'it' : 'them'} out.`);
  }
  return notes;
}

export function summarize(results: Results, outcomes: Outcomes): Summary {
  const { cells, winner } = outcomes;
  const { experiment, instances } = results;
  const presenter = presenterOf(experiment.problem);
  const algorithms = [...cells].map(([name, own]) => performanceOf(name, [...own.values()]));
  const comparisons = compareAlgorithms(results, outcomes, presenter);
  return {
    name: experiment.name,
    runs: sum(algorithms, ({ runs }) => runs),
    solver: solverOf(instances),
    algorithms,
    comparisons: comparisons.overall,
    winner,
    notes: [...outcomes.notes, ...notesOnUnknowns(instances, presenter), ...comparisons.notes],
    instances: instances.map(({ instance, solver }) => ({
      id: instance.id,
      label: presenter.label(instance),
      solver,
      algorithms: [...cells].flatMap(([name, own]) => {
        const cell = own.get(instance.id);
        return cell ? performanceOf(name, [cell]) : [];
      }),
      comparisons: comparisons.byInstance.get(instance.id) ?? [],
    })),
  };
}
