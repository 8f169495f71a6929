import type { ChartDataset, ChartOptions, ScaleOptions } from 'chart.js';
import { capitalised, type Flags } from '../../format.js';
import type { Guide } from './axes.js';
import { bandedLines, type RangedPoint } from './plugins/ranges.js';

export type ScaleSpec = Omit<ScaleOptions<'linear'>, 'type'> & {
  type: string;
  labels?: string[];
  unit?: number;
  guides?: Guide[];
};

/** A chart.js configuration, narrowed to what every chart of ours has. */
export interface ChartSpec {
  type: 'line' | 'bar' | 'boxplot' | 'matrix';
  data: { labels?: string[]; datasets: ChartDataset<'line'>[] };
  options: Omit<ChartOptions<'line'>, 'scales'> & {
    scales: Record<string, ScaleSpec>;
    plugins: NonNullable<ChartOptions<'line'>['plugins']>;
  };
}

/** A chart, described once for pictures and for pages. */
export interface Drawing {
  /** Plain JSON. Its behaviour comes from `setUpCharts`. */
  configuration: ChartSpec;
  /** The size that suits it, in CSS pixels. */
  width: number;
  height: number;
  /** Below 1, a picture is laid out larger by this factor, and then shrunk, text and all. */
  zoom?: number;
  /** The places on a line chart's x axis at which its values can be read, in order. */
  stops?: number[];
}

/** A plotted value and where it stands: one row of `plot --json`. */
export type Point = Record<string, string | number | null>;

export interface Figure extends Drawing {
  points: Point[];
  /** The flags by which `plot` picks it, where its kind has several. */
  flags?: Flags;
  /** The names of the algorithms behind each line or row, by its label. */
  members?: [label: string, names: string[]][];
}

export interface Heading {
  title: string;
  /** What is plotted, and over which runs. */
  subtitle: string;
  /** A sentence on the bands, which ends the subtitle while they are shaded. */
  bands?: string;
}

export const WIDTH = 880;
export const HEIGHT = 520;

export function headingOptions({ title, subtitle }: Heading): ChartOptions['plugins'] {
  return {
    title: { display: title !== '', text: title },
    subtitle: { display: subtitle !== '', text: capitalised(subtitle) },
  };
}

export function headingOf({ configuration: { options } }: Drawing): Heading {
  return { title: String(options.plugins.title?.text), subtitle: String(options.plugins.subtitle?.text) };
}

/** Makes the subtitle tell of the bands if they are shaded. Fewer lines may bring them out. */
export function noteBands({ data, options: { plugins } }: ChartSpec): void {
  const { bands, subtitle } = plugins;
  if (!bands?.note || !subtitle || bandedLines(data.datasets, bands.most).length === 0) return;
  subtitle.text += ` ${bands.note}`;
  bands.note = undefined;
}

/** A copy with only these of its lines or rows. */
export function showing<Some extends Drawing>(drawing: Some, isShown: (label?: string) => boolean): Some {
  return edited(drawing, (configuration) => {
    const { type, data, options } = configuration;
    const { labels } = data;
    if (type === 'line') data.datasets = data.datasets.filter(({ label }) => isShown(label));
    noteBands(configuration);
    if (!labels) return;
    // Every list of a chart of rows has an entry for each row.
    for (const part of [data.datasets, options.scales.y, options.scales.yNotes].flat())
      for (const [key, list] of Object.entries(part))
        if (Array.isArray(list))
          Object.assign(part, { [key]: list.filter((_, row) => isShown(labels[row])) });
    data.labels = options.scales.y.labels;
    if (type === 'bar')
      for (const bars of data.datasets)
        bars.data = bars.data.map((bar, y) => ({ ...(bar as RangedPoint), y }));
  });
}

/** A copy of a drawing, with changes to its configuration. */
export function edited<Some extends Drawing>(drawing: Some, change: (copy: ChartSpec) => void): Some {
  const configuration = structuredClone(drawing.configuration);
  change(configuration);
  return { ...drawing, configuration };
}

/** The ids of a line chart's panels' axes, from the top down. */
export function panelIds({ options }: ChartSpec): string[] {
  return Object.keys(options.scales).filter((id) => /^y\d+$/.test(id));
}

/** The names beside a chart's rows, or those that its legend lists. */
export function namesIn({ configuration: { type, data } }: Drawing): string[] {
  return data.labels ?? (type === 'line' ? [...new Set(data.datasets.map(({ label = '' }) => label))] : []);
}
