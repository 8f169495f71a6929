import { capitalised, type Flags } from '../../format.js';
import type { Axis } from './axes.js';
import type { LineStyle } from './style.js';

export interface Heading {
  title: string;
  /** What is plotted, and over which runs. */
  subtitle: string;
}

/** What lies around a value: its quartiles or its confidence interval. A null `high` has no end. */
export interface Range {
  low?: number | null;
  high?: number | null;
}

export interface RangedPoint extends Range {
  x: number;
  y: number | null;
}

export interface Line extends LineStyle {
  label: string;
  points: RangedPoint[];
  /**
   * A plain line by default. `marked` has a symbol on each point, and `steps` also holds each value until the
   * next. A `floor` is steps with the ground beneath shaded. A `cumulative` line is steps with no symbols.
   * `dots` are not joined, nor are `spots`, which are larger.
   */
  shape?: 'marked' | 'cumulative' | 'steps' | 'floor' | 'dots' | 'spots';
  /** Which of the four symbols it has. */
  symbol?: number;
}

export interface Panel {
  axis: Axis;
  lines: Line[];
}

/** Lines in one panel, or in several that share the x axis. */
export interface LineChart extends Heading {
  kind: 'lines';
  x: Axis;
  panels: Panel[];
  /** The places on the x axis at which its values can be read, in order. */
  stops: number[];
  /** A sentence on the ranges around its points, if they have any. */
  bands?: string;
  /** Whether those are shaded. By default they are while the lines are few. */
  isShaded?: boolean;
  /** Whether the axes were given ends that points may lie beyond. */
  isCropped?: boolean;
}

export interface Row {
  label: string;
  colour: string;
  /** It stands on the right. */
  note: string;
  /** A box's five parts from the lowest up, or a pale bar and the solid ones within it. */
  measures: ({ name: string; value: number | null } & Range)[];
}

/** A bar or a box for each algorithm, lying down so that long names have room. */
export interface RowChart extends Heading {
  kind: 'bars' | 'boxes';
  x: Axis;
  /** Its labels are those of the rows. */
  y: Axis;
  rows: Row[];
}

/** By the indexes of its column and row. `level` picks its colour, from 0 to 1. */
export interface Cell {
  x: number;
  y: number;
  value: number | null;
  text: string;
  level: number | null;
  isBest?: boolean;
}

export interface HeatMap extends Heading {
  kind: 'cells';
  x: Axis;
  y: Axis;
  cells: Cell[];
  /** The bar beside it. Its colours and its evenly spaced ticks run from the bottom up. */
  key: { title: string; colours: string[]; ticks: string[] };
}

/** What a chart shows, as plain JSON that serves pictures and pages. Its size and look come when it is drawn. */
export type Drawing = LineChart | RowChart | HeatMap;

/** A drawing of an experiment's algorithms. */
export type Listed = Drawing & {
  /** The flags by which `plot` picks it, where its kind has several. */
  flags?: Flags;
  /** The names of the algorithms behind each line or row, by its label. */
  members?: [label: string, names: string[]][];
};

/** A plotted value and where it stands: one row of `plot --json`. */
export type Point = Record<string, string | number | null>;

export type Figure = Listed & { points: Point[] };

/** The rows, or the first line of each label, however many panels draw it. */
export function entriesIn(drawing: Drawing): Row[] | Line[] {
  if (drawing.kind !== 'lines') return drawing.kind === 'cells' ? [] : drawing.rows;
  const lines = drawing.panels.flatMap((panel) => panel.lines);
  return lines.filter((line) => line === lines.find(({ label }) => label === line.label));
}

export function namesIn(drawing: Drawing): string[] {
  return entriesIn(drawing).map(({ label }) => label);
}

/** A copy whose lines or rows have other labels. Those that get none are left out. */
export function relabelled<Some extends Drawing>(
  drawing: Some,
  labelOf: (label: string) => string | false,
): Some {
  const kept = <Entry extends { label: string }>(entries: Entry[]): Entry[] =>
    entries.flatMap((entry) => {
      const label = labelOf(entry.label);
      return label === false ? [] : { ...entry, label };
    });
  if (drawing.kind === 'cells') return drawing;
  if (drawing.kind === 'lines')
    return { ...drawing, panels: drawing.panels.map(({ axis, lines }) => ({ axis, lines: kept(lines) })) };
  const rows = kept(drawing.rows);
  return { ...drawing, rows, y: { ...drawing.y, labels: rows.map(({ label }) => label) } };
}

/** More bands than this hide each other. */
export const MOST_BANDS = 3;

/** Whether the ranges around its lines are shaded. Hiding lines may bring them out. */
export function hasBands(drawing: Drawing): boolean {
  if (drawing.kind !== 'lines' || drawing.bands === undefined) return false;
  const lines = drawing.panels.flatMap((panel) => panel.lines);
  const ranged = lines.filter(({ points }) => points.some((point) => 'low' in point));
  const count = new Set(ranged.map(({ label }) => label)).size;
  return count > 0 && (drawing.isShaded ?? count <= MOST_BANDS);
}

/** The subtitle, which tells of the bands while they are shaded. */
export function subtitleOf(drawing: Drawing): string {
  const bands = drawing.subtitle && drawing.kind === 'lines' && hasBands(drawing) ? ` ${drawing.bands}` : '';
  return capitalised(drawing.subtitle) + bands;
}
