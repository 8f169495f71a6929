import { expect, it } from 'vitest';
import { countdownPresenter } from '../../../src/problems/countdown/kind.js';
import { latexText, markdownText, paperTables } from '../../../src/report/tables/paper.js';
import { madeSummary, times } from '../../support/made-results.js';

const tablesOf = async (runs, details = true) =>
  paperTables(await madeSummary(runs), countdownPresenter, details);
const RUNS = { sure: [times(10, () => 400)], quick: [[...times(9, () => 10), { error: 1 }]] };

it('marks the best of each column among the algorithms, and nothing where all are alike', async () => {
  const lines = markdownText(await tablesOf(RUNS)).split('\n');
  expect(lines.slice(2, 5)).toEqual([
    '| sure | 10 | **100% (72–100)** | **100% (72–100)** | **0** | 0 | 400 (400–400) | 1,200 | 4 |',
    expect.stringMatching(
      /^\| quick \| 10 \| 90% \(60–98\) \| .* \| 0 \| \*\*121 \(.*\)\*\* \| \*\*363\*\* \| \*\*1\.21\*\* \|$/,
    ),
    '| exact solver (bfs) | – | 100% | 100% | 0 | 0 | – | 500 | 2 |',
  ]);
  expect(lines).toContain('| sure | quick | success rate | unclear | Fisher | 100% vs 90% | 1 | 1 |');
});

it('keeps to what papers report, unless asked for details', async () => {
  const [{ header }] = await tablesOf(RUNS, false);
  expect(header.join()).toBe(
    'algorithm,runs,success rate,at proven length,distance gap,ERT in evaluations,ERT in applications',
  );
});

it('marks a figure of the successes only among algorithms that succeed alike', async () => {
  const long = times(2, () => ({ at: 5, length: 9 }));
  const marksOf = async (short) => {
    const [{ header, best }] = await tablesOf({ long: [long], short: [short] });
    return best.map((row) => row[header.indexOf('length gap')]);
  };
  expect(await marksOf([5, { error: 1 }])).toEqual([false, false]);
  expect(await marksOf([5, 5])).toEqual([false, true]);
});

it('writes booktabs, with the solver under a rule of its own', async () => {
  const text = latexText(await tablesOf(RUNS));
  expect(text).toContain('sure & 10 & \\textbf{100\\% (72--100)} &');
  expect(text).toMatch(/\\toprule.*\\midrule\s+sure.*\\midrule\s+exact solver.*\\bottomrule/s);
});

it('keeps names as text', async () => {
  const tables = await tablesOf({ '[a]_b|c*&\\x{%}\n<i>$1 --^~#μ': [[1]] });
  expect(markdownText(tables)).toContain('| \\[a\\]\\_b\\|c\\*\\&\\\\x{%} \\<i>\\$1 --^\\~#μ |');
  expect(latexText(tables)).toContain(
    '{[}a{]}\\_b$|$c{*}\\&\\textbackslash{}x\\{\\%\\} $<$i$>$\\$1 -{}-\\textasciicircum{}\\textasciitilde{}\\#$\\mu$ &',
  );
});

it('breaks a table that is longer than a page, and loses no row', async () => {
  const text = latexText(
    await tablesOf(Object.fromEntries(times(8, (index) => [`a${index}`, [[index + 1]]]))),
  );
  expect(text.match(/^ +a\d & a\d &/gm)).toHaveLength(2 * 28);
  expect(text.match(/Continued/g)).toHaveLength(1);
});
