import type { Results } from '../../experiment/records.js';
import type { Summary } from '../../experiment/summary/summary.js';
import { formatCount, plural } from '../../format.js';
import { presenterOf } from '../../problems/kinds.js';
import type { Finding, Presenter } from '../../problems/problem.js';
import { capitalised } from '../charts/figure.js';
import { errorText } from '../tables/summary-tables.js';
import { command } from './commands.js';
import { pageMarkup, type Section } from './frame.js';
import { html, notes, paragraphs } from './html.js';
import type { PageData } from './page-data.js';
import { comparisonTable, summaryTable } from './tables.js';
import { verdictOf } from './verdict.js';

interface Report {
  results: Results;
  summary: Summary;
  findings: Finding[];
  data: PageData;
  /** The text of experiment.json. A comparison of several folders has none. */
  config?: string;
}

const MAX_CONFIG_CHARACTERS = 200_000;

function scope({ results: { experiment }, summary }: Report, { instanceName }: Presenter): string {
  const { evaluations, generations } = experiment.budget;
  const limits = [
    evaluations && plural(evaluations, 'evaluation'),
    generations && plural(generations, 'generation'),
  ];
  const runs = `${plural(summary.runs, 'run')} of ${plural(summary.algorithms.length, 'algorithm')}`;
  return `${runs} on ${plural(summary.instances.length, instanceName)}, each of at most ${limits.filter(Boolean).join(' or ')}.`;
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
  const more = command('plot', '.', '--instance', String(total), '--out', 'one.png');
  const cut =
    instances.length < total
      ? [
          `This page shows only the first ${formatCount(instances.length)} of ${plural(total, instanceName)} here; the rest of it covers all. summary.csv has a row for each, and "${more}" draws any other.`,
        ]
      : [];
  const body = html`<label>${capitalised(instanceName)} <select>${instances.map(({ label }) => html`<option>${label}</option>`)}</select></label>
${notes(cut)}<div id="cards" class="cards"></div><figure id="instance-chart"></figure>`;
  return { id: 'programs', title: `Best programs by ${instanceName}`, body };
}

function reproduceSection(config: string): Section {
  const commands = [
    '# Make every run again, in a new folder',
    command('run', 'experiment.json', '--out', 'again'),
    '# Rebuild the tables, the charts and this page from the stored runs',
    command('report', '.'),
    '# Draw one chart for a paper',
    command('plot', '.', '--chart', 'convergence', '--out', 'convergence.svg', '--no-title'),
  ];
  const cut = config.length > MAX_CONFIG_CHARACTERS;
  const body = html`<p>In the folder that holds this page:</p><pre>${commands.join('\n')}</pre>
<details><summary>${cut ? 'The start of the' : 'The'} config, experiment.json</summary><pre>${config.slice(0, MAX_CONFIG_CHARACTERS)}</pre></details>`;
  return { id: 'reproduce', title: 'Reproduce', body };
}

export function reportPage(report: Report): Promise<string> {
  const { results, summary, data, config } = report;
  const presenter = presenterOf(results.experiment.problem);
  const sections = [
    { id: 'summary', title: 'Summary', body: summaryTable(summary, presenter) },
    winnerSection(report, presenter),
    data.charts.length > 0 && chartSection(report),
    summary.comparisons.length > 0 && {
      id: 'comparisons',
      title: 'Comparisons',
      body: comparisonTable(summary),
    },
    data.instances.length > 0 && pickerSection(report, presenter),
    config !== undefined && reproduceSection(config),
  ].filter((section) => section !== null && section !== false);
  const lead = html`${notes([scope(report, presenter), ...summary.notes])}
<div class="verdict">${paragraphs(verdictOf(summary, presenter))}</div>`;
  return pageMarkup({ title: summary.name, lead, sections, data });
}
