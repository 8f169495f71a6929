import { element } from '../../report/page/browser/element.js';
import { formList, programCard } from '../../report/page/browser/program-card.js';
import type { ProgramCard } from '../../report/page/page-data.js';

/** A card that follows a racer. It shows the tree and the RPN, and folds the program's other forms away. */
export class LiveCard {
  element: HTMLElement = element('article', {});
  private readonly summary = element('summary', {});
  /** Kept from one program to the next, so that it stays open. */
  private readonly fold = element('details', {});
  private drawn: string = '';

  constructor(
    card: ProgramCard,
    private readonly extras: HTMLElement[] = [],
  ) {
    this.show(card);
  }

  /** While the program is the same only the figures change, so that it can be read and copied. */
  show(card: ProgramCard): void {
    const drawn = JSON.stringify([card.view?.text, card.badge, card.facts.length]);
    if (drawn !== this.drawn) this.draw(card);
    this.drawn = drawn;
    for (const [index, fact] of this.element.querySelectorAll('.fact').entries())
      fact.textContent = card.facts[index];
  }

  private draw({ view, ...card }: ProgramCard): void {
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
