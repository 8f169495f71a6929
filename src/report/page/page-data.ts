import type { Flags } from '../../format.js';
import type { ProgramView } from '../../problems/problem.js';
import type { ChartName } from '../charts/catalogue.js';
import type { Drawing, Figure } from '../charts/drawing.js';

/** An algorithm's best program on an instance, or the exact solver's. */
export interface ProgramCard {
  name: string;
  /** A word or two beside the name. */
  badge?: string;
  colour: string;
  /** How good it is and what it cost. */
  facts: string[];
  view: ProgramView | null;
  runId?: string;
}

export interface PageChart {
  name: ChartName;
  /** What its saved files are called, less the extension. No two charts share one. */
  stem: string;
  members: NonNullable<Figure['members']>;
  /** What `plot` needs beside `--chart` to draw this one. */
  flags: Flags;
  drawing: Drawing;
}

export function pageChart(
  name: ChartName,
  stem: string,
  { points: _, flags = {}, members = [], ...drawing }: Figure,
): PageChart {
  return { name, stem, members, flags, drawing };
}

export interface InstanceView {
  id: string;
  label: string;
  charts: PageChart[];
  /** GP's best program, and the exact solver's beside it. */
  leaders: ProgramCard[];
  others: ProgramCard[];
}

/** What the page's script is given. */
export interface PageData {
  /** One for each figure in the section of charts, in order. */
  charts: PageChart[];
  instances: InstanceView[];
  /** Whether the runs are stored beside the page, as those of a comparison are not. */
  replayable: boolean;
}
