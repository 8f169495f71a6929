import { commandLine, firstFew, formatCount, plural, r2Text } from '../../format.js';
import type { FitData } from '../../node/fit/fit.js';
import type { RegressionBest } from '../../problems/regression/answer.js';
import { type FitFormula, type FitResult, verdictsOf } from '../../problems/regression/fit-result.js';
import { nameText, numberText } from '../../problems/regression/formula/notation.js';
import { aligned } from './output.js';

/** A row is shown if it takes this share off the error of the last one shown. */
const NOTABLE_GAIN = 0.05;
const USUAL_WIDTH = 120;

export function dataText({ train, test }: FitData): string {
  const names = firstFew(train.names.map(nameText));
  const held = test ? formatCount(test.target.length) : 'none';
  const weighing = train.weighting ? `, with ${train.weighting === 'sigma' ? 'error bars' : 'weights'}` : '';
  const coding = train.categories ? ' A value of a text column is 1 on its own rows, and else 0.' : '';
  return `Predicting ${nameText(train.targetName)} from ${names}${weighing}.${coding}\n${plural(train.target.length, 'row')} to train on, ${held} held back for testing.`;
}

function shownRows({ front, best }: FitResult): FitFormula[] {
  const shown: FitFormula[] = [];
  for (const row of front) {
    const isNotable = row.error < (shown.at(-1)?.error ?? Infinity) * (1 - NOTABLE_GAIN);
    if (isNotable || row.proven || row.rpn === best.rpn || row === front.at(-1)) shown.push(row);
  }
  return shown;
}

function tableLines(result: FitResult, width: number): string[] {
  const rows = shownRows(result);
  const isTested = result.rows.test > 0;
  const figures = ({ size, operations, error, r2, testR2 }: RegressionBest): string[] => [
    String(size),
    String(operations),
    error.toPrecision(4),
    r2Text(r2),
    ...(isTested ? [r2Text(testR2)] : []),
  ];
  const headings = ['nodes', 'operations', 'error', 'training R²', ...(isTested ? ['test R²'] : [])];
  const marks = [
    '',
    ...rows.map(({ rpn, proven }) => `${rpn === result.best.rpn ? '>' : ' '}${proven ? '*' : ''}`),
    '',
  ];
  const texts = ['formula', ...rows.map(({ expression }) => expression), '(a linear model, for comparison)'];
  return aligned([headings, ...rows.map(figures), figures(result.linear)], Infinity).map((cells, row) => {
    const [start, text] = [`${marks[row].padEnd(2)} ${cells}  `, texts[row]];
    const room = Math.max(width - start.length, 40);
    return start + (text.length <= room ? text : `${text.slice(0, text.lastIndexOf(' ', room - 2) + 1)}…`);
  });
}

function legendLines(result: FitResult): string[] {
  const { front, provenUpTo, provenAmong, interrupted } = result;
  const among = provenAmong ? ` among ${provenAmong}` : '';
  const reach = `The exact solver went up to ${plural(provenUpTo ?? 0, 'operation')}.`;
  const hidden = front.length - shownRows(result).length;
  return [
    `>  Recommended: the shortest description of the training rows, under the ${result.loss} loss.`,
    front.some(({ proven }) => proven) && `*  Proven best of its length${among}. ${reach}`,
    provenUpTo === null && !interrupted && 'Nothing is proven: the exact solver did not run on this table.',
    hidden > 0 && `--json and --out also hold ${plural(hidden, 'formula')} between these.`,
  ].filter((line) => line !== false);
}

function parameterLines({ best: { parameters }, form, loss }: FitResult): string[] {
  if (parameters.length === 0) return [];
  const rows = parameters.map(({ name, value, standardError }) => [
    nameText(name),
    numberText(value),
    standardError === null ? 'unknown' : numberText(Number(standardError.toPrecision(3))),
  ]);
  return [
    '',
    `The ${form ? 'parameters' : 'numbers from left to right'}, fitted by the ${loss} loss:`,
    ...aligned([['', 'value', 'standard error'], ...rows], 1),
  ];
}

export function repeatText({ seed, evaluations, interrupted }: FitResult): string {
  return `${interrupted ? 'Interrupted. ' : ''}To repeat this fit exactly, drop any --seconds and add ${commandLine([], { seed, evaluations })}`;
}

/** The front as a table whose long formulas are cut to `width`, and the recommended one in full. */
export function fitText(result: FitResult, width: number = USUAL_WIDTH): string {
  const { text, latex, javascript, python } = result.formula;
  const notations = [
    `Formula:     ${text}`,
    `LaTeX:       ${latex}`,
    `JavaScript:  ${javascript}`,
    `Python:      ${python}`,
  ];
  const gap = text.length > width ? '\n\n' : '\n';
  return [
    '',
    ...tableLines(result, width),
    '',
    ...(result.form ? [] : [...legendLines(result), '']),
    ...verdictsOf(result).flatMap((verdict) => [verdict, '']),
    notations.join(gap),
    ...parameterLines(result),
    ...(result.form ? [] : ['', repeatText(result)]),
  ].join('\n');
}
