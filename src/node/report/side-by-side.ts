import { basename, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { least } from 'd3-array';
import { type Cell, type Outcomes, readOutcomes } from '../../analysis/outcomes.js';
import { goalWord } from '../../analysis/proof.js';
import { readRivals } from '../../analysis/rivals.js';
import { InputError, rethrowAt } from '../../errors.js';
import type { Results } from '../../experiment/records.js';
import { plural } from '../../format.js';
import { presenterOf } from '../../problems/kinds.js';
import type { DecimalMark } from '../../tables/cells.js';
import { checkSummaryFits } from '../runners/folder.js';
import { sharedDifferences } from '../store/differences.js';
import { openResults } from '../store/results.js';
import { inputFile, statOf } from '../user-files.js';

export interface Source {
  /** A results folder, or a table of rivals' runs. */
  folder: string;
  results: Results;
  notes: string[];
}

/** The folders first, since a table's runs are judged by the proofs of the first. */
export async function openSources(
  paths: string[],
  warn: (note: string) => void,
  decimal?: DecimalMark,
): Promise<Source[]> {
  const sources: Source[] = [];
  const tables: string[] = [];
  for (const folder of paths) {
    const found = await statOf(folder);
    if (paths.length > 1 && (found ? !found.isDirectory() : /^-$|\.(csv|tsv|txt|xlsx)$/i.test(folder)))
      tables.push(folder);
    else sources.push({ folder, results: await openResults(folder), notes: [] });
  }
  if (sources.length === 0)
    throw new InputError('Name a results folder too, whose instances the runs were made on.');
  for (const folder of tables) {
    const warnAt = (note: string): void => warn(`${folder}: ${note}`);
    const read = readRivals(inputFile(folder), sources[0].results, warnAt, decimal);
    sources.push({ folder, ...(await read.catch((error) => rethrowAt(folder, error))) });
  }
  return sources;
}

function labelsOf(sources: Source[]): string[] {
  const names = sources.map(({ folder }) => basename(resolve(folder)));
  return hasRepeats(names) ? sources.map(({ folder }) => folder.replace(/[/\\]+$/, '')) : names;
}

function hasRepeats(names: string[]): boolean {
  return new Set(names).size < names.length;
}

function algorithmNames(parts: Results[]): string[] {
  return parts.flatMap(({ experiment }) => experiment.algorithms.map(({ name }) => name));
}

function checkComparable(sources: Source[]): void {
  const [first] = sources;
  const kindOf = ({ results }: Source): unknown => results.experiment.problem.type ?? "a module's problem";
  for (const [index, source] of sources.entries()) {
    if (sources.slice(0, index).some(({ folder }) => resolve(folder) === resolve(source.folder))) {
      throw new InputError(`${source.folder} is named twice.`);
    }
    if (kindOf(source) !== kindOf(first)) {
      const holds = [first, source].map((one) => `${one.folder} holds ${kindOf(one)}`).join(', and ');
      throw new InputError(`Results of different problems cannot be compared: ${holds}.`);
    }
  }
}

function sharedIds(sources: Source[], instanceName: string): Set<string> {
  const [first, ...others] = sources.map(
    ({ results }) => new Set(results.instances.map(({ instance }) => instance.id)),
  );
  const shared = new Set([...first].filter((id) => others.every((ids) => ids.has(id))));
  if (shared.size > 0 || others.length === 0) return shared;
  throw new InputError(
    `${sources.map(({ folder }) => folder).join(' and ')} have no ${instanceName} in common.`,
  );
}

/** These results on some instances only, with a prefix on each algorithm's name. */
function partOf(results: Results, ids: Set<string>, prefix: string): Results {
  const { problem } = results.experiment;
  const algorithms = results.experiment.algorithms.map(({ name, variantOf, ...settings }) => ({
    ...settings,
    name: prefix + name,
    ...(variantOf && { variantOf: { ...variantOf, name: prefix + variantOf.name } }),
  }));
  return {
    ...results,
    experiment: { ...results.experiment, algorithms },
    instances: results.instances.filter(({ instance }) => ids.has(instance.id)),
    async *runs() {
      for await (const run of results.runs()) {
        if (ids.has(run.instance.id)) yield { ...run, algorithm: prefix + run.algorithm, problem };
      }
    },
  };
}

function differenceNotes(parts: Results[], labels: string[]): string[] {
  const [first] = parts;
  const goals = new Map(first.instances.map(({ instance, goal }) => [instance.id, goal]));
  const { instanceName } = presenterOf(first.experiment.problem);
  return parts.flatMap((part, index) => {
    const differences = sharedDifferences(first, part);
    const moved = part.instances.filter(
      ({ instance, goal }) => !isDeepStrictEqual(goal, goals.get(instance.id)),
    ).length;
    return [
      differences.length > 0 &&
        `From ${labels[0]} to ${labels[index]}, these differ: ${differences.join('; ')}.`,
      moved > 0 &&
        `On ${plural(moved, instanceName)}, ${labels[index]} has another ${goalWord(part.instances)}. Each run is judged by its own; the solver's row and the charts' goal are those of ${labels[0]}.`,
    ].filter((note) => note !== false);
  });
}

function baselineOf(parts: Results[], asked: string | undefined): string | undefined {
  const names = algorithmNames(parts);
  if (asked === undefined) return parts.length === 1 ? parts[0].experiment.baseline : undefined;
  if (names.includes(asked)) return asked;
  throw new InputError(`--baseline must be one of ${names.join(', ')}, not "${asked}".`);
}

/**
 * Several folders as one experiment, on the instances that they share. Where algorithms' names clash, each
 * gets its folder's name in front. The outcomes judge each run by the optimum in its own folder.
 */
export async function sideBySide(
  sources: Source[],
  askedBaseline?: string,
): Promise<{ results: Results; outcomes: Outcomes }> {
  checkComparable(sources);
  for (const source of sources) await checkSummaryFits(source.results);
  const labels = labelsOf(sources);
  const { instanceName } = presenterOf(sources[0].results.experiment.problem);
  const ids = sharedIds(sources, instanceName);
  const clash = hasRepeats(algorithmNames(sources.map(({ results }) => results)));
  const parts = sources.map(({ results }, index) => partOf(results, ids, clash ? `${labels[index]}/` : ''));
  const [first] = parts;
  const results: Results = {
    ...first,
    experiment: {
      ...first.experiment,
      name: labels.join(' vs '),
      baseline: baselineOf(parts, askedBaseline),
      algorithms: parts.flatMap(({ experiment }) => experiment.algorithms),
    },
    async *runs() {
      for (const part of parts) yield* part.runs();
    },
  };

  const each = await Promise.all(parts.map(readOutcomes));
  const gaps = sources.flatMap((source, index) => {
    const leftOut = source.results.instances.length - ids.size;
    const notes = leftOut > 0 ? [`Left out ${plural(leftOut, instanceName)} that not all have.`] : [];
    return [...notes, ...source.notes, ...each[index].notes].map((note) => `${labels[index]}: ${note}`);
  });
  // The first folder's settings present the winner, so it must come from a problem with the same.
  const winners = each.flatMap(({ winner }) => winner ?? []);
  const isOneProblem = parts.every(
    (part) => !sharedDifferences(first, part).some((line) => line.startsWith('problem')),
  );
  const cells = new Map(each.flatMap((one) => [...one.cells]));
  const winner = least(winners, ({ error }) => error);
  // A rival may have done better, and has no program to show.
  const isBeaten = ({ runs }: Cell): boolean =>
    runs.some(({ error }) => error !== null && error < (winner?.error ?? 0));
  const isBest = [...cells.values()].every((own) => ![...own.values()].some(isBeaten));
  const outcomes = {
    cells,
    winner: (isOneProblem && isBest && winner) || null,
    notes: [...gaps, ...differenceNotes(parts, labels)],
  };
  return { results, outcomes };
}

/** The sources as one experiment, for a reader that needs no summary. */
export async function resultsOf(sources: Source[]): Promise<Results> {
  return (sources.length > 1 ? await sideBySide(sources) : sources[0]).results;
}
