// The cost of the charts and the page, against that of the tables alone from the same stored runs.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { writeReport } from '../src/node/report/write-report.js';
import { openResults } from '../src/node/store/results.js';
import { systemProgram } from '../test/support/system-program.js';
import { figure, printRow } from './measure.js';

const REPEATS = 100;
const ALGORITHMS = [{ preset: 'textbook', population: 10, sweep: { tournament: [2, 3, 5, 7] } }];

function node(...args: string[]): string {
  return execFileSync(process.execPath, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

function storeRuns(folder: string, runs: number): void {
  const problem = { type: 'countdown', puzzles: { deal: runs / REPEATS / 4 } };
  const config = { repeats: REPEATS, budget: { evaluations: 200 }, problem, algorithms: ALGORITHMS };
  writeFileSync(`${folder}.json`, JSON.stringify(config));
  node('dist/cli.cjs', 'run', `${folder}.json`, '--out', folder, '--no-report');
}

/** Runs in a process of its own, so that the peak memory is its own. */
async function reportOnce(folder: string, figures: boolean): Promise<void> {
  await writeReport(await openResults(folder), folder, { figures });
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  console.log(JSON.stringify({ seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 }));
}

async function printOpening(executablePath: string, file: string): Promise<void> {
  // Kept out of the bundle, since it finds its own files by path.
  const { chromium }: typeof import('playwright-core') = createRequire(import.meta.url)('playwright-core');
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const start = performance.now();
  await page.goto(pathToFileURL(file).href);
  const seconds = (performance.now() - start) / 1000;
  const { metrics } = await session.send('Performance.getMetrics');
  const busy = metrics.find(({ name }) => name === 'TaskDuration')?.value ?? Number.NaN;
  console.log(`  Chromium opens it in ${figure(seconds)} s, ${figure(busy)} s of it on the page's thread`);
  await browser.close();
}

async function measure(root: string): Promise<void> {
  const chromium = systemProgram(['chromium', 'chromium-browser', 'google-chrome'], 'the opening times');
  for (const runs of [10_000, 100_000]) {
    const folder = join(root, String(runs));
    storeRuns(folder, runs);
    const [tables, all] = ['tables', 'figures'].map((part) =>
      JSON.parse(node(process.argv[1], folder, part)),
    );
    printRow(`${figure(runs)} runs`, 'CPU s', 'times the tables', 'peak MB');
    for (const [label, { seconds, megabytes }] of [
      ['tables', tables],
      ['tables, charts and page', all],
    ]) {
      printRow(`  ${label}`, figure(seconds), figure(seconds / tables.seconds), figure(megabytes));
    }
    const page = join(folder, 'report.html');
    console.log(`  report.html has ${figure(statSync(page).size / 1e6)} MB`);
    if (chromium) await printOpening(chromium, page);
  }
}

const [folder, part] = process.argv.slice(2);
if (folder) {
  await reportOnce(folder, part === 'figures');
} else {
  const root = mkdtempSync(join(tmpdir(), 'countdown-gp-'));
  await measure(root).finally(() => rmSync(root, { recursive: true, force: true }));
}
