import { createRequire } from 'node:module';
import { extname } from 'node:path';
import { createCanvas, GlobalFonts, SvgExportFlag } from '@napi-rs/canvas';
import { Chart, type ChartConfiguration, type Plugin } from 'chart.js';
import { ChartJSNodeCanvas } from 'chartjs-node-canvas';
import { InputError } from '../../errors.js';
import { setUpCharts } from './drawing/set-up.js';

export interface ImageOptions {
  format: 'png' | 'svg';
  /** In CSS pixels. */
  width: number;
  height: number;
  /** A PNG's pixels per CSS pixel; 2 unless given. */
  scale?: number;
}

// Our own fonts make the bytes the same on every machine. Under one name, all text would turn bold.
const { resolve } = createRequire(import.meta.url);
GlobalFonts.registerFromPath(resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf'), 'ChartRegular');
GlobalFonts.registerFromPath(resolve('dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf'), 'ChartBold');
setUpCharts({ regular: 'ChartRegular', bold: 'ChartBold' });

const whiteBackground: Plugin = {
  id: 'whiteBackground',
  beforeDraw({ ctx: context, width, height }): void {
    context.fillStyle = 'white';
    context.fillRect(0, 0, width, height);
  },
};

class PngRenderer extends ChartJSNodeCanvas {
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

export function renderChart(
  configuration: ChartConfiguration,
  { format, width, height, scale = 2 }: ImageOptions,
): Buffer {
  const renderer = new (format === 'svg' ? SvgRenderer : PngRenderer)({ width, height });
  // chart.js writes into its configuration, and the page needs it untouched.
  const copy = structuredClone(configuration);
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
