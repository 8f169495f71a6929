import { extent, groups } from 'd3-array';
import { type Merit, rankingOf } from '../../../analysis/lead.js';
import { ertOf, finiteQuantile } from '../../../analysis/stats/intervals.js';
import type { Lead } from '../../../analysis/summary.js';
import { capitalised, firstFew } from '../../../format.js';
import { categoryAxis, fittedAxis, shareAxis } from '../axes.js';
import type { Drawing, Figure, Listed, Point } from '../drawing.js';
import { heightsOf, lineChart } from '../line-chart.js';
import { goalOf, meritsIn, narrowedTo, type Series, type Study, scopeOf } from '../study.js';
import { formatShare, formatValue, labelsFor } from '../text.js';
import { finalError, gapOf, sortedValues, type Trace } from '../trace.js';
import { marked } from './parts.js';

/** What a sweep's variants are judged by: the figure that ranks them in the summary. */
interface Criterion {
  by: Lead['by'];
  name: string;
  meaning: string;
  /** Why a variant has none. */
  missing: string;
  /** Higher is better for a rate, and lower for the rest. */
  isRate: boolean;
  of(variant: Series): number | null;
}

function criterionFor(study: Study, all: Merit[]): Criterion {
  const { errorName, instanceName } = study.presenter;
  const merits = new Map(all.map((one) => [one.name, one]));
  const { by = 'medianError' } = rankingOf(study.series.map(({ name }) => merits.get(name) as Merit));
  const error = `${all.some(({ medianTestError }) => medianTestError !== null) ? 'test' : 'final'} ${errorName}`;
  const [name, meaning] = {
    generalisationRate: ['Generalisation rate', `The share that succeeded and have no ${error}`],
    ert: ['Expected evaluations (ERT)', `Evaluations spent for each run that reached ${goalOf(study)}`],
    meanRank: ['Mean rank', `The mean rank by the median ${error} on each ${instanceName}`],
    medianTestError: [capitalised(error), `The median ${error}`],
    medianError: [`Final ${errorName}`, `The median ${errorName} at the end`],
  }[by];
  return {
    by,
    name,
    meaning,
    missing: by === 'ert' ? 'No run succeeded' : `Half or more of the runs have no finite ${error}`,
    isRate: by === 'generalisationRate',
    of: (variant) => merits.get(variant.name)?.[by] ?? null,
  };
}

const sweptName = ({ algorithm }: Series): string => algorithm.variantOf?.name ?? '';
const sweptOptions = ({ algorithm }: Series): string[] => Object.keys(algorithm.variantOf?.values ?? {});

/** A variant's values of these options, as text. */
function setting({ algorithm }: Series, options: string[]): string {
  const values = options.map((option) => algorithm.variantOf?.values[option]);
  return values
    .map((value) => (typeof value === 'object' ? JSON.stringify(value) : String(value)))
    .join(', ');
}

/** The different settings: numbers by size, anything else in the config's order. */
function settingsOf(series: Series[], options: string[]): string[] {
  const settings = [...new Set(series.map((one) => setting(one, options)))];
  return settings.some((text) => Number.isNaN(Number(text)))
    ? settings
    : settings.sort((a, b) => Number(a) - Number(b));
}

/** Each has its ERT and its median gap to the optimum, whichever figure is drawn. */
function sweepPoints({ series }: Study, { by, of }: Criterion): Point[] {
  const gapAtEnd = (trace: Trace): number => gapOf(trace, finalError(trace));
  return series.map((one) => ({
    algorithm: one.name,
    ...Object.fromEntries(sweptOptions(one).map((option) => [option, setting(one, [option])])),
    ert: ertOf(one.traces),
    median: finiteQuantile(sortedValues(one.traces, gapAtEnd), 0.5),
    [by]: of(one),
  }));
}

const MOST_LISTED = 4;

function sweepLines(study: Study, criterion: Criterion, [option]: string[]): Listed {
  const settings = settingsOf(study.series, [option]);
  const sweeps = groups(study.series, sweptName);
  const labels = labelsFor(sweeps.map(([name]) => name));
  const lines = sweeps.map(([, variants], index) => ({
    ...variants[0],
    label: labels[index],
    names: variants.map(({ name }) => name),
    points: variants
      .map((one) => ({ x: settings.indexOf(setting(one, [option])), y: criterion.of(one) }))
      .sort((a, b) => a.x - b.x),
  }));
  const failed = study.series.filter((one) => criterion.of(one) === null);
  const failedAt = new Set(failed.map((one) => setting(one, [option])));
  const failedNames = firstFew(
    failed.map(({ label }) => label),
    MOST_LISTED,
  );
  const gaps = failed.length > 0 ? ` * ${criterion.missing} for ${failedNames}, so there is no point.` : '';
  const ticks = labelsFor(settings).map((label, index) =>
    failedAt.has(settings[index]) ? `${label}*` : label,
  );
  const heading = {
    title: `Sweep over ${option}`,
    subtitle: `${criterion.meaning}, in ${scopeOf(study)}. ${criterion.isRate ? 'Higher' : 'Lower'} is better.${gaps}`,
  };
  const axis = criterion.isRate ? shareAxis(criterion.name) : fittedAxis(criterion.name, heightsOf(lines));
  const drawing = lineChart(heading, categoryAxis(option, ticks), [{ axis, lines: marked(lines) }]);
  return { ...drawing, members: lines.map(({ label, names }) => [label, names]) };
}

// ColorBrewer's YlGnBu, which is colour-blind safe.
const LIGHT_TO_DARK = '#ffffd9 #edf8b1 #c7e9b4 #7fcdbb #41b6c4 #1d91c0 #225ea8 #253494 #081d58'.split(' ');

/** The first option across, and every combination of the others down. */
function sweepMap(study: Study, criterion: Criterion, [across, ...down]: string[]): Drawing {
  const columns = settingsOf(study.series, [across]);
  const rows = settingsOf(study.series, down);
  const scores = study.series.map(criterion.of);
  const { isRate } = criterion;
  const [low = 0, high = 0] = extent(scores, (value) => value ?? undefined);
  const [best, worst] = isRate ? [high, low] : [low, high];
  const format = isRate ? formatShare : formatValue;
  // Colours follow ratios, unless a score is a rate, or 0 or less.
  const isByRatio = best > 0 && !isRate;
  const stretch = isByRatio ? Math.log : (value: number): number => value;
  const middle = isByRatio ? Math.sqrt(best * worst) : (best + worst) / 2;
  const cells = study.series.map((one, index) => {
    const value = scores[index];
    return {
      x: columns.indexOf(setting(one, [across])),
      y: rows.indexOf(setting(one, down)),
      value,
      isBest: value === best && best !== worst,
      text: value === null ? 'none' : format(value),
      level: value === null ? null : (stretch(value) - stretch(best)) / (stretch(worst) - stretch(best) || 1),
    };
  });
  const [name] = labelsFor([sweptName(study.series[0])]);
  const marks = `${best !== worst ? ', and the best is outlined' : ''}.${scores.includes(null) ? ` None: ${criterion.missing.toLowerCase()}.` : ''}`;
  return {
    kind: 'cells',
    title: `Sweep of ${name}`,
    subtitle: `${criterion.meaning}, in ${scopeOf(study)}. Lighter is better${marks}`,
    x: categoryAxis(across, labelsFor(columns)),
    y: categoryAxis(down.join(', '), labelsFor(rows)),
    cells,
    key: { title: criterion.name, colours: LIGHT_TO_DARK, ticks: [best, middle, worst].map(format) },
  };
}

/** Sweeps over the same single option share a chart of lines; a sweep over more has a heat map of its own. */
export function sweepCharts(study: Study): Figure[] {
  const variants = study.series.filter((one) => sweptOptions(one).length > 0);
  const chartOf = (one: Series): string =>
    JSON.stringify(sweptOptions(one).length === 1 ? sweptOptions(one) : sweptName(one));
  const merits = variants.length > 0 ? meritsIn(study) : [];
  return groups(variants, chartOf).map(([, members]) => {
    const sweep = narrowedTo(study, members);
    const [options, criterion] = [sweptOptions(members[0]), criterionFor(sweep, merits)];
    const figure = (options.length === 1 ? sweepLines : sweepMap)(sweep, criterion, options);
    const flags = { algorithm: [...new Set(members.map(sweptName))] };
    return { ...figure, points: sweepPoints(sweep, criterion), flags };
  });
}
