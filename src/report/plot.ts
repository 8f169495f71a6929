import { readOutcomes } from '../analysis/summary/outcomes.js';
import { InputError } from '../errors.js';
import { suggestion } from '../experiment/config/validate.js';
import type { Algorithm, InstanceRecord, Results } from '../experiment/records.js';
import { formatCount } from '../format.js';
import type { Finding } from '../problems/problem.js';
import { figuresOf, KINDS } from './charts/catalogue.js';
import { readStudy, type Study, withAlgorithms } from './charts/data/study.js';
import type { Clock } from './charts/data/trace.js';
import { type Figure, headingOptions } from './charts/figure.js';
import type { ChartName } from './charts/names.js';

interface PlotChoice {
  chart: ChartName;
  /** Names of algorithms, or of sweeps for all their variants. */
  algorithms?: string[];
  /** An instance's id, or its position from 1. */
  instance?: string;
  clock?: Clock;
  /** In place of the title and subtitle; false for none. */
  title?: string | false;
}

const MOST_NAMES_LISTED = 12;

function namesOf({ name, variantOf }: Algorithm): string[] {
  return variantOf ? [variantOf.name, name] : [name];
}

function checkAlgorithms({ experiment }: Results, wanted: string[]): void {
  const known = [...new Set(experiment.algorithms.flatMap(namesOf))];
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const listed = known
    .slice(0, MOST_NAMES_LISTED)
    .map((name) => `"${name}"`)
    .join(', ');
  const more = known.length > MOST_NAMES_LISTED ? ' and more' : '';
  throw new InputError(
    `These results have no algorithm "${unknown}".${suggestion(unknown, known)} They have ${listed}${more}.`,
  );
}

function findInstance({ instances }: Results, wanted: string): InstanceRecord {
  const found = instances.find(({ instance }) => instance.id === wanted) ?? instances[Number(wanted) - 1];
  if (found) return found;
  throw new InputError(
    `These results have no instance "${wanted}". Give a position from 1 to ${formatCount(instances.length)}, or an id from instances.jsonl, such as "${instances[0]?.instance.id}".`,
  );
}

function onlyOn(results: Results, truth: InstanceRecord): Results {
  return {
    ...results,
    instances: [truth],
    async *runs() {
      for await (const run of results.runs()) if (run.instance.id === truth.instance.id) yield run;
    },
  };
}

async function chosenStudy(results: Results, { algorithms, instance }: PlotChoice): Promise<Study> {
  checkAlgorithms(results, algorithms ?? []);
  const study = withAlgorithms(
    await readStudy(instance === undefined ? results : onlyOn(results, findInstance(results, instance))),
    (algorithm) => !algorithms || namesOf(algorithm).some((name) => algorithms.includes(name)),
  );
  if (study.series.length === 0) throw new InputError('These results hold no finished run to plot.');
  return study;
}

/** What the problem says of the best program among the chosen runs. */
async function findingsOf(results: Results, { series, instances, presenter }: Study): Promise<Finding[]> {
  const experiment = { ...results.experiment, algorithms: series.map(({ algorithm }) => algorithm) };
  const { winner } = await readOutcomes({ ...results, experiment, instances });
  return (winner && presenter.findings?.(winner)) ?? [];
}

function retitled(figure: Figure, title: string | false): Figure {
  const { options = {} } = figure.configuration;
  const plugins = { ...options.plugins, ...headingOptions({ title: title || '', subtitle: '' }) };
  return { ...figure, configuration: { ...figure.configuration, options: { ...options, plugins } } };
}

/** The one figure that the `plot` command asks for. */
export async function chooseFigure(results: Results, choice: PlotChoice): Promise<Figure> {
  const { chart, clock, title } = choice;
  if (clock && !KINDS[chart].clock) {
    const timed = Object.entries(KINDS).flatMap(([name, kind]) => (kind.clock ? name : []));
    throw new InputError(`The ${chart} chart has no choice of x axis. These have: ${timed.join(', ')}.`);
  }
  const study = await chosenStudy(results, choice);
  const findings = chart === 'finding' ? await findingsOf(results, study) : [];
  const [figure] = figuresOf(chart, study, findings, clock);
  if (!figure) throw new InputError(`The ${chart} chart needs ${KINDS[chart].needs}.`);
  return title === undefined ? figure : retitled(figure, title);
}
