import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { formulaLatex, formulaPython } from '../../../src/problems/regression/formula/notation.js';
import { OPERATOR_TABLE, OPERATORS } from '../../../src/problems/regression/formula/operators.js';
import { regressionKind } from '../../../src/problems/regression/kind.js';
import { scratchFolder } from '../../support/cli.js';
import { writeIn } from '../../support/experiment.js';
import { systemProgram } from '../../support/system-program.js';
import { warmCli } from '../../support/warm-cli.js';
import { parseRpn } from './formulas.js';

const cli = warmCli();
const hasPandas = (path: string) => spawnSync(path, ['-c', 'import pandas']).status === 0;
const python = systemProgram(['python3'], 'the tests of printed Python, which need pandas', hasPandas);
const pdflatex = systemProgram(['pdflatex'], 'the test of printed LaTeX');

const FILES = ['int-cube', 'spaces', 'newline', 'hash-sign', 'true-false'].map((name) =>
  resolve(`test/fixtures/regression/${name}.csv`),
);
const EVERY_OPERATOR = OPERATORS.map((name) =>
  OPERATOR_TABLE[name].arity === 2 ? `b a ${name}` : `a ${name}`,
);

/** Each function's values on the data frame of its file. */
function runPython(jobs: { file: string; code: string }[]): number[][] {
  const script = `import json, sys, numpy as np, pandas as pd
print(json.dumps([list(eval(job["code"])(pd.read_csv(job["file"]))) for job in json.load(sys.stdin)]))`;
  return JSON.parse(
    execFileSync(python as string, ['-c', script], { input: JSON.stringify(jobs), encoding: 'utf8' }),
  );
}

function rowsOf(file: string): Record<string, number | string>[] {
  const [names, ...rows] = Papa.parse<string[]>(readFileSync(file, 'utf8').trimEnd()).data;
  return rows.map((cells) =>
    Object.fromEntries(
      names.map((name, at) => [name, Number.isNaN(Number(cells[at])) ? cells[at] : Number(cells[at])]),
    ),
  );
}

/** These files follow a law, so the code must give back their last column. */
function expectTarget(values: number[], file: string) {
  const ratios = rowsOf(file).map((row, at) => values[at] / (Object.values(row).at(-1) as number));
  expect(ratios, file).toEqual(ratios.map(() => expect.closeTo(1, 8)));
}

let printed: Promise<{ file: string; javascript: string; python: string }[]> | undefined;

/** The code that `fit` prints for each file, and that on a card of the lab or the report. */
async function printAll() {
  const all = [];
  for (const file of FILES) {
    const { formula, best } = (
      await cli(['fit', file, ...'--evaluations 200 --exact 3 --workers 1 --json'.split(' ')])
    ).json();
    const { forms } = regressionKind.presenter({ type: 'regression', operators: OPERATORS }).view(best);
    const [, javascript, python] = forms.map(({ lines }) => lines.join('\n'));
    all.push({ file, ...formula }, { file, javascript, python });
  }
  return all;
}

describe('printed code', () => {
  it("in JavaScript runs on the file's own rows", async () => {
    printed ??= printAll();
    for (const { file, javascript } of await printed)
      expectTarget(rowsOf(file).map(new Function(`return ${javascript}`)()), file);
  });

  it.skipIf(!python)("in Python runs on the file's own data frame", async () => {
    printed ??= printAll();
    const jobs = (await printed).map(({ file, python: code }) => ({ file, code }));
    for (const [at, values] of runPython(jobs).entries()) expectTarget(values, jobs[at].file);
  });

  it.skipIf(!python)('in Python finds a column that has no name', async () => {
    const file = writeIn(scratchFolder(), 'unnamed.csv', 'a,,y\n1,5,5\n2,3,6\n3,8,24\n4,2,8\n5,7,35\n6,9,54');
    const { formula } = (
      await cli(['fit', file, ...'--evaluations 200 --exact 3 --workers 1 --json'.split(' ')])
    ).json();
    expectTarget(runPython([{ file, code: formula.python }])[0], file);
  });

  it.skipIf(!python)('in Python has every operator right, on whole numbers that would overflow', () => {
    const file = writeIn(scratchFolder(), 'whole.csv', 'a,b\n3,9223372036854775806\n2,5\n');
    const results = runPython(EVERY_OPERATOR.map((rpn) => ({ file, code: formulaPython(parseRpn(rpn)) })));
    for (const [at, name] of OPERATORS.entries())
      expect(
        results[at][0] / OPERATOR_TABLE[name].value(OPERATOR_TABLE[name].arity === 2 ? 2 ** 63 : 3, 3),
        name,
      ).toBeCloseTo(1, 12);
  });
});

describe('printed LaTeX', () => {
  const latexOf = (name: string) =>
    formulaLatex(parseRpn('v'), { names: [name], variables: ['v'], targetName: 'y' });

  it.each([
    ['ΔT', String.raw`$\Delta$T`],
    ['CO₂  (m⁻³)\n', 'CO$_2$ (m$^-$$^3$)'],
    ['Ho\u0308he', 'Höhe'],
    ['温', String.raw`\ifdefined\Umathchar 温\else{[U+6E29]}\fi{}`],
  ])('sets %j', (name, latex) => {
    expect(latexOf(name)).toBe(`y = \\textrm{${latex}}`);
  });

  it.skipIf(!pdflatex)('compiles with every operator, and with names in any script', () => {
    const blocks = [
      0, 0x80, 0x100, 0x180, 0x200, 0x300, 0x380, 0x400, 0x1d00, 0x1e80, 0x2000, 0x2080, 0x2100, 0x2180,
      0x2200, 0x2c00, 0x6e00, 0x1f600,
    ];
    const names = blocks.map((first) =>
      String.fromCodePoint(...Array.from({ length: 0x80 }, (_, at) => first + at)),
    );
    const naming = { names: ['Ω', '#1'], variables: ['a', 'b'], targetName: 'R&D' };
    const equations = [
      ...names.map(latexOf),
      ...EVERY_OPERATOR.map((rpn) => formulaLatex(parseRpn(rpn), naming)),
    ];
    const cwd = scratchFolder();
    const body = equations.map((equation) => `\\[${equation}\\]`).join('\n');
    writeIn(cwd, 'names.tex', `\\documentclass{article}\n\\begin{document}\n${body}\n\\end{document}\n`);
    const flags = ['-draftmode', '-interaction=nonstopmode', 'names.tex'];
    const { status, stdout } = spawnSync(pdflatex as string, flags, { cwd, encoding: 'utf8' });
    expect({ status, errors: stdout.match(/^! .*/gm) }).toEqual({ status: 0, errors: null });
  });
});
