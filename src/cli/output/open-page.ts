import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../../errors.js';
import { PAGE_FILE } from '../../report/charts/names.js';
import { warn } from './output.js';

/** Opens a results folder's page in the browser. The results are safe by now, so a failure only warns. */
export async function openPage(folder: string): Promise<void> {
  const page = resolve(folder, PAGE_FILE);
  try {
    const { default: open } = await import('open');
    await open(pathToFileURL(page).href);
  } catch (error) {
    warn(`Cannot open ${page} in a browser: ${messageOf(error)}`);
  }
}
