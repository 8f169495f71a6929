import { frontPointOf, provenFrontOf } from '../../analysis/front.js';
import { goalName } from '../../analysis/proof.js';
import { formatCount, listText, plural } from '../../format.js';
import { predictionsOf, type RegressionBest } from '../../problems/regression/answer.js';
import { operatorsBeside, parseFormula } from '../../problems/regression/formula/formula.js';
import type { Split } from '../../problems/regression/setup.js';
import { fittedAxis, linearAxis } from '../../report/charts/axes.js';
import type { Drawing, Line } from '../../report/charts/drawing.js';
import { frontChart } from '../../report/charts/front-chart.js';
import { heightsOf, lineChart, xValuesOf } from '../../report/charts/line-chart.js';
import { curveOver, predictionChart, scatter } from '../../report/charts/prediction-chart.js';
import { errorAxis } from '../../report/charts/run-chart.js';
import { INK, lineStyle } from '../../report/charts/style.js';
import { labelsFor } from '../../report/charts/text.js';
import { qualityText } from '../../report/page/cards.js';
import type { Frame, RacerCard } from '../messages.js';
import { commandOf } from './config.js';
import type { Race, Racer } from './race.js';

const MEDIAN_DASH = [2, 3];
const TEST_COLOUR = '#e69f00';

function badgeOf({ result }: Racer, { truth }: Race): string | undefined {
  if (!result) return undefined;
  if (result.evaluationsToOptimal !== null) return 'optimal';
  if (result.evaluationsToClosest === null) return 'budget spent';
  return truth.goal.length === null ? 'solved' : 'not the shortest';
}

function racerCards(race: Race): RacerCard[] {
  return race.racers.map((racer, index) => {
    const { best, live, hasBegun } = racer;
    const isMidway = hasBegun && !racer.result;
    const quality = best === null ? 'No program has been legal.' : qualityText(best, race.presenter);
    const spent = `Generation ${formatCount(live.generation)}, ${plural(live.evaluations, 'evaluation')}.`;
    return {
      name: racer.name,
      badge: badgeOf(racer, race),
      colour: lineStyle(index).colour,
      facts: hasBegun ? [quality, spent] : ['Waiting for the start.'],
      view: best === null ? null : race.presenter.view(best),
      command: commandOf(race.prepared.config, index, live.seed, isMidway ? live.evaluations : undefined),
    };
  });
}

/** Those with the least finite value, and that value. */
function leadersBy(
  racers: Racer[],
  measure: (racer: Racer) => number | null | undefined,
): { leaders: Racer[]; names: string; least: number } {
  const least = Math.min(...racers.map((racer) => measure(racer) ?? Infinity));
  const leaders = racers.filter((racer) => measure(racer) === least);
  return { leaders, names: listText(leaders.map(({ name }) => name)), least };
}

/** Who reached a goal in the fewest evaluations. */
function firstTo(
  goal: string,
  racers: Racer[],
  field: 'evaluationsToOptimal' | 'evaluationsToClosest',
): string | undefined {
  const { leaders, names, least } = leadersBy(racers, ({ result }) => result?.[field]);
  if (leaders.length === 0) return undefined;
  const place = leaders.length > 1 ? ' in a tie' : racers.length > 1 ? ' first' : '';
  return `${names} reached ${goal}${place}, after ${plural(least, 'evaluation')}.`;
}

function outcomeOf({ racers, presenter, truth }: Race): string {
  const optimal = firstTo('the proven optimum', racers, 'evaluationsToOptimal');
  if (optimal) return optimal;
  const missed =
    truth.goal.length === null ? 'No optimum is proven.' : 'No racer reached the proven optimum.';
  const closest = firstTo(goalName([truth], presenter), racers, 'evaluationsToClosest');
  if (closest) return `${missed} ${closest}`;
  const { leaders, names } = leadersBy(racers, ({ best }) =>
    best === null ? null : frontPointOf(best, presenter).error,
  );
  if (leaders.length === 0) return 'No program was legal.';
  return `${missed} ${names} ${leaders.length > 1 ? 'tie for' : 'has'} the least ${presenter.errorName}.`;
}

/** How the race stands. */
function statusOf(race: Race): string {
  const { racers } = race;
  if (racers.some(({ result }) => !result)) {
    return `Generation ${formatCount(Math.max(...racers.map(({ live }) => live.generation)))}.`;
  }
  return `Finished. ${race.data ? 'The race is under the formulas. ' : ''}${outcomeOf(race)}${racers.length > 1 ? ' Another seed may have another winner.' : ''}`;
}

function fitnessChart({ racers, truth, presenter: { errorName } }: Race): Drawing {
  const lines = racers.flatMap((racer, index): Line[] => {
    const { colour } = lineStyle(index);
    const pointsOf = (measure: 'bestSoFar' | 'medianError'): Line['points'] =>
      racer.generations.map((sample) => ({ x: sample.evaluations, y: sample[measure] }));
    return [
      { label: racer.name, colour, dash: [], points: pointsOf('bestSoFar') },
      { label: `${racer.name} median`, colour, dash: MEDIAN_DASH, points: pointsOf('medianError') },
    ];
  });
  const spent = xValuesOf(lines);
  // An axis that is set from the start lets the lines grow across it.
  const { algorithm, budget } = racers[0].live.job;
  const x = fittedAxis('Evaluations', [algorithm.population, budget.evaluations, ...spent], 1);
  const heights = spent.length > 0 ? heightsOf(lines) : [1, (truth.goal.error ?? 0) + 1000];
  const subtitle = `The least ${errorName} so far, and each generation's median.`;
  return lineChart({ title: 'Fitness', subtitle }, x, [
    { axis: errorAxis(truth, errorName, heights), lines },
  ]);
}

function populationChart({ racers, truth, presenter }: Race): Drawing {
  const { errorName } = presenter;
  const fronts = racers.map(({ name, population }, at) => ({ label: name, ...lineStyle(at), ...population }));
  const proof = truth.provenAmong
    ? `The solver’s floor is proven among ${truth.provenAmong}.`
    : 'None can lie below the solver’s floor.';
  const floor = truth.provenFront ? ` ${proof}` : '';
  return frontChart(
    { title: 'Population', subtitle: `Each dot is a program.${floor}` },
    { errorName, fronts, proven: provenFrontOf(truth, presenter) },
  );
}

function predictions({ best }: Racer, { train: { variables } }: Split, inputs: Float64Array[]): Float64Array {
  if (best === null) return new Float64Array(0);
  const formula = parseFormula((best as RegressionBest).rpn, operatorsBeside(variables));
  return predictionsOf(formula, { variables, inputs });
}

function curveChart(racers: Racer[], fitted: Split): Drawing {
  const { train, test } = fitted;
  const rows = [
    scatter('training rows', INK, train.inputs[0], train.target),
    ...(test ? [scatter('test rows', TEST_COLOUR, test.inputs[0], test.target)] : []),
  ];
  const curves = racers.map((racer, index): Line => {
    const points = curveOver(rows, (xs) => predictions(racer, fitted, [xs]));
    return { label: racer.name, ...lineStyle(index), points };
  });
  const [input, target] = labelsFor([train.names[0], train.targetName]);
  const subtitle = "Each racer's best formula. The search never sees the test rows.";
  return lineChart({ title: 'The fitted curve', subtitle }, linearAxis(input, xValuesOf(rows)), [
    { axis: linearAxis(target, heightsOf(rows)), lines: [...curves, ...rows] },
  ]);
}

function fitChart(racers: Racer[], data: Split): Drawing {
  if (data.train.inputs.length === 1) return curveChart(racers, data);
  const rows = data.test ?? data.train;
  const groups = racers.map((racer) => ({
    label: racer.name,
    actual: rows.target,
    predicted: predictions(racer, data, rows.inputs),
  }));
  const subtitle = `Each racer's best formula on the ${data.test ? 'test' : 'training'} rows.`;
  return predictionChart({ title: 'Predicted against actual', subtitle }, rows.targetName, groups);
}

/** All that the page shows of the race as it stands. */
export function frameOf(race: Race): Frame {
  const { racers, data } = race;
  const charts = [
    ...(data ? [{ name: 'fit', drawing: fitChart(racers, data) }] : []),
    { name: 'fitness', drawing: fitnessChart(race) },
    { name: 'population', drawing: populationChart(race) },
  ];
  const finished = racers.every(({ result }) => result);
  const hasBegun = racers.some((racer) => racer.hasBegun);
  const status = hasBegun ? statusOf(race) : 'Ready. Press Run, or Step for one generation.';
  return { status, hasBegun, finished, cards: racerCards(race), charts };
}
