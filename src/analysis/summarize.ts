import { sum } from 'd3-array';
import type { InstanceRecord, Results } from '../experiment/records.js';
import { formatCount, plural } from '../format.js';
import { presenterOf } from '../problems/kinds.js';
import type { Presenter } from '../problems/problem.js';
import { compareAlgorithms } from './comparisons.js';
import { leadAmong, meritsOf, sweepLeads } from './lead.js';
import type { Outcomes } from './outcomes.js';
import { performanceOf, racesOf, solversOf } from './performance.js';
import { boundOf, isDeclared } from './proof.js';
import { noProofText, thrownText } from './sentences.js';
import type { AlgorithmSummary, Summary } from './summary.js';

function notesOnUnknowns(instances: InstanceRecord[], { instanceName, errorName }: Presenter): string[] {
  const notes: string[] = [];
  for (const [part, lack] of [
    ['error', `known lowest ${errorName}: the rates and ERT leave`],
    ['length', "proven optimum: the length's figures leave"],
  ] as const) {
    const unknown = instances.filter(({ goal }) => goal[part] === null).length;
    if (unknown === 0 || unknown === instances.length) continue;
    const share = `${formatCount(unknown)} of ${plural(instances.length, instanceName)}`;
    notes.push(`For ${share} there is no ${lack} ${unknown === 1 ? 'it' : 'them'} out.`);
  }
  return notes;
}

function notesOnModule(instances: InstanceRecord[], algorithms: AlgorithmSummary[]): string[] {
  const thrown = algorithms.flatMap((one) => one.thrown ?? []);
  const programs = sum(thrown, (one) => one.programs);
  return [
    ...new Set(instances.flatMap(({ noProof }) => (noProof ? noProofText(noProof) : []))),
    ...(programs > 0 ? [thrownText({ ...thrown[0], programs })] : []),
  ];
}

function notesOnTiming({ experiment: { budget }, instances }: Results): string[] {
  return [
    budget.seconds !== undefined &&
      `Runs end after ${budget.seconds} s at the latest, so they differ in evaluations, and every figure depends on the machine.`,
    instances.some(({ timedCold }) => timedCold) &&
      'These results hold one cold timing of the BFS reference, and none of the fast method, which is quicker.',
  ].filter((note) => note !== false);
}

export function summarize(results: Results, outcomes: Outcomes): Summary {
  const { cells, winner } = outcomes;
  const { experiment, instances } = results;
  const presenter = presenterOf(experiment.problem);
  const byAlgorithm = [...cells].map(([name, own]) => ({ name, cells: [...own.values()] }));
  const merits = meritsOf(byAlgorithm);
  const ranks = new Map(merits.map(({ name, meanRank }) => [name, meanRank]));
  const algorithms = byAlgorithm.map(({ name, cells }) => ({
    ...performanceOf(name, cells),
    meanRank: ranks.get(name) ?? null,
  }));
  const comparisons = compareAlgorithms(results, outcomes, presenter);
  const lead = leadAmong(merits, comparisons.overall);
  const leaderCells = cells.get((lead ?? algorithms[0]).name)?.values() ?? [];
  return {
    name: experiment.name,
    runs: sum(algorithms, ({ runs }) => runs),
    isTimed: experiment.budget.seconds !== undefined,
    ...solversOf(instances),
    algorithms,
    comparisons: comparisons.overall,
    lead,
    sweeps: sweepLeads(experiment.algorithms, merits, comparisons.overall),
    races: racesOf([...leaderCells]),
    winner,
    notes: [
      ...outcomes.notes,
      ...notesOnUnknowns(instances, presenter),
      ...notesOnModule(instances, algorithms),
      ...notesOnTiming(results),
      ...comparisons.notes,
    ],
    instances: instances.map(({ instance, ...truth }) => ({
      id: instance.id,
      label: presenter.label(instance),
      solver: truth.solvers[0] ?? null,
      provenUpTo: boundOf(truth),
      threshold: truth.threshold ?? null,
      ...(isDeclared(truth) && { declaredLength: truth.goal.length as number }),
      ...(truth.density && { density: truth.density }),
      algorithms: [...cells].flatMap(([name, own]) => {
        const cell = own.get(instance.id);
        return cell ? performanceOf(name, [cell]) : [];
      }),
      comparisons: comparisons.byInstance.get(instance.id) ?? [],
    })),
  };
}
