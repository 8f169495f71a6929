import { fittedAxis } from '../axes.js';
import type { Series, Study } from '../data/study.js';
import type { Clock } from '../data/trace.js';
import type { RangedPoint } from '../drawing/ranges.js';
import type { Point } from '../figure.js';
import type { GuidedAxis, Line } from '../line-chart.js';

const CLOCK_TITLES: Record<Clock, string> = {
  evaluations: 'Evaluations',
  generations: 'Generations',
  applications: 'Operator applications',
};

type SeriesLine = Series & Line;

export function linesOf({ series }: Study, curve: (series: Series) => RangedPoint[]): SeriesLine[] {
  return series.map((one) => ({ ...one, points: curve(one) }));
}

export function marked(lines: Line[]): Line[] {
  return lines.map((line) => ({ ...line, shape: 'marked' }));
}

export function heightsOf(lines: Line[]): (number | null)[] {
  return lines.flatMap(({ points }) => points.map(({ y }) => y));
}

export function timeAxis(clock: Clock, times: number[], guides: GuidedAxis['guides'] = []): GuidedAxis {
  // The axis goes on a little past a guide, which would otherwise be taken for its border.
  const reach = [1, ...times, ...guides.map(({ value }) => Math.ceil(value * 1.3))];
  return { axis: fittedAxis(CLOCK_TITLES[clock], reach, 1), guides };
}

export function medianPhrase({ series, mostBands }: Study): string {
  return series.length <= mostBands ? 'Median and quartile band' : 'Median';
}

export function quartilePoints(lines: SeriesLine[], clock: Clock, extra: Point = {}): Point[] {
  return lines.flatMap(({ algorithm, points }) =>
    points.map(({ x, y, low = null, high = null }) => ({
      algorithm: algorithm.name,
      ...extra,
      [clock]: x,
      median: y,
      q1: low,
      q3: high,
    })),
  );
}
