import { existsSync } from 'node:fs';
import { isAbsolute, sep } from 'node:path';
import { glob } from 'tinyglobby';
import { InputError } from '../errors.js';
import { mergeResults } from '../node/runners/merge.js';
import { defineCommand } from './command.js';
import { required, textFlag, words } from './flags/flags.js';
import { warn } from './output/output.js';
import { FOLDER_FLAGS, showResults } from './output/show-results.js';

/** Windows' shells, and any quoted argument, leave a pattern such as shards/* to the program. */
async function foldersMatching(pattern: string): Promise<string[]> {
  if (existsSync(pattern) || !/[*?[{]/.test(pattern)) return [pattern];
  const options = { onlyDirectories: true, expandDirectories: false, absolute: isAbsolute(pattern) };
  const folders = await glob(pattern.replaceAll(sep, '/'), options);
  if (folders.length === 0) throw new InputError(`No folder matches ${pattern}.`);
  return folders.map((folder) => folder.replace(/\/$/, '')).sort();
}

export default defineCommand({
  flags: {
    folders: words('The shards'),
    out: required(textFlag('The folder to join them in')),
    ...FOLDER_FLAGS,
  },
  examples: ['merge results/study-shard-* --out results/study'],
  async handler(flags) {
    const { out, overwrite, report } = flags;
    const folders = (await Promise.all(flags.folders.map(foldersMatching))).flat();
    await showResults(out, await mergeResults(folders, out, { overwrite, report, onWarning: warn }), flags);
  },
});
