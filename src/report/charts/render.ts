import { extname } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import { Chart, type ChartConfiguration, type FontSpec, type Plugin } from 'chart.js';
import { toFont } from 'chart.js/helpers';
import { ChartJSNodeCanvas } from 'chartjs-node-canvas';
import { InputError } from '../../errors.js';
import { formatCount } from '../../format.js';
import { type CanvasMaker, pngCanvas, type Size, svgCanvas } from './canvases.js';
import { setUpCharts } from './drawing/set-up.js';
import { wrap } from './drawing/text.js';
import { fontsFor } from './fonts.js';

/** The size is in CSS pixels. */
interface ImageOptions extends Size {
  format: 'png' | 'svg';
  /** A PNG's pixels to the inch. */
  dpi?: number;
  /** Below 1, the chart is laid out larger by this factor, and then shrunk, text and all. */
  zoom?: number;
}

const whiteBackground: Plugin = {
  id: 'whiteBackground',
  beforeDraw({ ctx: context, width, height }): void {
    context.fillStyle = 'white';
    context.fillRect(0, 0, width, height);
  },
};

class Renderer extends ChartJSNodeCanvas {
  protected override readonly _createCanvas: typeof createCanvas;

  constructor(layout: Size, create: CanvasMaker) {
    super(layout);
    this._createCanvas = create as typeof createCanvas;
  }

  // The default loads a second copy of chart.js, which knows nothing of our plug-ins.
  protected override initialize(): typeof Chart {
    return Chart;
  }
}

const CSS_PIXELS_PER_INCH = 96;
const DEFAULT_DPI = 192;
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
  { format, width, height, dpi = DEFAULT_DPI, zoom = 1 }: ImageOptions,
): Promise<Buffer> {
  const scale = dpi / CSS_PIXELS_PER_INCH;
  if (format === 'png' && width * height * scale ** 2 > MAX_PIXELS) {
    const size = [width, height].map((side) => formatCount(side * scale)).join(' by ');
    throw new InputError(
      `A PNG of ${size} is over the limit of ${formatCount(MAX_PIXELS)} pixels. Make it smaller, or an SVG.`,
    );
  }
  setUpCharts(fontsFor(JSON.stringify(configuration)));
  const layout = { width: Math.ceil(width / zoom), height: Math.ceil(height / zoom) };
  const pixels = { width: Math.round(width * scale), height: Math.round(height * scale) };
  const renderer = new Renderer(
    layout,
    format === 'svg' ? svgCanvas({ width, height }) : pngCanvas(pixels, dpi),
  );
  // chart.js writes into its configuration, and the page needs it untouched.
  const copy = structuredClone(configuration);
  wrapHeading(copy, layout.width);
  return renderer.renderToBufferSync({
    ...copy,
    options: { ...copy.options, devicePixelRatio: format === 'svg' ? 1 : scale * zoom },
    plugins: [whiteBackground],
  });
}

/** The format that a file's name asks for. */
export function imageFormatOf(file: string): ImageOptions['format'] {
  const format = extname(file).slice(1).toLowerCase();
  if (format === 'png' || format === 'svg') return format;
  throw new InputError(`The name of a chart's file must end in .png or .svg, unlike "${file}".`);
}
