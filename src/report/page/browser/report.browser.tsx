import { render, type VNode } from 'preact';
import { commandLine } from '../../../format.js';
import { namesIn } from '../../charts/drawing.js';
import type { InstanceView, PageChart, PageData, ProgramCard } from '../page-data.js';
import { isShown } from './legend.js';
import { LiveChart } from './live-chart.js';
import { makeSortable, signOverflow } from './live-tables.js';
import { Card } from './program-card.js';
import { Copyable, Fold, FoldedCommand, oneTabStop } from './widgets.js';

const data: PageData = JSON.parse(document.querySelector('#data')?.textContent ?? '');

const WHERE_TO_RUN = 'Run this in the results folder, which holds this page:';

/** The command that draws a chart as it is shown. Undefined where it shows no algorithm. */
function plotCommand({ name, stem, drawing }: PageChart): string | undefined {
  const { flags, members = [] } = drawing;
  const hidden = namesIn(drawing).filter((label) => !isShown(drawing, label));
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

/** A chart of the report, with the command that draws it for a paper. */
function ReportChart(chart: PageChart): VNode {
  const command = data.replayable && plotCommand(chart);
  const title = `For a paper: plot --chart ${chart.name}`;
  return (
    <LiveChart drawing={chart.drawing} name={chart.stem}>
      {command && <FoldedCommand title={title} where={WHERE_TO_RUN} command={command} />}
    </LiveChart>
  );
}

const chartsOf = (charts: PageChart[]): VNode[] => charts.map((chart) => <ReportChart {...chart} />);

function cardOf(card: ProgramCard): VNode {
  const command = data.replayable && card.runId && commandLine(['countdown-gp', 'replay', '.', card.runId]);
  return (
    <Card {...card}>
      {command && <FoldedCommand title="Repeat this run" where={WHERE_TO_RUN} command={command} />}
    </Card>
  );
}

const MOST_UNFOLDED = 6;

function Instance({ leaders, others, charts }: InstanceView): VNode {
  const rest = <div class="cards others">{others.map(cardOf)}</div>;
  const title = `The other ${others.length} algorithms' best programs`;
  return (
    <>
      <div class="cards leaders">{leaders.map(cardOf)}</div>
      <div class="charts">{chartsOf(charts)}</div>
      {others.length > MOST_UNFOLDED ? <Fold title={title}>{rest}</Fold> : rest}
    </>
  );
}

const PARAMETER = 'instance';

/** The address holds the chosen instance, so that Back, a reload and a link all come to it. */
function startPicker(place: Element): void {
  const picker = document.querySelector('select');
  const followAddress = (): void => {
    const wanted = new URL(location.href).searchParams.get(PARAMETER);
    const view = data.instances.find(({ id }) => id === wanted) ?? data.instances[0];
    if (picker) picker.value = view.id;
    render(<Instance {...view} />, place);
  };
  picker?.addEventListener('change', () => {
    history.replaceState(null, '', `?${new URLSearchParams({ [PARAMETER]: picker.value })}${location.hash}`);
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

document.querySelectorAll('table').forEach(makeSortable);
document.querySelectorAll<HTMLElement>('thead, tbody').forEach(oneTabStop);
document.querySelectorAll<HTMLElement>('.table').forEach(signOverflow);
for (const place of document.querySelectorAll('.command')) {
  const text = place.textContent ?? '';
  place.replaceChildren();
  render(<Copyable text={text} what="the command" />, place);
}
for (const place of document.querySelectorAll('#charts .charts')) render(chartsOf(data.charts), place);
document.querySelectorAll('#instance').forEach(startPicker);
