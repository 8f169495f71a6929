import { readOutcomes } from '../analysis/outcomes.js';
import { InputError } from '../errors.js';
import { suggestion } from '../experiment/config/validate.js';
import type { Algorithm, InstanceRecord, Results } from '../experiment/records.js';
import { firstFew, formatCount } from '../format.js';
import type { Finding } from '../problems/problem.js';
import { type Axis, fittedAxis, linearAxis } from './charts/axes.js';
import { APPLICATIONS, type ChartName, figuresOf, KINDS } from './charts/catalogue.js';
import { type Figure, namesIn, relabelled } from './charts/drawing.js';
import { heightsOf } from './charts/line-chart.js';
import { hasApplications, narrowedTo, readStudy, type Series, type Study } from './charts/study.js';
import { formatValue } from './charts/text.js';
import type { Clock } from './charts/trace.js';

type AxisChoices = Partial<
  Record<`${'x' | 'y'}${'Min' | 'Max'}`, number> &
    Record<`${'x' | 'y'}Title`, string> &
    Record<`${'x' | 'y'}Scale`, 'linear' | 'log'>
>;

function withRange(axis: Axis, name: string, min: number | undefined, max: number | undefined): Axis {
  const ranged = { ...axis, min: min ?? axis.min, max: max ?? axis.max };
  const [low, high] = [ranged.min ?? axis.suggestedMin, ranged.max ?? axis.suggestedMax].map(Number);
  if (low >= high) {
    throw new InputError(
      `The ${name} axis would run from ${formatValue(low)} to ${formatValue(high)}. --${name}-min must be below --${name}-max.`,
    );
  }
  if (axis.isShare && (low < 0 || high > 1))
    throw new InputError(`The ${name} axis shows a share, so its range is from 0 to 1: 0.5 is 50%.`);
  // A logarithmic axis has its first tick at `unit`.
  return low > 0 ? { ...ranged, unit: 10 ** Math.floor(Math.log10(low)) } : ranged;
}

/** The same axis, linear or logarithmic. `values` are those drawn along it. */
function withScale(axis: Axis, name: string, scale: 'linear' | 'log', values: (number | null)[]): Axis {
  if ((axis.type === 'linear') === (scale === 'linear')) return axis;
  const { title, guides = [] } = axis;
  const shown = [...values, ...guides.map(({ value }) => value)];
  const margin = name === 'x' ? 1 : undefined;
  return { ...(scale === 'log' ? fittedAxis(title, shown, margin, 0) : linearAxis(title, shown)), guides };
}

function chosenAxis(axis: Axis, name: 'x' | 'y', choices: AxisChoices, values: (number | null)[] = []): Axis {
  const [min, max, scale] = [choices[`${name}Min`], choices[`${name}Max`], choices[`${name}Scale`]];
  const isRanged = min !== undefined || max !== undefined;
  if (axis.type === 'category' && (scale || isRanged))
    throw new InputError(
      `This chart's ${name} axis holds names, so it has no ${scale ? 'scale' : 'range'} to set.`,
    );
  const scaled = scale ? withScale(axis, name, scale, values) : axis;
  return { ...(isRanged ? withRange(scaled, name, min, max) : scaled), ownTitle: choices[`${name}Title`] };
}

/** A copy with other scales, ranges or titles on its axes. The y axis is that of every panel. */
function withAxes(figure: Figure, choices: AxisChoices): Figure {
  if (figure.kind !== 'lines') {
    const measures = figure.kind === 'cells' ? [] : figure.rows.flatMap((row) => row.measures);
    const values = measures.flatMap(({ value, low = null, high = null }) => [value, low, high]);
    return {
      ...figure,
      x: chosenAxis(figure.x, 'x', choices, values),
      y: chosenAxis(figure.y, 'y', choices),
    };
  }
  const { xMin, xMax, yMin, yMax } = choices;
  return {
    ...figure,
    x: chosenAxis(figure.x, 'x', choices, figure.stops),
    panels: figure.panels.map(({ axis, lines }) => ({
      axis: chosenAxis(axis, 'y', choices, heightsOf(lines)),
      lines,
    })),
    isCropped: (xMin ?? xMax ?? yMin ?? yMax) !== undefined,
  };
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
  const { algorithm: wanted, instance, solver = true } = choice;
  checkAlgorithms(results, wanted ?? []);
  const instances = instance === undefined ? results.instances : [findInstance(results, instance)];
  const whole = await readStudy({ ...results, instances });
  const isWanted = ({ algorithm }: Series): boolean =>
    !wanted || namesOf(algorithm).some((name) => wanted.includes(name));
  const study = narrowedTo(whole, whole.series.filter(isWanted));
  if (study.series.length === 0) throw new InputError('These results hold no finished run to plot.');
  return { ...study, showsSolver: solver };
}

/** What the problem says of the best program among the chosen runs. */
async function findingsOf(results: Results, { series, instances, presenter }: Study): Promise<Finding[]> {
  const experiment = { ...results.experiment, algorithms: series.map(({ algorithm }) => algorithm) };
  const { winner } = await readOutcomes({ ...results, experiment, instances });
  return (winner && presenter.findings?.(winner)) ?? [];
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
  return relabelled({ ...figure, points }, (label) => !hidden.includes(label) && label);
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
  const renamed = newLabels(shown, study, labels);
  return {
    ...withAxes(
      relabelled(shown, (label) => renamed.get(label) ?? label),
      choice,
    ),
    ...(title !== undefined && { title: title || '', subtitle: '' }),
    isShaded: choice.bands,
  } as Figure;
}
