export const INK = '#22272e';

// Okabe and Ito's colour-blind-safe set, with Paul Tol's wine and indigo in place of yellow and black.
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#882255', '#332288'];

// Seven against eight colours, so that a pair comes again only after 56 lines.
const DASHES = [[], [9, 4], [2.5, 3], [12, 3, 2.5, 3], [5, 5], [17, 4], [9, 3, 2.5, 3, 2.5, 3]];

export const SYMBOLS = ['circle', 'rect', 'triangle', 'rectRot'] as const;

export interface LineStyle {
  colour: string;
  dash: number[];
}

export function lineStyle(index: number): LineStyle {
  return { colour: COLOURS[index % COLOURS.length], dash: DASHES[index % DASHES.length] };
}

/** The same colour, mostly see-through. */
export function pale(colour: string): string {
  return `${colour}59`;
}

/** The same colour, barely there. */
export function faint(colour: string): string {
  return `${colour}17`;
}

/** Stand-ins for the colours that would be lost on a dark page. */
const ON_DARK: Record<string, string> = {
  [INK]: '#e3e8ee',
  '#0072b2': '#2f8fe0',
  '#56b4e9': '#9adcf5',
  '#882255': '#e0508a',
  '#332288': '#9483f0',
};

export const onDark = (colour: string): string => ON_DARK[colour] ?? colour;

/** The colours of all that is not data, and what becomes of the data's. */
export type Theme = Record<'paper' | 'ink' | 'grid' | 'border', string> & { suited(colour: string): string };

export const LIGHT: Theme = {
  paper: '#ffffff',
  ink: INK,
  grid: '#e9ebee',
  border: '#9aa1ab',
  suited: String,
};
export const DARK: Theme = {
  paper: '#1b2027',
  ink: onDark(INK),
  grid: '#2c333d',
  border: '#66707d',
  suited: onDark,
};
