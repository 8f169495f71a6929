import { extent, max, range } from 'd3-array';
import type { FrontPoint, ProvenFront } from '../../analysis/front.js';
import { provenUpToText } from '../../analysis/proof.js';
import { capitalised } from '../../format.js';
import { type Axis, fittedAxis, linearAxis } from './axes.js';
import type { Drawing, Heading, Line, Panel } from './drawing.js';
import { heightsOf, lineChart } from './line-chart.js';
import { INK, type LineStyle } from './style.js';

export interface Front extends LineStyle {
  label: string;
  /** Shortest first. */
  points: FrontPoint[];
  /** Programs to show as dots, such as those of single runs or a population. */
  others?: FrontPoint[];
}

/** Longer programs would squeeze the proven lengths into a corner of a linear axis. */
const LONGEST_ON_LINEAR_AXIS = 30;

/** Errors that are counts, such as wrong rows, stay on a linear axis over this wide a ratio. */
const MOST_COUNTED = 60;

/** The staircase, with a point at each length so that each can be read. */
function floorLine({ points: front, upTo, among }: ProvenFront, longest: number): Line {
  const points = range(front[0].operations, (upTo ?? longest) + 1).map((x) => ({
    x,
    y: front.findLast(({ operations }) => operations <= x)?.error ?? null,
  }));
  // Other programs may lie below a floor that is proven among some, so it has no shade.
  return { label: 'exact solver', colour: INK, dash: [], shape: among ? 'cumulative' : 'floor', points };
}

function linesOf(fronts: Front[], measure: 'error' | 'testError'): Line[] {
  const placed = (points: FrontPoint[]): Line['points'] =>
    points
      .map((point) => ({ x: point.operations, y: point[measure] ?? null }))
      .filter(({ y }) => Number.isFinite(y));
  // Many programs share a place, and one dot is enough for them.
  const distinct = (points: Line['points']): Line['points'] =>
    [...new Map(points.map((point) => [`${point.x} ${point.y}`, point])).values()].sort((a, b) => a.x - b.x);
  return fronts.flatMap(({ label, colour, dash, points, others = [] }): Line[] => [
    { label, colour, dash, shape: 'steps', points: placed(points) },
    ...(others.length > 0
      ? [{ label, colour, dash, shape: 'dots' as const, points: distinct(placed(others)) }]
      : []),
  ]);
}

function panelOf(title: string, lines: Line[]): Panel {
  const heights = heightsOf(lines);
  const axis = fittedAxis(title, heights, 1.6, heights.every(Number.isInteger) ? MOST_COUNTED : undefined);
  if (axis.type !== 'linear') return { axis, lines };
  // Room below the lowest step, where the shading shows.
  const [low = 0, high = 0] = extent(heights, (height) => height ?? undefined);
  const span = high - low || Math.abs(high) || 1;
  const ticks = { ...axis.ticks, includeBounds: false };
  return { axis: { ...axis, min: low - 0.08 * span, max: low + 1.08 * span, ticks }, lines };
}

function lengthAxis(longest: number): Axis {
  if (longest > LONGEST_ON_LINEAR_AXIS)
    return { ...fittedAxis('Operations', [0, 1, longest * 1.1], 1), unit: 5 };
  const ticks = { precision: 0, maxTicksLimit: 16, includeBounds: false };
  return { ...linearAxis('Operations', [0, longest]), max: longest, ticks };
}

/** Error against length, above what the exact solver proved. Test errors get a panel of their own. */
export function frontChart(
  heading: Heading,
  { errorName, fronts, proven }: { errorName: string; fronts: Front[]; proven?: ProvenFront },
): Drawing {
  const found = fronts.flatMap(({ points, others = [] }) => [...points, ...others]);
  const lengths = [...found, ...(proven?.points ?? [])].map(({ operations }) => operations);
  const upTo = proven?.upTo ?? null;
  const longest = Math.max(max(lengths) ?? 0, upTo ?? 0) + 1;
  const floor = proven && proven.points.length > 0 ? [floorLine(proven, longest)] : [];
  const isTested = found.some(({ testError }) => typeof testError === 'number');
  const guides = upTo === null ? [] : [{ value: upTo, label: capitalised(provenUpToText(upTo)) }];
  const training = [...linesOf(fronts, 'error'), ...floor];
  const panels = isTested
    ? [panelOf(`Training ${errorName}`, training), panelOf(`Test ${errorName}`, linesOf(fronts, 'testError'))]
    : [panelOf(capitalised(errorName), training)];
  return lineChart(heading, { ...lengthAxis(longest), guides }, panels);
}
