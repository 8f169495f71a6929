import { existsSync } from 'node:fs';
import { isAbsolute, sep } from 'node:path';
import { glob } from 'tinyglobby';
import { InputError } from '../errors.js';
import { mergeResults } from '../node/runners/merge.js';
import { defineCommand } from './command.js';
import { textFlag } from './flags/flags.js';
import { warn } from './output/output.js';
import { checkFolderFlags, FOLDER_FLAGS, showResults } from './output/show-results.js';

/** Windows' shells, and any quoted argument, leave a pattern such as shards/* to the program. */
async function foldersMatching(pattern: string): Promise<string[]> {
  if (existsSync(pattern) || !/[*?[{]/.test(pattern)) return [pattern];
  const options = { onlyDirectories: true, expandDirectories: false, absolute: isAbsolute(pattern) };
  const folders = await glob(pattern.replaceAll(sep, '/'), options);
  if (folders.length === 0) throw new InputError(`No folder matches ${pattern}.`);
  return folders.map((folder) => folder.replace(/\/$/, '')).sort();
}

export default defineCommand({
  builder: (yargs) =>
    yargs
      .positional('folders', { type: 'string', array: true, demandOption: true, describe: 'The shards' })
      .options({
        out: { ...textFlag('out', 'The folder to join them in'), demandOption: true },
        ...FOLDER_FLAGS,
      })
      .example('$0 merge results/study-shard-* --out results/study', ''),
  async handler(flags) {
    checkFolderFlags(flags);
    const { out, overwrite, report } = flags;
    const folders = (await Promise.all(flags.folders.map(foldersMatching))).flat();
    await showResults(out, await mergeResults(folders, out, { overwrite, report, onWarning: warn }), flags);
  },
});
