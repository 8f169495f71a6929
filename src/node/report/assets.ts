import { readFileSync } from 'node:fs';
import type { Assets } from '../../report/page/frame.js';
import { builtFile } from '../built-file.js';

/** Reads a page's style sheet and script, by their names in dist. */
export function builtAssets(style: string, script: string): Assets {
  return { style: readFileSync(builtFile(style), 'utf8'), script: readFileSync(builtFile(script), 'utf8') };
}
