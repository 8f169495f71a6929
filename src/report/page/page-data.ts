import type { ProgramView } from '../../problems/problem.js';
import type { Drawing } from '../charts/figure.js';

/** An algorithm's best program on an instance, or the exact solver's. */
export interface ProgramCard {
  name: string;
  colour: string;
  /** How good it is and what it cost. */
  facts: string[];
  view: ProgramView | null;
  runId?: string;
}

export interface InstanceView {
  label: string;
  convergence: Drawing;
  cards: ProgramCard[];
}

/** What the page's script is given. */
export interface PageData {
  /** One for each `figure.chart`, in order. */
  charts: Drawing[];
  /** One for each option of the picker, in order. */
  instances: InstanceView[];
  /** Whether the runs are stored beside the page, as those of a comparison are not. */
  replayable: boolean;
}
