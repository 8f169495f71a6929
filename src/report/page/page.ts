import type { Summary, Winner } from '../../analysis/summary.js';
import { withModulePaths } from '../../experiment/algorithm.js';
import type { Experiment, Results } from '../../experiment/records.js';
import { capitalised, errorText, fileNameOf, formatCount, listText, plural } from '../../format.js';
import { presenterOf } from '../../problems/kinds.js';
import type { Finding, Presenter } from '../../problems/problem.js';
import { MOST_BANDS } from '../charts/drawing.js';
import { headlines } from '../tables/headlines.js';
import { type Assets, type Html, html, jsonForScript, notes, pageMarkup, paragraphs } from './html.js';
import type { PageData } from './page-data.js';
import { comparisonsTable, type Difficulty, difficultyTable, summaryTable } from './tables.js';

const MAX_LISTING_CHARACTERS = 200_000;

function listing(title: string, text: string): Html {
  const cut = text.length > MAX_LISTING_CHARACTERS ? ' (only its start)' : '';
  return html`<details><summary>${title}${cut}</summary><pre>${text.slice(0, MAX_LISTING_CHARACTERS)}</pre></details>`;
}

function step(purpose: string, command: string): Html {
  return html`<p class="note">${purpose}</p><div class="command"><pre>${command}</pre></div>`;
}

function fileList({ instanceName }: Presenter): Html {
  const files = {
    'summary.csv': `a row for each algorithm, overall and on each ${instanceName}`,
    'runs.csv': 'a row for each run',
    'summary.json': 'every statistic and comparison',
  };
  const items = Object.entries(files).map(
    ([name, holds]) => html`<li><a href="${name}">${name}</a> has ${holds}.</li>`,
  );
  return html`<div class="panel"><p>These lie beside this page in the results folder.</p>
<ul>${items}<li>The folder <code>charts</code> has the charts as PNG files.</li></ul></div>`;
}

/** How to make an experiment's results again, from the text of its experiment.json. */
function experimentRecipe(config: string): Html {
  return html`<div class="panel"><p>Run these in the results folder, which holds this page.</p>
${step('Make every run again, in a new folder:', 'countdown-gp run experiment.json --out again')}
${step('Rebuild the tables, the charts and this page from the stored runs:', 'countdown-gp report .')}
${step('Draw one chart for a column of a paper:', 'countdown-gp plot . --chart convergence --out convergence.pdf --width 336 --no-title')}
${step('Write the tables for a paper:', 'countdown-gp export . --format latex')}
${listing('The config, experiment.json', config)}</div>`;
}

function comparisonRecipe({ algorithms }: Experiment): Html {
  // A page gets passed on, and a module's whole path tells of its author's machine.
  const lines = algorithms.map((algorithm) => JSON.stringify(withModulePaths(algorithm, fileNameOf)));
  return html`<div class="panel"><p>Each folder in the title holds its own config, experiment.json. To make this page, and the tables for a paper, from them and any table of runs:</p>
<pre>countdown-gp compare FOLDER… --out DIR
countdown-gp export FOLDER… --format latex</pre>
${listing("The algorithms' options", lines.join('\n'))}</div>`;
}

interface Section {
  id: string;
  title: string;
  body: Html;
}

interface Report {
  results: Results;
  summary: Summary;
  findings: Finding[];
  hardest: Difficulty[];
  data: PageData;
  /** The text of experiment.json. A comparison of several folders has none. */
  config?: string;
}

function scope({ results: { experiment }, summary, config }: Report, { instanceName }: Presenter): string {
  const { evaluations, generations, seconds } = experiment.budget;
  const limits = [
    evaluations && plural(evaluations, 'evaluation'),
    generations && plural(generations, 'generation'),
    seconds && `${seconds} s`,
  ];
  const runs = `${plural(summary.runs, 'run')} of ${plural(summary.algorithms.length, 'algorithm')}`;
  // Compared folders may differ in their budgets.
  const budget = config === undefined ? '' : `, each of at most ${limits.filter(Boolean).join(' or ')}`;
  return `${runs} on ${plural(summary.instances.length, instanceName)}${budget}.`;
}

function conditionsText({ hardest }: Report, { conditions }: Presenter): string | false {
  const proven = hardest.filter(({ truth }) => truth.solvers.length > 0);
  const all = new Set(proven.flatMap(({ truth }) => conditions?.(truth.instance) ?? []));
  return all.size > 0 && `What is called proven holds ${listText([...all], 'or')}.`;
}

function winnerPanel(winner: Winner, { findings }: Report, presenter: Presenter): Html {
  return html`<div class="panel"><p>By ${winner.algorithm} on ${presenter.label(winner.instance)}, with ${presenter.errorName} ${errorText(winner.error) ?? ''}:</p>
<pre>${presenter.view(winner.best).text}</pre>
${findings.map(({ title, sentences }) => (sentences.length > 0 ? html`<h3>${title}</h3>${paragraphs(sentences)}` : ''))}</div>`;
}

function chartPlaces({ config }: Report): Html {
  return html`<noscript>The charts need JavaScript. They are also in the folder charts.</noscript>
<p class="note on-screen">Point at a chart or touch it to read its values, or Tab to it and use the arrow keys, which also move along its legend. An algorithm that you hide leaves every chart, saved file and command, though a sweep's chart keeps all its settings. With ${MOST_BANDS} lines or fewer, their bands are shaded.${config ? '' : ' A table of runs is left out of the charts that need more than it tells.'}</p>
<div class="charts"></div>`;
}

function programPicker({ data: { instances }, summary }: Report, presenter: Presenter): Html {
  const { instanceName } = presenter;
  const isTested = summary.algorithms.some(({ medianTestError }) => medianTestError !== null);
  const ranking = `The best, and so the badge, goes by ${isTested ? 'training ' : ''}${presenter.errorName} and then by length${isTested ? ', never by the test set' : ''}.`;
  const total = summary.instances.length;
  const cut = `This list has only the hardest ${formatCount(instances.length)} of ${plural(total, instanceName)}. All are in summary.csv, and "plot --instance" draws any of them.`;
  const options = instances.map(({ id, label }) => html`<option value="${id}">${label}</option>`);
  const picker =
    instances.length > 1
      ? html`<label class="row picker">${capitalised(instanceName)} <select autocomplete="off">${options}</select></label>`
      : notes([instances[0].label]);
  return html`${picker}${notes([instances.length < total && cut, `${presenter.errorMeaning ?? ''} ${ranking}`])}<div id="instance"></div>`;
}

function sectionsOf(report: Report, presenter: Presenter): Section[] {
  const { results, summary, data, config, hardest } = report;
  const section = (id: string, title: string, body: Html): Section => ({ id, title, body });
  const recipe = config === undefined ? comparisonRecipe(results.experiment) : experimentRecipe(config);
  return [
    section('summary', 'Summary', summaryTable(summary, presenter)),
    summary.winner !== null && section('best', 'Best found', winnerPanel(summary.winner, report, presenter)),
    data.charts.length > 0 && section('charts', 'Charts', chartPlaces(report)),
    hardest.length > 1 &&
      section(
        'instances',
        `By ${presenter.instanceName}`,
        difficultyTable(summary, hardest, data.instances, presenter),
      ),
    data.instances.length > 0 && section('programs', 'Best programs', programPicker(report, presenter)),
    summary.comparisons.length > 0 &&
      section('comparisons', 'Comparisons', comparisonsTable(summary, presenter)),
    section('files', 'Files', fileList(presenter)),
    section('reproduce', 'Reproduce', recipe),
  ].filter((one) => one !== false);
}

/** Shows only while it has the focus. */
function skipLink(next?: Section): Html | string {
  return next ? html`<a class="skip" href="#${next.id}">Skip to ${next.title}</a>` : '';
}

export function reportPage(report: Report, assets: Assets): string {
  const { results, summary, data } = report;
  const presenter = presenterOf(results.experiment.problem);
  const sections = sectionsOf(report, presenter);
  const body = html`<header>
<p class="eyebrow">countdown-gp report</p>
<h1>${summary.name}</h1>
${notes([scope(report, presenter), conditionsText(report, presenter), ...summary.notes])}
<div class="verdict panel">${paragraphs(headlines(summary, presenter))}</div>
<nav class="row" aria-label="Sections">${sections.map(({ id, title }) => html`<a class="pill" href="#${id}">${title}</a>`)}</nav>
</header>
<main>
${sections.map(({ id, title, body }, index) => html`<section id="${id}"><h2>${title}</h2>${skipLink(sections[index + 1])}${body}</section>\n`)}
</main>
<script type="application/json" id="data">${jsonForScript(data)}</script>`;
  return pageMarkup({ title: summary.name, body, ...assets });
}
