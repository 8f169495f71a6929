import type { ExperimentConfig } from '../experiment/config/schema.js';
import type { FitModel } from '../problems/regression/fit-result.js';
import type { Split } from '../problems/regression/setup.js';
import type { Drawing } from '../report/charts/drawing.js';
import type { ProgramCard } from '../report/page/page-data.js';
import type { Settings } from './settings.js';

/** The page sends the next only when this one is answered. */
export type Request =
  | { kind: 'prepare'; settings: Settings; file: File | undefined }
  /** Goes on with the fit for a moment. */
  | { kind: 'fit' }
  /** Without `generations`, as far as a moment allows. */
  | { kind: 'advance'; generations?: number }
  | { kind: 'deal'; settings: Settings; seed: number };

/** What `fit` finds, the rows to draw it over, and the command that finds the same. */
export interface Fitted {
  model: FitModel;
  verdicts: string[];
  rows: Split;
  command: string;
}

/** How far a fit has come, from 0 to 1, or its result. */
export type FitState = number | Fitted;

/** A race that is ready to start. */
export interface Prepared {
  /** Its name, which is also that of its file, differs for each race. */
  config: ExperimentConfig;
  /** The problem in a few words, and a puzzle's numbers and target. */
  label: string;
  tiles?: { numbers: number[]; target: number };
  /** Each racer's options, with its preset's filled in. */
  options: Record<string, unknown>[];
  columns: string[];
  warnings: string[];
  /** What the errors and the badges measure. */
  meaning: string;
  solver: ProgramCard;
}

/** The command makes the run as far as the card shows it. */
export type RacerCard = ProgramCard & { command: string };

/** The race as it stands. */
export interface Frame {
  status: string;
  hasBegun: boolean;
  finished: boolean;
  cards: RacerCard[];
  charts: { name: string; drawing: Drawing }[];
}

/** A message, and the fields that it may be about, the likeliest first. */
export interface Fault {
  fields: string[];
  message: string;
}

/** The parts that a request has changed, or why it failed. */
export interface Reply {
  prepared?: Prepared;
  frame?: Frame;
  /** For data alone. */
  fit?: FitState;
  round?: Settings;
  faults?: Fault[];
}
