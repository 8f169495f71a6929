import { commandLine, listText } from '../../../format.js';
import type { InstanceView, PageChart, PageData, ProgramCard } from '../page-data.js';
import { button, commandBox, element, foldedCommand, note, oneTabStop } from './element.js';
import { LineChoice } from './legend.js';
import { LiveChart } from './live-chart.js';
import { programCard } from './program-card.js';

const data: PageData = JSON.parse(document.querySelector('#data')?.textContent ?? '');
const choice = new LineChoice();
const collator = new Intl.Collator('en', { numeric: true });

/** The number that a cell starts with, such as 1,200 in `1,200 (900–1,500)`. NaN where it has none. */
function numberIn(text: string): number {
  const bare = text.replaceAll(',', '').replace(/^([<>≤≥]|A12) ?/, '');
  return bare.startsWith('∞') ? Infinity : Number.parseFloat(bare);
}

function sortRows(body: HTMLTableSectionElement, heading: HTMLTableCellElement, direction: number): void {
  const textOf = (row: HTMLTableRowElement): string => row.cells[heading.cellIndex].textContent ?? '';
  const isText = heading.classList.contains('text');
  const sorted = [...body.rows].sort((first, second) => {
    const [a, b] = [textOf(first), textOf(second)];
    if (isText) return direction * collator.compare(a, b);
    const [x, y] = [numberIn(a), numberIn(b)];
    // Cells with no figure come last either way. Equal figures go by what follows in brackets.
    const bracketed = (text: string): number => numberIn(text.split('(')[1] ?? '');
    return (
      Number(Number.isNaN(x)) - Number(Number.isNaN(y)) ||
      direction * (x - y || bracketed(a) - bracketed(b) || 0)
    );
  });
  body.append(...sorted);
}

/** Turns a table's headings into buttons that sort by their column, and the other way at the next press. */
function makeSortable(table: HTMLTableElement): void {
  const headings = [...(table.tHead?.rows[0].cells ?? [])];
  for (const heading of headings) {
    const sort = (): void => {
      const isAscending = heading.ariaSort !== 'ascending';
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = isAscending ? 'ascending' : 'descending';
      sortRows(table.tBodies[0], heading, isAscending ? 1 : -1);
    };
    const control = button('', sort, { title: 'Sort by this column' });
    control.append(...heading.childNodes);
    heading.append(control);
  }
}

/** A table that is cut off says so, and fades at the edge, lest part of a figure be taken for all of it. */
function signOverflow(box: HTMLElement): void {
  const sign = note('');
  box.before(sign);
  const update = (): void => {
    const ways = [
      box.scrollWidth > box.clientWidth && 'sideways for more columns →',
      box.scrollHeight > box.clientHeight && 'down for more rows ↓',
    ].filter((way) => way !== false);
    sign.textContent = ways.length > 0 ? `Scroll the table ${listText(ways)}` : '';
    box.classList.toggle('cut', box.scrollLeft + box.clientWidth < box.scrollWidth - 1);
  };
  sign.classList.add('on-screen');
  new ResizeObserver(update).observe(box);
  box.addEventListener('scroll', update);
}

const WHERE_TO_RUN = 'Run this in the results folder, which holds this page:';

/** The command that draws a chart as it is shown. Undefined where it shows no algorithm. */
function plotCommand({ name, stem, flags, members }: PageChart, hidden: string[]): string | undefined {
  const shown = members.filter(([label]) => !hidden.includes(label));
  if (shown.length === 0 && members.length > 0) return undefined;
  return commandLine(['countdown-gp', 'plot', '.'], {
    chart: name,
    ...flags,
    ...(shown.length < members.length && { algorithm: shown.flatMap(([, names]) => names) }),
    hide: hidden.filter((label) => !members.some(([member]) => member === label)),
    out: `${stem}.pdf`,
  });
}

/** Shows a chart of the report, with the command that draws it for a paper. */
function showChart(figure: Element, chart: PageChart): LiveChart {
  const { name, stem, members, drawing } = chart;
  const fold = foldedCommand(`For a paper: plot --chart ${name}`, WHERE_TO_RUN, '');
  const onDraw = (hidden: string[]): void => {
    const command = plotCommand(chart, hidden);
    fold.hidden = !command;
    fold.querySelector('pre')?.replaceChildren(command ?? '');
  };
  const live = new LiveChart(figure, drawing, { name: stem, members, choice, onDraw });
  if (data.replayable) live.tools.append(fold);
  return live;
}

const PARAMETER = 'instance';
const MOST_UNFOLDED = 6;

function cardsOf(cards: ProgramCard[]): HTMLElement[] {
  return cards.map((card) => {
    if (!card.runId || !data.replayable) return programCard(card);
    const command = commandLine(['countdown-gp', 'replay', '.', card.runId]);
    return programCard(card, foldedCommand('Repeat this run', WHERE_TO_RUN, command));
  });
}

/** Fills `place` with an instance's programs and charts, and gives the charts. */
function showInstance(place: Element, { leaders, others, charts }: InstanceView): LiveChart[] {
  const figures = charts.map(() => element('figure', {}));
  const rest = element('div', { className: 'cards others' }, ...cardsOf(others));
  const title = element('summary', {}, `The other ${others.length} algorithms' best programs`);
  const open = place.querySelector<HTMLDetailsElement>(':scope > details')?.open ?? false;
  place.replaceChildren(
    element('div', { className: 'cards leaders' }, ...cardsOf(leaders)),
    element('div', { className: 'charts' }, ...figures),
    others.length > MOST_UNFOLDED ? element('details', { open }, title, rest) : rest,
  );
  return charts.map((chart, index) => showChart(figures[index], chart));
}

/** The address holds the chosen instance, so that Back, a reload and a link all come to it. */
function startPicker(place: Element, instances: InstanceView[]): void {
  const picker = document.querySelector('select');
  let shown: InstanceView | undefined;
  let charts: LiveChart[] = [];

  const followAddress = (): void => {
    const wanted = new URL(location.href).searchParams.get(PARAMETER);
    const view = instances.find(({ id }) => id === wanted) ?? instances[0];
    if (picker) picker.value = view.id;
    if (view === shown) return;
    shown = view;
    for (const chart of charts) chart.destroy();
    charts = showInstance(place, view);
  };

  picker?.addEventListener('change', () => {
    const address = new URL(location.href);
    address.searchParams.set(PARAMETER, picker.value);
    history.replaceState(null, '', address);
    followAddress();
  });
  for (const link of document.querySelectorAll<HTMLAnchorElement>('a[data-instance]')) {
    link.addEventListener('click', (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      history.pushState(null, '', link.href);
      followAddress();
      place.closest('section')?.scrollIntoView();
      picker?.focus({ preventScroll: true });
    });
  }
  for (const type of ['popstate', 'pageshow']) addEventListener(type, followAddress);
  followAddress();
}

for (const table of document.querySelectorAll('table')) makeSortable(table);
for (const part of document.querySelectorAll<HTMLElement>('thead, tbody')) oneTabStop(part);
document.querySelectorAll<HTMLElement>('.table').forEach(signOverflow);
for (const command of document.querySelectorAll('pre.command'))
  command.replaceWith(commandBox(command.textContent ?? ''));
for (const [index, figure] of document.querySelectorAll('#charts figure').entries())
  showChart(figure, data.charts[index]);
const place = document.querySelector('#instance');
if (place) startPicker(place, data.instances);
