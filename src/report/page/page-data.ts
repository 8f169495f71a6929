import type { ProgramView } from '../../problems/problem.js';
import type { ChartName } from '../charts/catalogue.js';
import type { Figure, Listed } from '../charts/drawing.js';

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
  drawing: Listed;
}

export function pageChart(name: ChartName, stem: string, { points: _, ...drawing }: Figure): PageChart {
  return { name, stem, drawing };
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
  /** In the order of the page. */
  charts: PageChart[];
  instances: InstanceView[];
  /** Whether the runs are stored beside the page, as those of a comparison are not. */
  replayable: boolean;
}
