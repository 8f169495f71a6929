/** The kinds of chart. Kept apart from them so that `--help` loads no chart code. */
export const CHART_NAMES = [
  'convergence',
  'ecdf',
  'ecdf-applications',
  'front',
  'success',
  'evaluations',
  'ecdf-optimal',
  'final',
  'test',
  'sweep',
  'difficulty',
  'scaling',
  'length',
  'fitness',
  'diversity',
  'finding',
] as const;

export type ChartName = (typeof CHART_NAMES)[number];

/** Of a kind that can have several, such as `sweep`, only this many are written. */
export const MAX_CHARTS_OF_A_KIND = 9;

/** `charts/sweep.png`, `charts/sweep-2.png`, … */
export function chartFile(name: ChartName, index: number): string {
  return `charts/${name}${index === 0 ? '' : `-${index + 1}`}.png`;
}

export const PAGE_FILE = 'report.html';

/** Every file that `writeFigures` may put in a results folder, relative to it. */
export const FIGURE_FILES: readonly string[] = [
  PAGE_FILE,
  ...CHART_NAMES.flatMap((name) => {
    const length = ['sweep', 'front', 'finding'].includes(name) ? MAX_CHARTS_OF_A_KIND : 1;
    return Array.from({ length }, (_, index) => chartFile(name, index));
  }),
];

/** Beside the plot, in a corner of it, or nowhere. */
export const LEGEND_POSITIONS = [
  'right',
  'top',
  'bottom',
  'top-left',
  'top-right',
  'bottom-left',
  'bottom-right',
  'none',
] as const;

export type LegendPosition = (typeof LEGEND_POSITIONS)[number];
