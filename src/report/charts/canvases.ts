import { crc32 } from 'node:zlib';
import { createCanvas, SvgExportFlag } from '@napi-rs/canvas';

export interface Size {
  width: number;
  height: number;
}

/** Makes a canvas to draw on, whose `toBuffer` gives the finished file. */
export type CanvasMaker = (width: number, height: number) => object;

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

/** Compression is most of a PNG's cost, so it runs on another thread, from a copy that chart.js cannot clear. */
export function pngCanvas(pixels: Size, dpi: number): CanvasMaker {
  return (width, height) => {
    const canvas = createCanvas(width, height);
    const toBuffer = async (): Promise<Buffer> => {
      const copy = createCanvas(pixels.width, pixels.height);
      const context = copy.getContext('2d');
      // The drawing's size is rounded, and may fall a pixel short.
      context.fillStyle = 'white';
      context.fillRect(0, 0, pixels.width, pixels.height);
      context.drawImage(canvas, 0, 0);
      return withResolution(await copy.encode('png'), dpi);
    };
    return Object.assign(canvas, { toBuffer });
  };
}

/** The view box lets the drawing fill the size shown, and any other that a page gives it. */
export function svgCanvas(shown: Size): CanvasMaker {
  return (width, height) => {
    const canvas = createCanvas(width, height, SvgExportFlag.ConvertTextToPaths);
    const sizes = `viewBox="0 0 ${width} ${height}" width="${shown.width}" height="${shown.height}"`;
    const toBuffer = (): Buffer =>
      Buffer.from(String(canvas.getContent()).replace(/width="\d+" height="\d+"/, sizes));
    return Object.assign(canvas, { toBuffer });
  };
}
