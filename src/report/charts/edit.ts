import type { ChartConfiguration, ChartDataset, ChartOptions, ScaleOptions } from 'chart.js';
import type { Drawing } from './figure.js';

export type ScaleParts = Omit<ScaleOptions<'linear'>, 'type'> & {
  type: string;
  labels?: string[];
  unit?: number;
};

/** The parts that the configuration of every chart of ours has. */
export interface Parts {
  type: 'line' | 'bar' | 'boxplot' | 'matrix';
  data: { labels?: string[]; datasets: ChartDataset<'line'>[] };
  options: Omit<ChartOptions<'line'>, 'scales'> & {
    scales: Record<string, ScaleParts>;
    plugins: NonNullable<ChartOptions<'line'>['plugins']>;
  };
}

export function partsOf({ configuration }: Pick<Drawing, 'configuration'>): Parts {
  return configuration as unknown as Parts;
}

/** A copy of a drawing, with changes to its configuration. */
export function edited<Some extends Drawing>(drawing: Some, change: (parts: Parts) => void): Some {
  const configuration: ChartConfiguration = structuredClone(drawing.configuration);
  change(partsOf({ configuration }));
  return { ...drawing, configuration };
}

/** The axes of a line chart's panels, from the top down. */
export function panelAxes({ options }: Parts): ScaleParts[] {
  return Object.entries(options.scales).flatMap(([id, scale]) => (/^y\d+$/.test(id) ? [scale] : []));
}

/** What a line chart's legend lists. */
export function legendLabels({ type, data }: Parts): string[] {
  return type === 'line' ? [...new Set(data.datasets.map(({ label = '' }) => label))] : [];
}
