// Known forms against certified answers, such as NIST's for nonlinear regression. CERTIFIED_DATA names a folder with
// NAME.csv and certified.jsonl, whose lines are { name, formula, squares, parameters: [{ name, starts, value, standardError }] }.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inputFile } from '../src/node/user-files.js';
import { readData } from '../src/problems/regression/data/read-data.js';
import { fitForm } from '../src/problems/regression/fit-form.js';
import { cpuMs, figure, printRow } from './measure.js';

interface Certified {
  name: string;
  formula: string;
  squares: number;
  parameters: { name: string; starts: number[]; value: number; standardError: number }[];
}

const { CERTIFIED_DATA: folder, SEED: seed = '1' } = process.env;
const lines = folder ? readFileSync(join(folder, 'certified.jsonl'), 'utf8').trim().split('\n') : [];
if (folder)
  printRow('digits of values, of errors', 'harder start', 'easier start', 'no start', 'most CPU ms');
else console.log('Set CERTIFIED_DATA to a folder that holds certified.jsonl and a table for each line.');

const digitsOf = (found: number, wanted: number): number =>
  Math.min(9, -Math.log10(Math.abs(found / wanted - 1)));
const passed = [0, 0, 0];
for (const { name, formula, squares, parameters } of lines.map((line): Certified => JSON.parse(line))) {
  const { data: train } = await readData(inputFile(join(folder as string, `${name}.csv`)));
  let most = 0;
  const cells = [0, 1, 2].map((which) => {
    const start =
      which < 2 ? Object.fromEntries(parameters.map((each) => [each.name, each.starts[which]])) : {};
    let fit!: ReturnType<typeof fitForm>;
    try {
      const ms = cpuMs(() => {
        fit = fitForm({ train, test: null }, { formula, start, loss: 'auto', seed });
      });
      most = Math.max(most, ms);
    } catch {
      return 'refused';
    }
    const [values, errors] = (['value', 'standardError'] as const).map((key) =>
      Math.min(
        ...parameters.map((each) =>
          digitsOf(fit.best.parameters.find((found) => found.name === each.name)?.[key] ?? 0, each[key]),
        ),
      ),
    );
    // With no start, terms of one shape may change places.
    const isSame = fit.best.error <= Math.sqrt(squares / train.target.length) * (1 + 1e-6) + 1e-10;
    const passes = which < 2 ? values >= 5 && errors >= 3 : isSame;
    passed[which] += Number(passes);
    return `${passes ? '' : 'missed '}${which < 2 ? `${values.toFixed(1)}, ${errors.toFixed(1)}` : 'minimum'}`;
  });
  printRow(name, ...cells, figure(most));
}
if (folder) printRow(`matched, of ${lines.length}`, ...passed.map(String));
