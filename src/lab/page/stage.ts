import { commandBox, foldedCommand } from '../../report/page/browser/copy.js';
import { button, element } from '../../report/page/browser/element.js';
import { LineChoice } from '../../report/page/browser/legend.js';
import { LiveChart } from '../../report/page/browser/live-chart.js';
import { programCard } from '../../report/page/browser/program-card.js';
import { download } from '../../report/page/browser/save.js';
import type { ProgramCard } from '../../report/page/page-data.js';
import { CONFIG_FILE, type Frame, type Prepared } from '../messages.js';

const CHART_HEIGHT = 300;

function headline({ tiles, label, columns }: Prepared): (HTMLElement | string)[] {
  if (!tiles) return [columns.length > 0 ? `${label}: a formula for ${columns.at(-1)}` : label];
  const numbers = tiles.numbers.map((number) => element('span', { className: 'tile' }, String(number)));
  const arrow = element('span', { role: 'img', ariaLabel: 'to make' }, '→');
  return [...numbers, arrow, element('span', { className: 'tile target' }, String(tiles.target))];
}

function takeAway({ config }: Prepared, file: File | undefined): HTMLElement[] {
  const saveConfig = (): void =>
    download(CONFIG_FILE, new Blob([`${JSON.stringify(config, null, 2)}\n`], { type: 'application/json' }));
  const where = `In the folder that holds ${CONFIG_FILE}${file ? ` and ${file.name}` : ''}, this command makes the same runs and writes a report. Add --set repeats=30 to find out whether a difference is real.`;
  return [
    element('h2', {}, 'Take it away'),
    element(
      'div',
      { className: 'buttons' },
      button('Download the config', saveConfig),
      ...(file ? [button('Download the data', () => download(file.name, file))] : []),
    ),
    element('p', { className: 'note' }, where),
    commandBox(`countdown-gp run ${CONFIG_FILE}`),
    element(
      'p',
      { className: 'note' },
      "This page's address holds its settings, so a link to it repeats the race.",
    ),
  ];
}

/** Where the race is shown. */
export class Stage {
  readonly title = element('h2', { className: 'headline' });
  readonly element: HTMLElement;
  private readonly notes = element('div', {});
  private readonly figures = element('div', { className: 'charts' });
  private readonly cards = element('div', { className: 'cards' });
  private readonly export = element('section', { className: 'panel export' });
  private readonly columns = element('datalist', { id: 'columns' });
  private readonly choice = new LineChoice();
  private charts: Map<string, LiveChart> = new Map();
  /** Each racer's card as it was drawn last, and the command that stays at its foot. */
  private shown: { card: HTMLElement; program: string; command: HTMLElement }[] = [];

  constructor() {
    const parts = [this.notes, this.figures, this.cards, this.export, this.columns];
    this.element = element('section', { className: 'stage', ariaLabel: 'The race' }, ...parts);
  }

  /** Dims what no longer belongs to the settings. */
  outdate(): void {
    this.element.classList.add('outdated');
  }

  begin(prepared: Prepared, frame: Frame, file: File | undefined): void {
    const { solver, warnings, commands, columns, tiles } = prepared;
    this.element.classList.remove('outdated');
    this.title.replaceChildren(...headline(prepared));
    this.notes.replaceChildren(...warnings.map((warning) => element('p', { className: 'note' }, warning)));
    this.columns.replaceChildren(...columns.map((value) => element('option', { value })));
    this.export.replaceChildren(...takeAway(prepared, file));
    const where = tiles ? 'It works in any folder.' : `Run it in the folder that holds ${CONFIG_FILE}.`;
    this.shown = commands.map((command) => ({
      card: element('article', {}),
      program: '',
      command: foldedCommand('The same run on the command line', where, command),
    }));
    this.cards.replaceChildren(programCard(solver), ...this.shown.map(({ card }) => card));
    for (const chart of this.charts.values()) chart.destroy();
    this.figures.replaceChildren(...frame.charts.map(({ name }) => element('figure', { className: name })));
    this.charts = new Map(
      frame.charts.map(({ name, drawing }, index) => {
        const options = { name, choice: this.choice, height: CHART_HEIGHT };
        return [name, new LiveChart(this.figures.children[index], drawing, options)];
      }),
    );
    frame.cards.forEach(this.showCard, this);
  }

  show(frame: Frame): void {
    for (const { name, drawing } of frame.charts) this.charts.get(name)?.update(drawing);
    frame.cards.forEach(this.showCard, this);
  }

  /** A card whose program is the same only has its figures changed, so that it can be read and copied. */
  private showCard(card: ProgramCard, racer: number): void {
    const shown = this.shown[racer];
    const program = JSON.stringify([card.view?.text, card.badge, card.facts.length]);
    if (program === shown.program) {
      for (const [index, fact] of shown.card.querySelectorAll('.fact').entries())
        fact.textContent = card.facts[index];
      return;
    }
    const hadFocus = shown.card.contains(document.activeElement);
    const drawn = programCard(card, shown.command);
    shown.card.replaceWith(drawn);
    Object.assign(shown, { card: drawn, program });
    if (hadFocus) drawn.querySelector<HTMLElement>('button, summary')?.focus({ preventScroll: true });
  }
}
