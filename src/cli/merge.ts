import { defineCommand } from './command.js';
import { textFlag } from './flags/flags.js';
import { checkFolderFlags, FOLDER_FLAGS } from './flags/folder-flags.js';
import { warn } from './output/output.js';

export const mergeCommand = defineCommand({
  command: 'merge <folders..>',
  describe: 'Join the shards of an experiment in one results folder',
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
    const { folders, out, overwrite, report } = flags;
    const { mergeResults } = await import('../node/runners/merge.js');
    const { showResults } = await import('./output/show-results.js');
    await showResults(out, await mergeResults(folders, out, { overwrite, report, onWarning: warn }), flags);
  },
});
