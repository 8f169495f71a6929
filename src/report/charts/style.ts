export const INK = '#22272e';
export const MUTED_INK = '#59626e';

// Okabe and Ito's colour-blind-safe set, with Paul Tol's wine and indigo in place of yellow and black.
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#882255', '#332288'];

// Seven against eight colours, so that a pair comes again only after 56 lines.
const DASHES = [[], [9, 4], [2.5, 3], [12, 3, 2.5, 3], [5, 5], [17, 4], [9, 3, 2.5, 3, 2.5, 3]];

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
