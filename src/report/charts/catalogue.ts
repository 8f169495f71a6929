import { range } from 'd3-array';
import type { Finding } from '../../problems/problem.js';
import { type Figure, namesIn } from './drawing.js';
import { evaluationsChart, finalErrorChart, successChart, testErrorChart } from './kinds/by-algorithm.js';
import { difficultyChart, frontCharts, scalingChart } from './kinds/by-instance.js';
import { findingChart } from './kinds/finding.js';
import {
  convergenceChart,
  diversityChart,
  ecdfChart,
  fitnessChart,
  lengthChart,
  revisitsChart,
} from './kinds/over-time.js';
import { MAX_CHARTS_OF_A_KIND } from './kinds/parts.js';
import { sweepCharts } from './kinds/sweep.js';
import { hasApplications, hasGoal, hasShortest, narrowedTo, type Study, withoutWeakest } from './study.js';
import type { Clock } from './trace.js';

/** What a chart may need beside the study, which has no more algorithms than a legend can hold. */
interface Extras {
  /** The study with every algorithm. */
  whole: Study;
  findings: Finding[];
  clock: Clock;
}

interface Kind {
  /** Its usual x axis, if another may take its place. */
  clock?: Clock;
  /** What results must have for it to be drawn. */
  needs?: string;
  /** Whether it may give several figures. */
  isSeveral?: true;
  /** An algorithm with such a run is left out, since its table does not tell what the chart shows. */
  omits?: 'isRival' | 'lacksLength';
  /** No figure where they lack it. */
  draw(study: Study, extras: Extras): Figure | Figure[] | false;
}

const GOAL = 'a known optimum for every instance';
export const APPLICATIONS =
  'runs that were stored with their count of operator applications, which older ones lack';

/** In the order of the page. */
const CHARTS = {
  convergence: { clock: 'evaluations', draw: (study, { clock }) => convergenceChart(study, clock) },
  ecdf: {
    clock: 'evaluations',
    needs: GOAL,
    draw: (study, { clock }) => hasGoal(study) && ecdfChart(study, clock),
  },
  'ecdf-applications': {
    omits: 'isRival',
    needs: `${GOAL}, and ${APPLICATIONS}`,
    draw: (study) => hasGoal(study) && hasApplications(study) && ecdfChart(study, 'applications'),
  },
  front: {
    omits: 'lacksLength',
    needs: 'a run that found a legal program',
    isSeveral: true,
    draw: frontCharts,
  },
  success: { needs: GOAL, draw: (study) => hasGoal(study) && successChart(study) },
  evaluations: { needs: GOAL, draw: (study) => hasGoal(study) && evaluationsChart(study) },
  'ecdf-optimal': {
    omits: 'lacksLength',
    needs: 'a proven shortest solution for every instance',
    draw: (study) => hasShortest(study) && ecdfChart(study, 'evaluations', true),
  },
  final: { draw: finalErrorChart },
  test: { omits: 'isRival', needs: 'a problem with a test set', draw: testErrorChart },
  sweep: { needs: 'an algorithm with a sweep', isSeveral: true, draw: (_, { whole }) => sweepCharts(whole) },
  difficulty: { needs: 'an instance with a proven shortest solution', draw: difficultyChart },
  scaling: { omits: 'isRival', needs: `instances of different sizes, and ${GOAL}`, draw: scalingChart },
  length: { omits: 'isRival', clock: 'generations', draw: (study, { clock }) => lengthChart(study, clock) },
  fitness: { omits: 'isRival', clock: 'generations', draw: (study, { clock }) => fitnessChart(study, clock) },
  diversity: {
    omits: 'isRival',
    clock: 'generations',
    draw: (study, { clock }) => diversityChart(study, clock),
  },
  revisits: { omits: 'isRival', needs: 'runs that were made with countRevisits', draw: revisitsChart },
  finding: {
    needs: 'a problem that draws a heat map of its best program, as hashes do',
    isSeveral: true,
    draw: (_, { findings }) => findings.flatMap(findingChart),
  },
} satisfies Record<string, Kind>;

export type ChartName = keyof typeof CHARTS;
export const KINDS: Record<ChartName, Kind> = CHARTS;
export const CHART_NAMES = Object.keys(CHARTS) as ChartName[];

/** The figures of one kind: none where it does not apply. */
export function figuresOf(name: ChartName, whole: Study, findings: Finding[], asked?: Clock): Figure[] {
  const { draw, omits, clock: usual = 'evaluations' } = KINDS[name];
  const clock = asked ?? usual;
  const lack = clock === 'evaluations' ? omits : 'isRival';
  const shown = whole.series.filter(({ traces }) => !lack || !traces.some((trace) => trace[lack]));
  if (shown.length === 0) return [];
  const study = withoutWeakest(shown.length < whole.series.length ? narrowedTo(whole, shown) : whole);
  const figures = [draw(study, { whole, findings, clock }) || []].flat();
  return figures.slice(0, MAX_CHARTS_OF_A_KIND).map((figure) => {
    const labels = namesIn(figure);
    const named = shown.filter(({ label }) => labels.includes(label));
    return { members: named.map(({ label, name }) => [label, [name]]), ...figure };
  });
}

/** `sweep`, `sweep-2`, … */
export function chartStem(name: ChartName, index: number): string {
  return index === 0 ? name : `${name}-${index + 1}`;
}

export const chartFile = (stem: string): string => `charts/${stem}.png`;

export const PAGE_FILE = 'report.html';

/** Every file that `writeFigures` may put in a results folder, relative to it. */
export const FIGURE_FILES: readonly string[] = [
  PAGE_FILE,
  ...CHART_NAMES.flatMap((name) =>
    range(KINDS[name].isSeveral ? MAX_CHARTS_OF_A_KIND : 1).map((index) => chartFile(chartStem(name, index))),
  ),
];
