import { shortened } from '../../format.js';
import {
  button,
  commandBox,
  copyButton,
  download,
  element,
  foldedCommand,
  note,
} from '../../report/page/browser/element.js';
import { LineChoice } from '../../report/page/browser/legend.js';
import { LiveChart } from '../../report/page/browser/live-chart.js';
import { formList, programCard } from '../../report/page/browser/program-card.js';
import type { Frame, Prepared, RacerCard } from '../messages.js';
import { CHART_HEIGHT, Formulas } from './formulas.js';

/** A card that follows a racer. It shows the tree and the RPN, and folds the program's other forms away. */
class LiveCard {
  element: HTMLElement = element('article', {});
  private readonly summary = element('summary', {});
  /** Kept from one program to the next, so that it stays open. */
  private readonly fold = element('details', {});
  private drawn: string = '';

  constructor(
    card: RacerCard,
    private readonly extras: HTMLElement[] = [],
  ) {
    this.show(card);
  }

  /** While the program is the same only the figures change, so that it can be read and copied. */
  show(card: RacerCard): void {
    const drawn = JSON.stringify([card.view?.text, card.badge, card.facts.length]);
    if (drawn !== this.drawn) this.draw(card);
    this.drawn = drawn;
    for (const [index, fact] of this.element.querySelectorAll('.fact').entries())
      fact.textContent = card.facts[index];
    this.element.querySelector('.command pre')?.replaceChildren(card.command ?? '');
  }

  private draw({ view, ...card }: RacerCard): void {
    const focused = this.element.contains(document.activeElement) ? document.activeElement : null;
    const rpn = view?.forms.filter(({ label }) => label === 'RPN') ?? [];
    const others = view?.forms.filter((form) => !rpn.includes(form)) ?? [];
    this.summary.textContent = others.map(({ label }) => label).join(' and ');
    this.fold.replaceChildren(this.summary, formList(others));
    this.fold.hidden = others.length === 0;
    const next = programCard({ ...card, view: view && { ...view, forms: rpn } }, this.fold, ...this.extras);
    this.element.replaceWith(next);
    this.element = next;
    if (!(focused instanceof HTMLElement)) return;
    (focused.isConnected ? focused : next.querySelector('button'))?.focus({ preventScroll: true });
  }
}

function headline({ tiles, label, columns }: Prepared): (HTMLElement | string)[] {
  if (!tiles)
    return [columns.length > 0 ? shortened(`A formula for ${columns.at(-1)}, from ${label}`, 120) : label];
  const numbers = tiles.numbers.map((number) => element('span', { className: 'tile' }, String(number)));
  const arrow = element('span', { role: 'img', ariaLabel: 'to make' }, '→');
  return [...numbers, arrow, element('span', { className: 'tile target' }, String(tiles.target))];
}

const filesOf = ({ config }: Prepared, file: File | undefined): string =>
  `${config.name}.json${file ? ` and ${file.name}` : ''}`;

function takeAway(prepared: Prepared, file: File | undefined, link: HTMLElement): HTMLElement[] {
  const name = `${prepared.config.name}.json`;
  const saveConfig = (): void =>
    download(name, new Blob([`${JSON.stringify(prepared.config, null, 2)}\n`], { type: 'application/json' }));
  const where = `In the folder that holds ${filesOf(prepared, file)}, this command makes these runs to their end and writes a report. Add --set repeats=30 to find out whether a difference is real.`;
  const saveData = file ? [button('Download the data', () => download(file.name, file))] : [];
  const privacy = file ? ' It never holds data of your own.' : '';
  return [
    element('h2', {}, 'Take it away'),
    element('div', { className: 'row buttons' }, button('Download the config', saveConfig), ...saveData),
    note(where),
    commandBox(`countdown-gp run ${name}`),
    note(`This link holds the settings, so it repeats the race.${privacy}`),
    element('div', { className: 'command' }, link, copyButton(link, 'the link')),
  ];
}

/** Where the race is shown. */
export class Stage {
  readonly title = element('h2', { className: 'row headline' });
  readonly link = element('pre', { className: 'link' });
  readonly element = element('section', { className: 'stage', ariaLabel: 'The race' });
  readonly formulas = new Formulas();
  private readonly notes = element('div', {});
  private readonly figures = element('div', { className: 'charts' });
  private readonly cards = element('div', { className: 'cards' });
  private readonly meaning = element('div', {});
  private readonly export = element('section', { className: 'panel export' });
  private readonly columns = element('datalist', { id: 'columns' });
  private readonly choice = new LineChoice();
  private charts: LiveChart[] = [];
  private racers: LiveCard[] = [];

  constructor() {
    const { notes, formulas, figures, cards, meaning, columns } = this;
    this.element.append(notes, formulas.element, figures, cards, meaning, this.export, columns);
  }

  clear(): void {
    for (const chart of this.charts.splice(0)) chart.destroy();
    this.formulas.clear();
    for (const part of this.element.children) part.replaceChildren();
    this.title.textContent = 'The race';
    this.link.textContent = location.href;
    this.outdate(false);
  }

  /** What no longer belongs to the settings is dimmed, and cannot be copied or saved by mistake. */
  outdate(isOutdated = true): void {
    for (const part of [this.title, this.element]) part.inert = isOutdated;
  }

  begin(prepared: Prepared, frame: Frame, file: File | undefined): void {
    const { solver, warnings, meaning, columns, tiles } = prepared;
    this.clear();
    this.title.replaceChildren(...headline(prepared));
    this.notes.replaceChildren(...warnings.map(note));
    this.columns.replaceChildren(...columns.map((value) => element('option', { value })));
    this.meaning.replaceChildren(note(meaning));
    this.export.replaceChildren(...takeAway(prepared, file, this.link));
    const folder = tiles ? 'any folder' : `the folder that holds ${filesOf(prepared, file)}`;
    const where = `In ${folder}, it makes this run as far as the card shows it.`;
    this.racers = frame.cards.map(
      (card) => new LiveCard(card, [foldedCommand('Its command line', where, '')]),
    );
    this.cards.replaceChildren(...[new LiveCard(solver), ...this.racers].map((card) => card.element));
    this.figures.replaceChildren(...frame.charts.map(({ name }) => element('figure', { className: name })));
    this.charts = frame.charts.map(({ name, drawing }, index) => {
      const options = { name, choice: this.choice, height: CHART_HEIGHT };
      return new LiveChart(this.figures.children[index], drawing, options);
    });
  }

  show(frame: Frame): void {
    for (const [index, { drawing }] of frame.charts.entries()) this.charts[index].update(drawing);
    for (const [racer, card] of frame.cards.entries()) this.racers[racer].show(card);
  }
}
