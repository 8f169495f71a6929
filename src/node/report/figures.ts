import { existsSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { betterFind, findOf } from '../../analysis/outcomes.js';
import type { Summary } from '../../analysis/summary.js';
import type { Results } from '../../experiment/records.js';
import {
  CHART_NAMES,
  chartFile,
  chartStem,
  FIGURE_FILES,
  figuresOf,
  PAGE_FILE,
} from '../../report/charts/catalogue.js';
import { readStudy } from '../../report/charts/study.js';
import { type BestRuns, instanceViews } from '../../report/page/instance-views.js';
import { reportPage } from '../../report/page/page.js';
import { type PageChart, pageChart } from '../../report/page/page-data.js';
import { hardestInstances } from '../../report/page/tables.js';
import { builtAssets } from '../built-file.js';
import { MANIFEST_FILE, RUNS_FILE } from '../store/files.js';
import { saveFile } from '../user-files.js';
import { renderCharts } from './render.js';

/** Every chart that applies to these results, and the text of their page. */
export async function makeFigures(
  results: Results,
  summary: Summary,
  folder: string,
): Promise<{ charts: PageChart[]; page: string }> {
  const hardest = hardestInstances(summary, results.instances);
  const pickable = hardest.map(({ truth }) => truth);
  const bestRuns: BestRuns = new Map(pickable.map(({ instance }) => [instance.id, new Map()]));
  const study = await readStudy(results, (run) => {
    const leaders = bestRuns.get(run.instance.id);
    leaders?.set(run.algorithm, betterFind(findOf(run), leaders.get(run.algorithm)));
  });
  const findings = (summary.winner && study.presenter.findings?.(summary.winner)) ?? [];
  const charts = CHART_NAMES.flatMap((name) =>
    figuresOf(name, study, findings).map((figure, index) => pageChart(name, chartStem(name, index), figure)),
  );
  const replayable = existsSync(join(folder, RUNS_FILE));
  const config = replayable ? readFileSync(join(folder, MANIFEST_FILE), 'utf8') : undefined;
  const data = {
    // Of several instances, each has its front beside its programs.
    charts: charts
      .filter(({ name }) => name !== 'front' || study.instances.length === 1)
      // A sweep is what its experiment is about, so it comes first.
      .sort((a, b) => Number(b.name === 'sweep') - Number(a.name === 'sweep')),
    instances: instanceViews(study, pickable, bestRuns),
    replayable,
  };
  const assets = builtAssets('style.css', 'report.browser.js');
  return { charts, page: reportPage({ results, summary, findings, hardest, data, config }, assets) };
}

/** Writes the charts and the page, in place of any written before. */
export async function writeFigures(results: Results, summary: Summary, folder: string): Promise<void> {
  const { charts, page } = await makeFigures(results, summary, folder);
  await Promise.all(FIGURE_FILES.map((file) => rm(join(folder, file), { force: true })));
  const pictures = charts.map(async ({ stem, drawing }) =>
    saveFile(join(folder, chartFile(stem)), await renderCharts([drawing], { format: 'png' })),
  );
  await Promise.all([...pictures, saveFile(join(folder, PAGE_FILE), page)]);
}
