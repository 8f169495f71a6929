import { crc32 } from 'node:zlib';
import { createCanvas, PDFDocument, SvgExportFlag } from '@napi-rs/canvas';

/** In CSS pixels. */
export interface Size {
  width: number;
  height: number;
}

/** A blank file to draw on. */
export interface Sheet extends Size {
  context: CanvasRenderingContext2D;
  /** Its own units, in which its size is given, to one CSS pixel. */
  scale: number;
  finish(): Buffer | Promise<Buffer>;
}

export const CSS_PIXELS_PER_INCH = 96;
const POINTS_PER_INCH = 72;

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
export function pngSheet(size: Size, dpi: number): Sheet {
  const scale = dpi / CSS_PIXELS_PER_INCH;
  const [width, height] = [size.width, size.height].map((side) => Math.round(side * scale));
  const canvas = createCanvas(width, height);
  const finish = async (): Promise<Buffer> => withResolution(await canvas.encode('png'), dpi);
  return { context: asContext(canvas.getContext('2d')), width, height, scale, finish };
}

/** The view box lets the drawing fill any size that a page gives it. */
export function svgSheet({ width, height }: Size): Sheet {
  const canvas = createCanvas(width, height, SvgExportFlag.ConvertTextToPaths);
  const finish = (): Buffer =>
    Buffer.from(String(canvas.getContent()).replace(/width="\d+"/, `viewBox="0 0 ${width} ${height}" $&`));
  return { context: asContext(canvas.getContext('2d')), width, height, scale: 1, finish };
}

/** One page of the figure's own size. Its text stays text, with the font embedded. */
export function pdfSheet(size: Size): Sheet {
  const scale = POINTS_PER_INCH / CSS_PIXELS_PER_INCH;
  const [width, height] = [size.width, size.height].map((side) => Math.round(side * scale));
  const document = new PDFDocument({ creator: 'countdown-gp' });
  const finish = (): Buffer => {
    document.endPage();
    return document.close();
  };
  return { context: asContext(document.beginPage(width, height)), width, height, scale, finish };
}
