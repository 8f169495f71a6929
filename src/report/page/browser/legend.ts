import type { ChartDataset } from 'chart.js';
import type { ChartSpec } from '../../charts/drawing.js';
import { isKnownBySymbol, legendEntries } from '../../charts/plugins/labels.js';
import { button, element, note, oneTabStop, setColour } from './element.js';

/** Which algorithms, and which other lines, the reader has hidden. Charts that share one hide the same. */
export class LineChoice extends EventTarget {
  private readonly hidden = new Set<string>();

  showsAny(names: string[]): boolean {
    return names.some((name) => !this.hidden.has(name));
  }

  set(names: string[], shown: boolean): void {
    for (const name of names) this.hidden[shown ? 'delete' : 'add'](name);
    this.dispatchEvent(new Event('change'));
  }
}

/** On a phone, a legend of more names may have to be scrolled. */
const FEW = 4;

const SYMBOLS: Record<string, string> = {
  circle: 'M9 6a4 4 0 1 0 8 0a4 4 0 1 0-8 0',
  rect: 'M9 2h8v8h-8z',
  triangle: 'M13 2l5 8h-10z',
  rectRot: 'M13 1l5 5l-5 5l-5-5z',
};

/** A stretch of a line, or its symbol. */
export function swatch(line: ChartDataset<'line'>): SVGElement {
  const [svg, path] = ['svg', 'path'].map((tag) =>
    document.createElementNS('http://www.w3.org/2000/svg', tag),
  );
  if (isKnownBySymbol(line)) path.setAttribute('d', SYMBOLS[String(line.pointStyle)]);
  else {
    path.setAttribute('d', 'M0 6h26');
    path.setAttribute('stroke-dasharray', (line.borderDash as number[]).join(' ') || 'none');
  }
  svg.setAttribute('class', 'swatch');
  svg.setAttribute('aria-hidden', 'true');
  setColour(svg, String(line.borderColor));
  svg.append(path);
  return svg;
}

/** The rows of a chart of bars or boxes, each as a square of its colour. */
function rowEntries({ labels = [], datasets: [rows] }: ChartSpec['data']): ChartDataset<'line'>[] {
  const colours = (rows.borderColor ?? rows.backgroundColor) as string[];
  const square = { data: [], showLine: false, pointStyle: 'rect' };
  return labels.map((label, row) => ({ ...square, label, borderColor: colours[row] }));
}

/** A legend of buttons, since the one that chart.js draws is out of the keyboard's reach. */
export class Legend {
  readonly element = element('div', { className: 'legend' });
  private buttons = new Map<string, HTMLButtonElement>();
  private listed = '';

  /** `members` gives the algorithms behind a label. Any other label stands for itself. */
  constructor(
    private readonly choice: LineChoice,
    private readonly members: Map<string, string[]>,
  ) {}

  readonly shows = (label = ''): boolean => this.choice.showsAny(this.namesOf(label));

  private readonly namesOf = (label: string): string[] => this.members.get(label) ?? [label];

  /** The buttons stay while the lines do, so that none loses the focus. */
  show({ type, data }: ChartSpec): void {
    const lines = type === 'line' ? legendEntries(data.datasets) : rowEntries(data);
    const listed = JSON.stringify(lines.map(({ label, borderColor }) => [label, borderColor]));
    if (listed !== this.listed) this.list(lines);
    this.listed = listed;
    for (const [label, entry] of this.buttons) entry.ariaPressed = String(this.shows(label));
    this.element.hidden = lines.length < 2 && lines.every(({ label }) => this.shows(label));
  }

  private list(lines: ChartDataset<'line'>[]): void {
    const set = (labels: string[], shown: boolean): void =>
      this.choice.set(labels.flatMap(this.namesOf), shown);
    this.buttons = new Map(
      lines.map((line) => {
        const { label = '' } = line;
        const entry = button(label, () => set([label], !this.shows(label)), { className: 'entry' });
        entry.prepend(swatch(line));
        return [label, entry];
      }),
    );
    const labels = [...this.buttons.keys()];
    const count = labels.length > FEW ? ` There are ${labels.length}.` : '';
    const controls = element(
      'div',
      { className: 'row controls' },
      note(`Press a name to hide or show it.${count}`),
      button('Show all', () => set(labels, true), { className: 'small' }),
      button('Hide all', () => set(labels, false), { className: 'small' }),
    );
    const entries = element('div', { className: 'row entries' }, ...this.buttons.values());
    const toolbar = element('div', { role: 'toolbar', ariaLabel: 'Lines to show' }, entries, controls);
    this.element.replaceChildren(oneTabStop(toolbar));
  }
}
