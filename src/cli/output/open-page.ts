import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../../errors.js';
import { PAGE_FILE } from '../../report/charts/names.js';
import { warn } from './output.js';

/** The page is safe on disk by now, so a failure only warns. */
export async function openInBrowser(file: string): Promise<void> {
  const page = resolve(file);
  try {
    const { default: open } = await import('open');
    await open(pathToFileURL(page).href);
  } catch (error) {
    warn(`Cannot open ${page} in a browser: ${messageOf(error)}`);
  }
}

export function openPage(resultsFolder: string): Promise<void> {
  return openInBrowser(resolve(resultsFolder, PAGE_FILE));
}
