import { extname } from 'node:path';
import { createCanvas, SvgExportFlag } from '@napi-rs/canvas';
import { Chart, type ChartConfiguration, type FontSpec, type Plugin } from 'chart.js';
import { toFont } from 'chart.js/helpers';
import { ChartJSNodeCanvas } from 'chartjs-node-canvas';
import { InputError } from '../../errors.js';
import { formatCount } from '../../format.js';
import { setUpCharts } from './drawing/set-up.js';
import { wrap } from './drawing/text.js';
import { fontsFor } from './fonts.js';

export interface ImageOptions {
  format: 'png' | 'svg';
  /** In CSS pixels. */
  width: number;
  height: number;
  /** A PNG's pixels per CSS pixel; 2 unless given. */
  scale?: number;
}

const whiteBackground: Plugin = {
  id: 'whiteBackground',
  beforeDraw({ ctx: context, width, height }): void {
    context.fillStyle = 'white';
    context.fillRect(0, 0, width, height);
  },
};

/** Compression is most of a PNG's cost, so it runs on another thread, from a copy that chart.js cannot clear. */
function createPngCanvas(width: number, height: number): object {
  const canvas = createCanvas(width, height);
  const toBuffer = (): Promise<Buffer> => {
    const copy = createCanvas(canvas.width, canvas.height);
    copy.getContext('2d').drawImage(canvas, 0, 0);
    return copy.encode('png');
  };
  return Object.assign(canvas, { toBuffer });
}

class PngRenderer extends ChartJSNodeCanvas {
  protected override readonly _createCanvas = createPngCanvas as typeof createCanvas;

  // The default loads a second copy of chart.js, which knows nothing of our plug-ins.
  protected override initialize(): typeof Chart {
    return Chart;
  }
}

function createSvgCanvas(width: number, height: number): object {
  const canvas = createCanvas(width, height, SvgExportFlag.ConvertTextToPaths);
  return Object.assign(canvas, { toBuffer: () => canvas.getContent() });
}

class SvgRenderer extends PngRenderer {
  protected override readonly _createCanvas = createSvgCanvas as typeof createCanvas;
}

const MAX_PIXELS = 64_000_000;
const HEADING_MARGINS = 36;

/** chart.js would squeeze a long title into one line. */
function wrapHeading({ options }: ChartConfiguration, width: number): void {
  const ruler = createCanvas(1, 1).getContext('2d');
  for (const part of ['title', 'subtitle'] as const) {
    const heading = options?.plugins?.[part];
    if (typeof heading?.text !== 'string') continue;
    ruler.font = toFont(Chart.defaults.plugins[part].font as FontSpec).string;
    heading.text = wrap(heading.text, (line) => ruler.measureText(line).width <= width - HEADING_MARGINS);
  }
}

export async function renderChart(
  configuration: ChartConfiguration,
  { format, width, height, scale = 2 }: ImageOptions,
): Promise<Buffer> {
  if (format === 'png' && width * height * scale ** 2 > MAX_PIXELS) {
    const size = [width, height].map((side) => formatCount(side * scale)).join(' by ');
    throw new InputError(
      `A PNG of ${size} is over the limit of ${formatCount(MAX_PIXELS)} pixels. Make it smaller, or an SVG.`,
    );
  }
  setUpCharts(fontsFor(JSON.stringify(configuration)));
  const renderer = new (format === 'svg' ? SvgRenderer : PngRenderer)({ width, height });
  // chart.js writes into its configuration, and the page needs it untouched.
  const copy = structuredClone(configuration);
  wrapHeading(copy, width);
  return renderer.renderToBufferSync({
    ...copy,
    options: { ...copy.options, devicePixelRatio: format === 'svg' ? 1 : scale },
    plugins: [whiteBackground],
  });
}

/** The format that a file's name asks for. */
export function imageFormatOf(file: string): ImageOptions['format'] {
  const format = extname(file).slice(1).toLowerCase();
  if (format === 'png' || format === 'svg') return format;
  throw new InputError(`The name of a chart's file must end in .png or .svg, unlike "${file}".`);
}
