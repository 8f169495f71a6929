import { readOutcomes } from '../analysis/outcomes.js';
import { InputError } from '../errors.js';
import { suggestion } from '../experiment/config/validate.js';
import type { Algorithm, InstanceRecord, Results } from '../experiment/records.js';
import { firstFew, formatCount } from '../format.js';
import type { Finding } from '../problems/problem.js';
import { fittedAxis, linearAxis } from './charts/axes.js';
import { APPLICATIONS, type ChartName, figuresOf, KINDS } from './charts/catalogue.js';
import {
  type ChartSpec,
  edited,
  type Figure,
  headingOptions,
  namesIn,
  panelIds,
  type ScaleSpec,
  showing,
} from './charts/drawing.js';
import { widthsFor } from './charts/line-chart.js';
import { hasApplications, narrowedTo, readStudy, type Series, type Study } from './charts/study.js';
import { formatValue } from './charts/text.js';
import type { Clock } from './charts/trace.js';
import { axisName } from './charts/values.js';

type AxisChoices = Partial<
  Record<`${'x' | 'y'}${'Min' | 'Max'}`, number> &
    Record<`${'x' | 'y'}Title`, string> &
    Record<`${'x' | 'y'}Scale`, 'linear' | 'log'>
>;

/** A copy with other names in its legend, or beside its rows. */
function relabelled(figure: Figure, labels: Map<string, string>): Figure {
  const renamed = (name = ''): string => labels.get(name) ?? name;
  const names = namesIn(figure).map(renamed);
  if (figure.configuration.data.labels) {
    return edited(figure, ({ data, options }) => {
      options.scales.y.labels = data.labels = names;
    });
  }
  if (names.length === 0) return figure;
  const widths = widthsFor(names);
  return edited({ ...figure, width: widths.chart }, ({ data, options }) => {
    for (const line of data.datasets) line.label = renamed(line.label);
    options.plugins.legend = { ...options.plugins.legend, maxWidth: widths.legend };
  });
}

function setRange(axis: ScaleSpec, name: string, min?: number, max?: number): void {
  if (axis.type === 'category')
    throw new InputError(`This chart's ${name} axis holds names, so it has no range to set.`);
  const [low, high] = [min ?? axis.min ?? axis.suggestedMin, max ?? axis.max ?? axis.suggestedMax].map(
    Number,
  );
  if (low >= high) {
    throw new InputError(
      `The ${name} axis would run from ${formatValue(low)} to ${formatValue(high)}. --${name}-min must be below --${name}-max.`,
    );
  }
  if (axis.ticks?.format?.style === 'percent') {
    if (low < 0 || high > 1)
      throw new InputError(`The ${name} axis shows a share, so its range is from 0 to 1: 0.5 is 50%.`);
    axis.ticks = { format: { ...axis.ticks.format, maximumFractionDigits: 2 }, maxTicksLimit: 7 };
  }
  Object.assign(axis, min !== undefined && { min }, max !== undefined && { max });
  // A logarithmic axis has its first tick at `unit`.
  if (axis.unit && low > 0) axis.unit = 10 ** Math.floor(Math.log10(low));
}

/** The same axis, linear or logarithmic. `values` are those drawn along it. */
function setScale(axis: ScaleSpec, name: string, scale: 'linear' | 'log', values: number[]): void {
  if (axis.type === 'category')
    throw new InputError(`This chart's ${name} axis holds names, so it has no scale to set.`);
  if ((axis.type === 'linear') === (scale === 'linear')) return;
  const title = axisName(axis);
  const shown = [...values, ...(axis.guides ?? []).map(({ value }) => value)];
  const fitted =
    scale === 'log' ? fittedAxis(title, shown, name === 'x' ? 1 : undefined, 0) : linearAxis(title, shown);
  Object.assign(axis, { min: undefined, max: undefined, unit: undefined, ticks: undefined }, fitted);
}

/** The places of a chart's points or boxes along one axis. */
function valuesOn({ data }: ChartSpec, id: string): number[] {
  const drawn = data.datasets
    .filter(({ yAxisID = 'y' }) => id === 'x' || yAxisID === id)
    .flatMap((one) => one.data);
  return (drawn as unknown as (Record<string, number> | null)[]).flatMap((point) =>
    point ? [point[id[0]], point.min, point.max] : [],
  );
}

/** A copy with other scales, ranges or titles on its axes. The y axis is that of every panel. */
function withAxes(figure: Figure, axes: AxisChoices): Figure {
  return edited(figure, (configuration) => {
    for (const name of ['x', 'y'] as const) {
      const [min, max] = [axes[`${name}Min`], axes[`${name}Max`]];
      const [scale, title] = [axes[`${name}Scale`], axes[`${name}Title`]];
      const isRanged = min !== undefined || max !== undefined;
      const isPanelled = name === 'y' && configuration.type === 'line';
      for (const id of isPanelled ? panelIds(configuration) : [name]) {
        const axis = configuration.options.scales[id];
        if (scale) setScale(axis, name, scale, valuesOn(configuration, id));
        if (title !== undefined) axis.title = { display: true, text: title };
        if (isRanged) setRange(axis, name, min, max);
      }
      // A line along the border keeps its full width.
      if (isRanged) for (const dataset of configuration.data.datasets) dataset.clip = 2;
    }
  });
}

/** The flags of `plot` that say what to draw. */
interface PlotChoice extends AxisChoices {
  chart?: ChartName;
  /** Names of algorithms, or of sweeps for all their variants. */
  algorithm?: string[];
  /** An instance's id, or its position from 1. */
  instance?: string;
  x?: Clock;
  /** In place of the title and subtitle; false for none. */
  title?: string | false;
  /** Each is `NAME=TEXT`. */
  label?: string[];
  /** Labels of lines to leave out. */
  hide?: string[];
  /** By default, only while few lines show. */
  bands?: boolean;
  solver?: boolean;
}

function namesOf({ name, variantOf }: Algorithm): string[] {
  return variantOf ? [variantOf.name, name] : [name];
}

const listed = (names: string[]): string => firstFew(names.map((name) => `"${name}"`));

function checkAlgorithms({ experiment }: Results, wanted: string[]): void {
  const known = [...new Set(experiment.algorithms.flatMap(namesOf))];
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new InputError(
    `These results have no algorithm "${unknown}".${suggestion(unknown, known)} They have ${listed(known)}.`,
  );
}

function findInstance({ instances }: Results, wanted: string): InstanceRecord {
  const found = instances.find(({ instance }) => instance.id === wanted) ?? instances[Number(wanted) - 1];
  if (found) return found;
  throw new InputError(
    `These results have no instance "${wanted}". Give a position from 1 to ${formatCount(instances.length)}, or an id from instances.jsonl, such as "${instances[0]?.instance.id}".`,
  );
}

async function chosenStudy(results: Results, choice: PlotChoice): Promise<Study> {
  const { algorithm: wanted, instance, bands, solver = true } = choice;
  checkAlgorithms(results, wanted ?? []);
  const instances = instance === undefined ? results.instances : [findInstance(results, instance)];
  const whole = await readStudy({ ...results, instances });
  const isWanted = ({ algorithm }: Series): boolean =>
    !wanted || namesOf(algorithm).some((name) => wanted.includes(name));
  const study = narrowedTo(whole, whole.series.filter(isWanted));
  if (study.series.length === 0) throw new InputError('These results hold no finished run to plot.');
  const mostBands = bands ? study.series.length : 0;
  return { ...study, showsSolver: solver, ...(bands !== undefined && { mostBands }) };
}

/** What the problem says of the best program among the chosen runs. */
async function findingsOf(results: Results, { series, instances, presenter }: Study): Promise<Finding[]> {
  const experiment = { ...results.experiment, algorithms: series.map(({ algorithm }) => algorithm) };
  const { winner } = await readOutcomes({ ...results, experiment, instances });
  return (winner && presenter.findings?.(winner)) ?? [];
}

function retitled(figure: Figure, title: string | false): Figure {
  return edited(figure, ({ options }) =>
    Object.assign(options.plugins, headingOptions({ title: title || '', subtitle: '' })),
  );
}

/** From each label that the figure shows to the one asked for. A variant's name holds = signs of its own. */
function newLabels(figure: Figure, { series }: Study, requests: string[]): Map<string, string> {
  const shown = namesIn(figure);
  const nameOf = (label: string): string => series.find((one) => one.label === label)?.name ?? label;
  const longestFirst = shown.toSorted((a, b) => nameOf(b).length - nameOf(a).length);
  const labels = new Map<string, string>();
  for (const request of requests) {
    const label = longestFirst.find((one) => request.startsWith(`${nameOf(one)}=`));
    const text = label && request.slice(nameOf(label).length + 1).trim();
    if (!label || !text) {
      const names =
        shown.length > 0 ? `This chart shows ${listed(shown.map(nameOf))}.` : 'This chart shows no names.';
      throw new InputError(
        `--label takes NAME=TEXT, with a name from the chart, unlike "${request}". ${names}`,
      );
    }
    labels.set(label, text);
  }
  const texts = shown.map((label) => labels.get(label) ?? label);
  const twice = texts.find((text, index) => texts.indexOf(text) !== index);
  if (twice !== undefined) throw new InputError(`--label gives two lines the name "${twice}".`);
  return labels;
}

/** A copy that lacks these lines or rows, and their points. */
function without(figure: Figure, hidden: string[]): Figure {
  const shown = namesIn(figure);
  const absent = hidden.find((label) => !shown.includes(label));
  if (absent !== undefined)
    throw new InputError(`This chart has no "${absent}" to hide. It shows ${listed(shown) || 'no names'}.`);
  const members = new Map(figure.members);
  const names = hidden.flatMap((label) => members.get(label) ?? label);
  const points = figure.points.filter(({ algorithm }) => !names.includes(String(algorithm)));
  return showing({ ...figure, points }, (label = '') => !hidden.includes(label));
}

/** The one figure that the `plot` command asks for. */
export async function chooseFigure(results: Results, choice: PlotChoice): Promise<Figure> {
  const { chart = 'convergence', x: clock, title, label: labels = [], hide = [] } = choice;
  if (clock && !KINDS[chart].clock) {
    const timed = Object.entries(KINDS).flatMap(([name, kind]) => (kind.clock ? name : []));
    throw new InputError(`The ${chart} chart has no choice of x axis. These have: ${timed.join(', ')}.`);
  }
  const study = await chosenStudy(results, choice);
  if (clock === 'applications' && !hasApplications(study))
    throw new InputError(`--x applications needs ${APPLICATIONS}.`);
  const findings = chart === 'finding' ? await findingsOf(results, study) : [];
  const [figure] = figuresOf(chart, study, findings, clock);
  if (!figure)
    throw new InputError(
      `The ${chart} chart needs ${KINDS[chart].needs ?? 'more of a run than a table of runs tells'}.`,
    );
  const shown = without(figure, hide);
  const styled = withAxes(relabelled(shown, newLabels(shown, study, labels)), choice);
  return title === undefined ? styled : retitled(styled, title);
}
