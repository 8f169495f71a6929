import { InputError } from '../errors.js';
import { parseWith } from '../experiment/config/validate.js';
import { formatCount, r2Text } from '../format.js';
import { fitData, fitSettingsSchema } from '../node/fit/fit.js';
import { MAX_WORKERS } from '../node/threads.js';
import { checkWritable, inputFile, saveFile, statOf } from '../node/user-files.js';
import { type FileSource, readSplit } from '../problems/regression/data/read-data.js';
import { SPLITS } from '../problems/regression/data/split.js';
import { isNumber, MAX_FORMULA_SIZE } from '../problems/regression/formula/formula.js';
import { DEFAULT_OPERATORS, OPERATORS, type OperatorName } from '../problems/regression/formula/operators.js';
import { LOSSES } from '../problems/regression/loss.js';
import { defineCommand, INTERRUPTED, onInterrupt } from './command.js';
import {
  choiceFlag,
  decimalFlag,
  parsedFlag,
  repeatedFlag,
  textFlag,
  wholeFlag,
  word,
} from './flags/flags.js';
import { dataText, fitText, repeatText } from './output/fit-text.js';
import { print, printJson, warn } from './output/output.js';
import { progressBar } from './output/progress.js';
import { modelJsonIn } from './predict.command.js';

/** A wrong path should cost neither the fit nor any file but an earlier model. */
async function checkOutputs(flags: FileSource & { out?: string; plot?: string }): Promise<void> {
  const { file, test, out, plot } = flags;
  const tables = typeof test === 'string' ? [file, test] : [file];
  if (plot) {
    (await import('../node/report/render.js')).imageFormatOf(plot);
    await checkWritable(plot, [...tables, out]);
  }
  if (!out) return;
  await checkWritable(out, tables);
  const found = await statOf(out);
  if (found?.isFile() && found.size > 0 && !(await modelJsonIn(inputFile(out)).catch(() => undefined))) {
    throw new InputError(`${out} would be overwritten, and it is not a model. Name another file.`);
  }
}

function parseOperators(text: string): OperatorName[] | undefined {
  const names: string[] =
    text
      .toLowerCase()
      .replaceAll('**', '^')
      .match(/\w+|[^\s,]/g) ?? [];
  const isKnown = (name: string): name is OperatorName => OPERATORS.includes(name as OperatorName);
  return names.length > 0 && names.every(isKnown) ? names : undefined;
}

function parseConstants(text: string): 'fit' | 'none' | number[] | undefined {
  if (text === 'fit' || text === 'none') return text;
  const numbers = text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(Number);
  return numbers.length > 0 && numbers.every(Number.isFinite) ? numbers : undefined;
}

function parseStart(text: string): Record<string, number> | undefined {
  const pairs = text
    .replace(/\s*=\s*/g, '=')
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map((pair) => pair.split('='));
  const isList = pairs.every((pair) => pair.length === 2 && isNumber(pair[1]));
  return isList ? Object.fromEntries(pairs.map(([name, value]) => [name, Number(value)])) : undefined;
}

function parseExact(text: string): number | false | undefined {
  if (text === 'none' || text === 'false') return false;
  return /^\d{1,4}$/.test(text) ? Number(text) : undefined;
}

/** A share, or else the name of a file. */
function parseTest(text: string): number | string | undefined {
  if (!/^[-+]?[\d.]+%?$/.test(text)) return text || undefined;
  const share = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
  return share >= 0 && share < 1 ? share : undefined;
}

export default defineCommand({
  flags: {
    file: word('A table, such as a CSV or .xlsx file; - is standard input'),
    target: textFlag('The column to predict (default: one named target, or the last)'),
    ignore: repeatedFlag('Leave this column out; may be repeated'),
    decimal: decimalFlag,
    test: parsedFlag(
      'The share of rows to hold back (default 0.25, or none of a small table), or a file of test rows',
      'a share from 0 to below 1, or a file',
      parseTest,
    ),
    split: choiceFlag('Which rows are held back (default random)', SPLITS),
    loss: choiceFlag('Fit absolute errors or relative ones (default auto: the data choose)', [
      'auto',
      ...LOSSES,
    ]),
    sigma: textFlag("The column of each row's standard deviation"),
    weights: textFlag("The column of each row's weight"),
    formula: textFlag('Fit this form alone, in which a name that is no column is a parameter'),
    start: parsedFlag("Starting values of the form's parameters", 'a list such as a=200,b=0.1', parseStart),
    operators: parsedFlag(
      `The operators allowed (default ${DEFAULT_OPERATORS.join(',')})`,
      `a list among ${OPERATORS.join(',')}`,
      parseOperators,
    ),
    constants: parsedFlag(
      'fit (default), none, or a list such as 1,2',
      'fit, none or a list of numbers',
      parseConstants,
    ),
    maxSize: wholeFlag(
      'The most nodes in a formula (default 85, or 31 with no fitted constants)',
      1,
      MAX_FORMULA_SIZE,
    ),
    exact: parsedFlag(
      'Prove the best formulas up to this many operations, or none',
      'a whole number or none',
      parseExact,
    ),
    seconds: parsedFlag('How long to read and search (default 10)', 'a number above 0', (text) =>
      Number(text) > 0 ? Number(text) : undefined,
    ),
    evaluations: wholeFlag('End after this many, which repeats a fit exactly', 1),
    seed: textFlag('Picks the test rows and seeds the search (default 1)'),
    workers: wholeFlag('Threads (default: all cores)', 1, MAX_WORKERS),
    out: textFlag('Save the model as JSON, for predict'),
    plot: textFlag('Draw the front and the predictions, as PNG, SVG or PDF'),
  },
  examples: [
    'fit data.csv # Predict the last column',
    'fit data.csv --target strength --out model.json --plot fit.png # Keep a model and a picture',
    "fit rates.csv --formula 'a * conc / (b + conc)' # Fit a form that you know",
    "fit data.csv --operators '+,-,*,/' --constants none --exact 6 # Prove the best short formulas",
  ],
  async handler(flags) {
    const settings = parseWith(fitSettingsSchema.strip(), flags, 'fit');
    await checkOutputs(flags);
    const startedAt = performance.now();
    const notes: string[] = [];
    const split = await readSplit({ ...flags, seed: settings.seed }, inputFile, (note, path) => {
      const placed = path === flags.file ? note : `${path}: ${note}`;
      notes.push(placed);
      warn(placed);
    });
    const data = { ...split, notes };
    (flags.json ? warn : print)(dataText(data));

    const interrupt = new AbortController();
    // A form is fitted on this thread, which would hear of Ctrl-C only at the end.
    if (flags.formula === undefined)
      onInterrupt(() => (interrupt.signal.aborted ? process.exit(INTERRUPTED) : interrupt.abort()));
    const bar = progressBar('%');
    const result = await fitData(data, settings, {
      signal: interrupt.signal,
      startedAt,
      onProgress({ share, evaluations, r2 }) {
        const detail = r2 === null ? '' : `R² ${r2Text(r2)} after ${formatCount(evaluations)} evaluations`;
        bar.update(Math.floor(100 * share), 100, detail);
      },
    }).finally(bar.stop);

    if (result.interrupted) process.exitCode = INTERRUPTED;
    const { timing: _, ...model } = result;
    try {
      if (flags.out) await saveFile(flags.out, `${JSON.stringify(model, null, 2)}\n`);
      if (flags.plot) await (await import('../node/fit/plot.js')).plotFit(flags.plot, result, data);
    } finally {
      // A failed write should not cost the formula.
      if (flags.json) {
        printJson(result);
        if (!result.form) warn(repeatText(result));
      } else print(fitText(result, process.stdout.columns));
    }
    if (flags.out) warn(`Model: ${flags.out}`);
    if (flags.plot) warn(`Plot: ${flags.plot}`);
  },
});
