import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { extname } from 'node:path';
import { crc32 } from 'node:zlib';
import { createCanvas, GlobalFonts, PDFDocument, SvgExportFlag } from '@napi-rs/canvas';
import { Chart, type Plugin } from 'chart.js';
import { ChartJSNodeCanvas } from 'chartjs-node-canvas';
import { max, sum } from 'd3-array';
import { InputError } from '../../errors.js';
import { formatCount } from '../../format.js';
import { configurationOf, setUpCharts } from '../../report/charts/canvas/configuration.js';
import type { Drawing } from '../../report/charts/drawing.js';
import { type Layout, laidOut } from '../../report/charts/layout.js';
import { LIGHT } from '../../report/charts/style.js';
import { saveFile } from '../user-files.js';

const packages = createRequire(import.meta.url);
const fontFile = (path: string): Buffer => readFileSync(packages.resolve(path));

// Regular and bold have names of their own: under one name, all text would turn bold.
const FONTS = {
  ChartRegular: () => fontFile('dejavu-fonts-ttf/ttf/DejaVuSans.ttf'),
  ChartBold: () => fontFile('dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf'),
  // A PDF embeds a font as it is given, and its readers take TrueType but no web font.
  ChartAnyScript: (): Buffer =>
    packages('woff2sfnt-sfnt2woff').toSfnt(
      fontFile('@fontsource/unifontex/files/unifontex-latin-400-normal.woff'),
    ),
};

/** Anything but Latin, Greek, Cyrillic, punctuation, arrows and mathematics, which DejaVu covers. */
const OTHER_SCRIPTS = /[^ -\u04ff\u1e00-\u22ff]/;

/**
 * Loads the fonts that this text needs. They come with the package, so that a chart has the same bytes on
 * every machine. The one that covers all scripts takes half a second, so it is loaded only when needed.
 */
function fontsFor(text: string, usual: keyof typeof FONTS): string {
  const names = OTHER_SCRIPTS.test(text) ? ([usual, 'ChartAnyScript'] as const) : [usual];
  for (const name of names) if (!GlobalFonts.has(name)) GlobalFonts.register(FONTS[name](), name);
  return names.join(', ');
}

/** In CSS pixels. */
type Size = Pick<Layout, 'width' | 'height'>;

/** A blank file to draw on. */
interface Surface extends Size {
  context: CanvasRenderingContext2D;
  /** Its own units, in which its size is given, to one CSS pixel. */
  scale: number;
  finish(): Buffer | Promise<Buffer>;
}

const CSS_PIXELS_PER_INCH = 96;
const POINTS_PER_INCH = 72;
const DEFAULT_DPI = 192;
const MAX_PIXELS = 64_000_000;

/** The signature and the IHDR chunk, with which every PNG starts. */
const PNG_HEADER_BYTES = 33;
const METRES_PER_INCH = 0.0254;

/** Adds the pHYs chunk, from which LaTeX and word processors take a picture's size. */
function withResolution(png: Buffer, dpi: number): Buffer {
  const chunk = Buffer.alloc(21);
  chunk.writeUInt32BE(9);
  chunk.write('pHYs', 4);
  for (const offset of [8, 12]) chunk.writeUInt32BE(Math.round(dpi / METRES_PER_INCH), offset);
  chunk[16] = 1;
  chunk.writeUInt32BE(crc32(chunk.subarray(4, 17)), 17);
  return Buffer.concat([png.subarray(0, PNG_HEADER_BYTES), chunk, png.subarray(PNG_HEADER_BYTES)]);
}

/** Skia's contexts have all that chart.js uses of a browser's. */
const asContext = (context: object): CanvasRenderingContext2D => context as CanvasRenderingContext2D;

/** Compression is most of a PNG's cost, so it runs on another thread. */
function pngSurface(size: Size, dpi = DEFAULT_DPI): Surface {
  const scale = dpi / CSS_PIXELS_PER_INCH;
  const [width, height] = [size.width, size.height].map((side) => Math.round(side * scale));
  if (width * height > MAX_PIXELS) {
    throw new InputError(
      `A PNG of ${formatCount(width)} by ${formatCount(height)} is over the limit of ${formatCount(MAX_PIXELS)} pixels. Make it smaller, or an SVG or a PDF.`,
    );
  }
  const canvas = createCanvas(width, height);
  const finish = async (): Promise<Buffer> => withResolution(await canvas.encode('png'), dpi);
  return { context: asContext(canvas.getContext('2d')), width, height, scale, finish };
}

/** The view box lets the drawing fill any size that a page gives it. */
function svgSurface({ width, height }: Size): Surface {
  const canvas = createCanvas(width, height, SvgExportFlag.ConvertTextToPaths);
  const finish = (): Buffer =>
    Buffer.from(String(canvas.getContent()).replace(/width="\d+"/, `viewBox="0 0 ${width} ${height}" $&`));
  return { context: asContext(canvas.getContext('2d')), width, height, scale: 1, finish };
}

/** One page of the figure's own size. Its text stays text, with the font embedded. */
function pdfSurface(size: Size): Surface {
  const scale = POINTS_PER_INCH / CSS_PIXELS_PER_INCH;
  const [width, height] = [size.width, size.height].map((side) => Math.round(side * scale));
  const document = new PDFDocument({ creator: 'countdown-gp' });
  const finish = (): Buffer => {
    document.endPage();
    return document.close();
  };
  return { context: asContext(document.beginPage(width, height)), width, height, scale, finish };
}

const SURFACES = { png: pngSurface, svg: svgSurface, pdf: pdfSurface };
type ImageFormat = keyof typeof SURFACES;

/** Draws on a surface that outlives the chart, and that other charts may share. */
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

function draw(
  { context, scale }: Surface,
  drawing: Drawing,
  layout: Layout & { zoom: number },
  left: number,
): void {
  const { zoom, legend } = layout;
  const placed: Plugin = {
    id: 'placed',
    beforeDraw: () => context.setTransform(scale * zoom, 0, 0, scale * zoom, left * scale, 0),
  };
  const [width, height] = [layout.width, layout.height].map((side) => Math.ceil(side / zoom));
  const configuration = configurationOf(drawing, { width, legend, theme: LIGHT }, Math.max(scale * zoom, 1));
  configuration.plugins?.push(placed);
  new Renderer({ width, height }, context).renderToBufferSync(configuration);
}

/** A picture of these charts, side by side, each laid out as asked. `dpi` is a PNG's pixels to the inch. */
export async function renderCharts(
  drawings: Drawing[],
  { format, dpi, ...asked }: { format: ImageFormat; dpi?: number } & Partial<Layout>,
): Promise<Buffer> {
  const layouts = drawings.map((drawing) => laidOut(drawing, asked));
  const height = max(layouts, (layout) => layout.height) ?? 0;
  const surface = SURFACES[format]({ width: sum(layouts, ({ width }) => width), height }, dpi);
  const text = JSON.stringify(drawings);
  setUpCharts({ regular: fontsFor(text, 'ChartRegular'), bold: fontsFor(text, 'ChartBold') });
  surface.context.fillStyle = 'white';
  surface.context.fillRect(0, 0, surface.width, surface.height);
  let left = 0;
  for (const [index, layout] of layouts.entries()) {
    draw(surface, drawings[index], { ...layout, height }, left);
    left += layout.width;
  }
  return surface.finish();
}

/** The format that a file's name asks for. */
export function imageFormatOf(file: string): ImageFormat {
  const format = extname(file).slice(1).toLowerCase();
  if (Object.hasOwn(SURFACES, format)) return format as ImageFormat;
  throw new InputError(`The name of a chart's file must end in .png or .svg, or .pdf, unlike "${file}".`);
}

/** Writes charts side by side, as PNG, SVG or PDF by the file's name. */
export async function saveFigure(file: string, drawings: Drawing[], asked?: Partial<Layout>): Promise<void> {
  await saveFile(file, await renderCharts(drawings, { ...asked, format: imageFormatOf(file) }));
}
