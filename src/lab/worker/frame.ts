import { least } from 'd3-array';
import { frontPointOf, provenFrontOf } from '../../analysis/front.js';
import { isSettled } from '../../analysis/proof.js';
import { formatCount, plural } from '../../format.js';
import type { FittedData } from '../../problems/problem.js';
import { fittedAxis, linearAxis } from '../../report/charts/axes.js';
import type { Drawing } from '../../report/charts/drawing.js';
import { frontChart } from '../../report/charts/front-chart.js';
import { type Line, lineChart } from '../../report/charts/line-chart.js';
import { curveOver, dotsOf, predictionChart } from '../../report/charts/prediction-chart.js';
import { errorAxis } from '../../report/charts/run-chart.js';
import { INK, lineStyle } from '../../report/charts/style.js';
import { labelsFor } from '../../report/charts/text.js';
import { qualityText } from '../../report/page/cards.js';
import type { ProgramCard } from '../../report/page/page-data.js';
import type { Frame } from '../messages.js';
import type { Race, Racer } from './race.js';

const MEDIAN_DASH = [2, 3];
const TEST_COLOUR = '#e69f00';

function badgeOf({ result }: Racer, { truth, presenter }: Race): string | undefined {
  if (!result) return undefined;
  if (result.evaluationsToOptimal !== null) return 'optimal';
  if (result.evaluationsToClosest === null) return 'budget spent';
  return isSettled(truth) ? `proven ${presenter.errorName}` : 'solved';
}

function racerCards(race: Race): ProgramCard[] {
  return race.racers.map((racer, index) => {
    const { best, live, hasBegun } = racer;
    const quality = best === null ? 'No program has been legal.' : qualityText(best, race.presenter);
    const spent = `Generation ${formatCount(live.generation)}, ${plural(live.evaluations, 'evaluation')}.`;
    return {
      name: racer.name,
      badge: badgeOf(racer, race),
      colour: lineStyle(index).colour,
      facts: hasBegun ? [quality, spent] : ['Waiting for the start.'],
      view: best === null ? null : race.presenter.view(best),
    };
  });
}

/** One sentence on how the race stands. */
function statusOf({ racers, presenter, truth }: Race): string {
  if (!racers.some(({ hasBegun }) => hasBegun)) return 'Ready. Press Run, or Step for one generation.';
  if (racers.some(({ result }) => !result)) {
    return `Generation ${formatCount(Math.max(...racers.map(({ live }) => live.generation)))}.`;
  }
  const caution = racers.length > 1 ? ' Another seed may have another winner.' : '';
  const goals = [
    ['evaluationsToOptimal', 'the proven optimum'],
    ['evaluationsToClosest', isSettled(truth) ? `the proven ${presenter.errorName}` : 'an exact answer'],
  ] as const;
  for (const [field, goal] of goals) {
    const first = least(racers, ({ result }) => result?.[field] ?? Infinity)?.result;
    const cost = first?.[field];
    if (cost)
      return `Finished. ${first.algorithm} reached ${goal} first, after ${plural(cost, 'evaluation')}.${caution}`;
  }
  const errorOf = ({ best }: Racer): number =>
    best === null ? Infinity : frontPointOf(best, presenter).error;
  const nearest = least(racers, errorOf) as Racer;
  if (nearest.best === null) return 'Finished. No program was legal.';
  return `Finished. No racer has a lower ${presenter.errorName} than ${nearest.name}.${caution}`;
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
  const points = lines.flatMap((line) => line.points);
  // An axis that is set from the start lets the lines grow across it.
  const { algorithm, budget } = racers[0].live.job;
  const span = [algorithm.population, budget.evaluations, ...points.map(({ x }) => x)];
  const heights = points.length > 0 ? points.map(({ y }) => y) : [1, (truth.goal.error ?? 0) + 1000];
  return lineChart(
    {
      title: 'Fitness',
      subtitle: `The least ${errorName} so far, and each generation's median.`,
    },
    fittedAxis('Evaluations', span, 1),
    [{ axis: errorAxis(truth, errorName, heights), lines }],
  );
}

function populationChart({ racers, truth, presenter }: Race): Drawing {
  const { errorName } = presenter;
  const fronts = racers.map((racer, index) => ({
    label: racer.name,
    ...lineStyle(index),
    ...racer.population,
  }));
  const proof = truth.provenAmong
    ? `The solver’s floor is proven among ${truth.provenAmong}.`
    : 'None can lie below the solver’s floor.';
  const floor = truth.provenFront ? ` ${proof}` : '';
  return frontChart(
    { title: 'Population', subtitle: `Each dot is a program.${floor}` },
    { errorName, fronts, proven: provenFrontOf(truth, presenter) },
  );
}

function predictions({ best }: Racer, { predict }: FittedData, inputs: Float64Array[]): Float64Array {
  return best === null ? new Float64Array(0) : predict(best, inputs);
}

function curveChart(racers: Racer[], fitted: FittedData): Drawing {
  const { train, test } = fitted;
  const rows = (
    [
      ['training rows', INK, train],
      ['test rows', TEST_COLOUR, test],
    ] as const
  ).flatMap(([label, colour, data]): Line[] =>
    data ? [{ label, colour, dash: [], shape: 'dots', points: dotsOf(data.inputs[0], data.target) }] : [],
  );
  const dots = rows.flatMap(({ points }) => points);
  const curves = racers.map((racer, index): Line => {
    const points = curveOver(dots, (xs) => predictions(racer, fitted, [xs]));
    return { label: racer.name, ...lineStyle(index), points };
  });
  const [input, target] = labelsFor([train.names[0], train.targetName]);
  return lineChart(
    {
      title: 'The fitted curve',
      subtitle: "Each racer's best formula. The search never sees the test rows.",
    },
    linearAxis(
      input,
      dots.map(({ x }) => x),
    ),
    [
      {
        axis: linearAxis(
          target,
          dots.map(({ y }) => y),
        ),
        lines: [...curves, ...rows],
      },
    ],
  );
}

function fitChart(racers: Racer[], data: FittedData): Drawing {
  if (data.train.inputs.length === 1) return curveChart(racers, data);
  const rows = data.test ?? data.train;
  return predictionChart(
    {
      title: 'Predicted against actual',
      subtitle: `Each racer's best formula on the ${data.test ? 'test' : 'training'} rows.`,
    },
    rows.targetName,
    racers.map((racer) => ({
      label: racer.name,
      actual: rows.target,
      predicted: predictions(racer, data, rows.inputs),
    })),
  );
}

/** All that the page shows of the race as it stands. */
export function frameOf(race: Race): Frame {
  const { racers, data } = race;
  const charts = [
    ...(data ? [{ name: 'fit', drawing: fitChart(racers, data) }] : []),
    { name: 'fitness', drawing: fitnessChart(race) },
    { name: 'population', drawing: populationChart(race) },
  ];
  return {
    status: statusOf(race),
    finished: racers.every(({ result }) => result),
    cards: racerCards(race),
    charts,
  };
}
