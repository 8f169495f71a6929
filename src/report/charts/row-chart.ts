import type { ChartConfiguration, ChartDataset } from 'chart.js';
import { categoryAxis } from './axes.js';
import { type Drawing, type Heading, headingOptions, WIDTH } from './figure.js';
import type { GuidedAxis } from './line-chart.js';

interface Rows {
  /** Each algorithm's label, on the left, and its figures in words, on the right. */
  labels: string[];
  notes: string[];
  datasets: (ChartDataset<'bar', { x: number | null; y: number }[]> | ChartDataset<'boxplot'>)[];
}

/** A bar or a box for each algorithm, lying down so that long names have room. */
export function rowChart(heading: Heading, x: GuidedAxis, { labels, notes, datasets }: Rows): Drawing {
  const configuration = {
    type: datasets[0].type,
    data: { labels, datasets },
    options: {
      indexAxis: 'y',
      scales: {
        x: x.axis,
        y: categoryAxis('Algorithm', labels),
        yNotes: { ...categoryAxis('', notes), position: 'right', border: { display: false } },
      },
      plugins: {
        ...headingOptions(heading),
        legend: { display: false },
        guides: { lines: x.guides?.map((guide) => ({ ...guide, axis: 'x' })) ?? [] },
      },
    },
  } as ChartConfiguration;
  return { configuration, width: WIDTH, height: 200 + labels.length * (labels.length > 10 ? 34 : 42) };
}
