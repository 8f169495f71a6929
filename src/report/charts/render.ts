import { extname } from 'node:path';
import type { createCanvas } from '@napi-rs/canvas';
import { Chart, type ChartConfiguration, type Plugin } from 'chart.js';
import { ChartJSNodeCanvas } from 'chartjs-node-canvas';
import { max, sum } from 'd3-array';
import { InputError } from '../../errors.js';
import { formatCount } from '../../format.js';
import { CSS_PIXELS_PER_INCH, pdfSheet, pngSheet, type Sheet, type Size, svgSheet } from './canvases.js';
import { setUpCharts } from './drawing/set-up.js';
import type { Drawing } from './figure.js';
import { fontsFor } from './fonts.js';

const FORMATS = ['png', 'svg', 'pdf'] as const;

interface ImageOptions {
  format: (typeof FORMATS)[number];
  /** A PNG's pixels to the inch. */
  dpi?: number;
}

const DEFAULT_DPI = 192;
const MAX_PIXELS = 64_000_000;

/** Draws on a sheet that outlives the chart, and that other charts may share. */
class Renderer extends ChartJSNodeCanvas {
  protected override readonly _createCanvas: typeof createCanvas;

  constructor(layout: Size, context: CanvasRenderingContext2D) {
    super(layout);
    // chart.js resizes and clears its canvas, so it gets a stand-in.
    const canvas = { ...layout, getContext: () => context, toBuffer: () => null };
    Object.defineProperty(context, 'canvas', { value: canvas, configurable: true });
    context.clearRect = () => {};
    this._createCanvas = (() => canvas) as unknown as typeof createCanvas;
  }

  // The default loads a second copy of chart.js, which knows nothing of our plug-ins.
  protected override initialize(): typeof Chart {
    return Chart;
  }
}

function blankSheet(size: Size, { format, dpi = DEFAULT_DPI }: ImageOptions): Sheet {
  if (format !== 'png') return format === 'svg' ? svgSheet(size) : pdfSheet(size);
  const [width, height] = [size.width, size.height].map((side) => (side * dpi) / CSS_PIXELS_PER_INCH);
  if (width * height <= MAX_PIXELS) return pngSheet(size, dpi);
  throw new InputError(
    `A PNG of ${formatCount(width)} by ${formatCount(height)} is over the limit of ${formatCount(MAX_PIXELS)} pixels. Make it smaller, or an SVG or a PDF.`,
  );
}

function draw(
  { context, scale }: Sheet,
  { configuration, width, height, zoom = 1 }: Drawing,
  left: number,
): void {
  const placed: Plugin = {
    id: 'placed',
    beforeDraw: () => context.setTransform(scale * zoom, 0, 0, scale * zoom, left * scale, 0),
  };
  // chart.js writes into its configuration, and the page needs it untouched.
  const copy: ChartConfiguration = structuredClone(configuration);
  new Renderer(
    { width: Math.ceil(width / zoom), height: Math.ceil(height / zoom) },
    context,
  ).renderToBufferSync({
    ...copy,
    options: { ...copy.options, devicePixelRatio: Math.max(scale * zoom, 1) },
    plugins: [placed],
  });
}

/** A picture of these charts, side by side. */
export async function renderCharts(drawings: Drawing[], options: ImageOptions): Promise<Buffer> {
  const height = max(drawings, (drawing) => drawing.height) ?? 0;
  const sheet = blankSheet({ width: sum(drawings, ({ width }) => width), height }, options);
  setUpCharts(fontsFor(JSON.stringify(drawings)));
  sheet.context.fillStyle = 'white';
  sheet.context.fillRect(0, 0, sheet.width, sheet.height);
  let left = 0;
  for (const drawing of drawings) {
    draw(sheet, { ...drawing, height }, left);
    left += drawing.width;
  }
  return sheet.finish();
}

/** The format that a file's name asks for. */
export function imageFormatOf(file: string): ImageOptions['format'] {
  const format = FORMATS.find((known) => extname(file).toLowerCase() === `.${known}`);
  if (format) return format;
  throw new InputError(`The name of a chart's file must end in .png or .svg, or .pdf, unlike "${file}".`);
}
