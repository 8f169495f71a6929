import type { Summary } from '../../analysis/summary/summary.js';
import type { Results } from '../../experiment/records.js';
import { formatCount, plural } from '../../format.js';
import { presenterOf } from '../../problems/kinds.js';
import type { Finding, Presenter } from '../../problems/problem.js';
import { capitalised } from '../charts/figure.js';
import { headlines } from '../tables/headlines.js';
import { errorText } from '../tables/summary-tables.js';
import { pageMarkup, type Section } from './frame.js';
import { html, notes, paragraphs } from './html.js';
import type { PageData } from './page-data.js';
import { comparisonRecipe, experimentRecipe } from './recipes.js';
import { comparisonsTable, summaryTable } from './tables.js';

interface Report {
  results: Results;
  summary: Summary;
  findings: Finding[];
  data: PageData;
  /** The text of experiment.json. A comparison of several folders has none. */
  config?: string;
}

function scope({ results: { experiment }, summary, config }: Report, { instanceName }: Presenter): string {
  const { evaluations, generations } = experiment.budget;
  const limits = [
    evaluations && plural(evaluations, 'evaluation'),
    generations && plural(generations, 'generation'),
  ];
  const runs = `${plural(summary.runs, 'run')} of ${plural(summary.algorithms.length, 'algorithm')}`;
  // Compared folders may differ in their budgets.
  const budget = config === undefined ? '' : `, each of at most ${limits.filter(Boolean).join(' or ')}`;
  return `${runs} on ${plural(summary.instances.length, instanceName)}${budget}.`;
}

function winnerSection({ summary: { winner }, findings }: Report, presenter: Presenter): Section | null {
  if (!winner) return null;
  const body = html`<p>By ${winner.algorithm} on ${presenter.label(winner.instance)}, with ${presenter.errorName} ${errorText(winner.error) ?? ''}:</p>
<pre>${presenter.view(winner.best).text}</pre>
${findings.map(({ title, sentences }) => (sentences.length > 0 ? html`<h3>${title}</h3>${paragraphs(sentences)}` : ''))}`;
  return { id: 'best', title: 'Best found', body };
}

function chartSection({ data: { charts } }: Report): Section {
  const body = html`<noscript>The charts need JavaScript. They are also in the folder charts.</noscript>
<div class="charts">${charts.map(() => html`<figure class="chart"></figure>`)}</div>`;
  return { id: 'charts', title: 'Charts', body };
}

function pickerSection({ data: { instances }, summary }: Report, { instanceName }: Presenter): Section {
  const total = summary.instances.length;
  const cut =
    instances.length < total
      ? [
          `This list has only the first ${formatCount(instances.length)} of ${plural(total, instanceName)}. All are in summary.csv, and "plot --instance" draws any of them.`,
        ]
      : [];
  const body = html`<label>${capitalised(instanceName)} <select>${instances.map(({ label }) => html`<option>${label}</option>`)}</select></label>
${notes(cut)}<div id="cards" class="cards"></div><figure id="instance-chart"></figure>`;
  return { id: 'programs', title: `Best programs by ${instanceName}`, body };
}

export function reportPage(report: Report): string {
  const { results, summary, data, config } = report;
  const presenter = presenterOf(results.experiment.problem);
  const sections = [
    { id: 'summary', title: 'Summary', body: summaryTable(summary, presenter) },
    winnerSection(report, presenter),
    data.charts.length > 0 && chartSection(report),
    summary.comparisons.length > 0 && {
      id: 'comparisons',
      title: 'Comparisons',
      body: comparisonsTable(summary, presenter),
    },
    data.instances.length > 0 && pickerSection(report, presenter),
    {
      id: 'reproduce',
      title: 'Reproduce',
      body: config === undefined ? comparisonRecipe(results.experiment) : experimentRecipe(config),
    },
  ].filter((section) => section !== null && section !== false);
  const lead = html`${notes([scope(report, presenter), ...summary.notes])}
<div class="verdict">${paragraphs(headlines(summary, presenter))}</div>`;
  return pageMarkup({ title: summary.name, lead, sections, data });
}
