import { createRequire } from 'node:module';
import { GlobalFonts } from '@napi-rs/canvas';

// Regular and bold have names of their own: under one name, all text would turn bold.
const FILES = {
  ChartRegular: 'dejavu-fonts-ttf/ttf/DejaVuSans.ttf',
  ChartBold: 'dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf',
  ChartAnyScript: '@fontsource/unifontex/files/unifontex-latin-400-normal.woff2',
};

/** Anything but Latin, Greek, Cyrillic, punctuation, arrows and mathematics, which DejaVu covers. */
const OTHER_SCRIPTS = /[^ -\u04ff\u1e00-\u22ff]/;

function families(...names: (keyof typeof FILES)[]): string {
  for (const name of names) {
    if (!GlobalFonts.has(name))
      GlobalFonts.registerFromPath(createRequire(import.meta.url).resolve(FILES[name]), name);
  }
  return names.join(', ');
}

/**
 * Loads the fonts that this text needs. They come with the package, so that a chart has the same bytes on
 * every machine. The one that covers all scripts takes half a second, so it is loaded only when needed.
 */
export function fontsFor(text: string): { regular: string; bold: string } {
  const fallback = OTHER_SCRIPTS.test(text) ? (['ChartAnyScript'] as const) : [];
  return { regular: families('ChartRegular', ...fallback), bold: families('ChartBold', ...fallback) };
}
