import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { InputError } from '../errors.js';
import { commandLine } from '../format.js';
import { builtFile } from '../node/built-file.js';
import { formatOf } from '../node/config/read.js';
import { starterConfig } from '../node/config/starter.js';
import { saveFile } from '../node/user-files.js';
import { defineCommand } from './command.js';
import { word } from './flags/flags.js';
import { print, printJson } from './output/output.js';

export default defineCommand({
  flags: { file: { ...word('YAML with comments, or JSON if it ends in .json'), default: 'experiment.yaml' } },
  examples: ['init', 'init studies/rates.json'],
  async handler({ file, json }) {
    if (/(^|[\\/])$/.test(file))
      throw new InputError(`The config needs a file name, such as ${file}experiment.yaml.`);
    if (existsSync(file)) throw new InputError(`${file} exists already. Name another file.`);
    const schema = new URL('../experiments/config.schema.json', pathToFileURL(builtFile('cli.cjs')));
    await saveFile(file, starterConfig(formatOf(file), schema.href));
    if (json) printJson({ file });
    else
      print(
        `Wrote ${file}. Run it with:\n  ${commandLine(['countdown-gp', 'run', file.replace(/^-/, './-')])}`,
      );
  },
});
