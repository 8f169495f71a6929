import { mean } from 'd3-array';
import { linearAxis, shareAxis } from '../axes.js';
import { quartileCurve, sampledGenerations, timeGrid } from '../data/curves.js';
import { allTraces, hasShortest, type Study, scopeOf } from '../data/study.js';
import { type Clock, type Measure, measureAt, type Trace } from '../data/trace.js';
import { formatValue } from '../drawing/text.js';
import type { Figure } from '../figure.js';
import { type GuidedAxis, lineChart } from '../line-chart.js';
import { errorScale } from './error-scale.js';
import { heightsOf, linesOf, medianPhrase, quartilePoints, timeAxis } from './shared.js';

/** About as dense as the samples that a run stores. */
const POINTS_PER_DECADE = 9;

interface MeasurePanel {
  measure: Measure;
  axisFor(values: (number | null)[]): GuidedAxis;
  adjust?(trace: Trace, value: number): number;
}

/** Samples are held as 32-bit floats, whose further digits are noise. */
function rounded(value: number | null | undefined): number | null {
  return typeof value === 'number' ? Number(value.toPrecision(6)) : null;
}

function populationChart(study: Study, clock: Clock, title: string, measures: MeasurePanel[]): Figure {
  const runs = allTraces(study);
  const times = clock === 'generations' ? sampledGenerations(runs) : timeGrid(runs, clock, POINTS_PER_DECADE);
  const panels = measures.map(({ measure, axisFor, adjust = (_, value) => value }) => {
    const lines = linesOf(study, ({ traces }) =>
      quartileCurve(traces, times, (trace, time) =>
        adjust(trace, measureAt(trace, measure, clock, time)),
      ).map(({ x, y, low, high }) => ({ x, y: rounded(y), low: rounded(low), high: rounded(high) })),
    );
    return { ...axisFor(heightsOf(lines)), measure, lines };
  });
  const drawnTimes = panels[0].lines.flatMap(({ points }) => points.map(({ x }) => x));
  const subtitle = `${medianPhrase(study)} of the runs still going, out of ${scopeOf(study)}.`;
  return {
    ...lineChart({ title, subtitle }, timeAxis(clock, drawnTimes), panels, study.mostBands),
    points: panels.flatMap(({ lines, measure }) => quartilePoints(lines, clock, { measure })),
  };
}

export function lengthChart(study: Study, clock: Clock): Figure {
  const shortest =
    study.showsSolver && hasShortest(study)
      ? [mean(study.instances, ({ goal }) => goal.length) as number]
      : [];
  const name = study.instances.length === 1 ? 'Proven shortest' : 'Proven shortest, on average';
  const guides = shortest.map((value) => ({ value, label: `${name}: ${formatValue(value)}` }));
  return populationChart(study, clock, 'Mean program length in the population', [
    {
      measure: 'size',
      axisFor: (values) => ({ axis: linearAxis('Raw: genes, with dead code', [0, ...values]) }),
    },
    {
      measure: 'length',
      axisFor: (values) => ({
        axis: linearAxis('Effective: operations', [0, ...shortest.map((value) => value + 0.5), ...values]),
        guides,
      }),
    },
  ]);
}

export function fitnessChart(study: Study, clock: Clock): Figure {
  const errors = errorScale(study);
  return populationChart(study, clock, `The population's best and median ${errors.name}`, [
    { measure: 'bestError', adjust: errors.of, axisFor: (values) => errors.axis('best', values) },
    { measure: 'medianError', adjust: errors.of, axisFor: (values) => errors.axis('median', values) },
  ]);
}

export function diversityChart(study: Study, clock: Clock): Figure {
  return populationChart(study, clock, 'Diversity and illegal programs, as shares of the population', [
    { measure: 'diversity', axisFor: () => ({ axis: shareAxis('Distinct behaviours') }) },
    { measure: 'illegalShare', axisFor: () => ({ axis: shareAxis('Illegal programs') }) },
  ]);
}
