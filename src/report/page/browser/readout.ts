import type { Chart } from 'chart.js';
import { leastIndex } from 'd3-array';
import type { Drawing } from '../../charts/drawing.js';
import { cellSize } from '../../charts/plugins/cells.js';
import { placesOf, type Tooltip, tooltipAt } from '../../charts/values.js';
import { element } from './element.js';
import { swatch } from './legend.js';

type Place = ReturnType<typeof placesOf>[number];

const ARROWS: Record<string, { axis: keyof Place; step: number }> = {
  ArrowLeft: { axis: 'x', step: -1 },
  ArrowRight: { axis: 'x', step: 1 },
  ArrowUp: { axis: 'y', step: -1 },
  ArrowDown: { axis: 'y', step: 1 },
};
const PAGE_STEP = 10;
const GAP = 14;

/** The place that a key leads to; undefined for a key that is not ours. */
function placeAfter(key: string, places: Place[], from: number): number | undefined {
  const arrow = ARROWS[key];
  const here = places[from];
  if (arrow && here.x !== undefined && here.y !== undefined) {
    const wanted = { x: here.x, y: here.y };
    wanted[arrow.axis] += arrow.step;
    const found = places.findIndex(({ x, y }) => x === wanted.x && y === wanted.y);
    return found < 0 ? from : found;
  }
  const jumps: Record<string, number> = {
    Home: -from,
    End: places.length,
    PageUp: -PAGE_STEP,
    PageDown: PAGE_STEP,
  };
  // Arrows across the chart's one direction are left to scroll the page.
  const step = arrow && here[arrow.axis] !== undefined ? arrow.step : jumps[key];
  return step === undefined ? undefined : Math.min(Math.max(from + step, 0), places.length - 1);
}

function tooltipTable({ title, columns, rows }: Tooltip): HTMLElement[] {
  const row = (tag: 'th' | 'td', first: (Node | string)[], rest: string[]): HTMLElement =>
    element('tr', {}, element('th', {}, ...first), ...rest.map((text) => element(tag, {}, text)));
  const lines = rows.map(({ label, line, values }) =>
    row('td', line ? [swatch(line), label] : [label], values),
  );
  return [
    element('strong', {}, title),
    element('table', {}, ...(columns ? [row('th', [], columns)] : []), ...lines),
  ];
}

/** Shows a chart's values at the pointer, or at a cursor that the keyboard moves. */
export class Readout {
  private readonly cursor = element('div', { className: 'cursor', hidden: true });
  private readonly box = element('div', { className: 'readout', role: 'status' });
  private place = 0;

  constructor(
    frame: HTMLElement,
    private readonly shown: () => { chart: Chart; drawing: Drawing },
  ) {
    frame.append(this.cursor, this.box);
    let isOnBox = false;
    this.box.addEventListener('click', () => isOnBox && this.hide());
    for (const type of ['pointermove', 'pointerdown'] as const) {
      frame.addEventListener(type, ({ clientX, clientY, pointerType, target }) => {
        // The box may lie over the legend, which a finger must not press through it. A mouse passes beneath.
        this.box.style.pointerEvents = pointerType === 'mouse' ? 'none' : 'auto';
        isOnBox = this.box.contains(target as Node);
        if (isOnBox) return;
        const { left, top } = frame.getBoundingClientRect();
        this.showNearest(clientX - left, clientY - top);
      });
    }
    // A finger leaves as soon as it is lifted, and its tooltip should stay.
    frame.addEventListener('pointerleave', ({ pointerType }) => pointerType === 'mouse' && this.hide());
    frame.addEventListener('pointercancel', () => this.hide());
    frame.addEventListener('focus', () => frame.matches(':focus-visible') && this.show(this.place));
    frame.addEventListener('blur', () => this.hide());
    frame.addEventListener('keydown', (event) => this.press(event));
  }

  /** Follows a chart that was drawn anew. */
  refresh(): void {
    if (!this.cursor.hidden) this.show(this.place);
  }

  private hide(): void {
    this.cursor.hidden = true;
    this.box.replaceChildren();
  }

  private press(event: KeyboardEvent): void {
    if (event.key === 'Escape') this.hide();
    const places = placesOf(this.shown().drawing);
    // Alt and an arrow is the browser's Back.
    if (event.altKey || event.metaKey || event.ctrlKey || places.length === 0) return;
    const place = placeAfter(event.key, places, Math.min(this.place, places.length - 1));
    if (place === undefined) return;
    event.preventDefault();
    this.show(place);
  }

  private showNearest(left: number, top: number): void {
    const { chart, drawing } = this.shown();
    const away = (axis: string, value: number | undefined, pixel: number): number =>
      value === undefined ? 0 : Math.abs(chart.scales[axis].getPixelForValue(value) - pixel);
    this.show(leastIndex(placesOf(drawing), ({ x, y }) => away('x', x, left) + away('y', y, top)) ?? 0);
  }

  private show(wanted: number): void {
    const { chart, drawing } = this.shown();
    const places = placesOf(drawing);
    if (places.length === 0) {
      this.hide();
      return;
    }
    this.place = Math.min(wanted, places.length - 1);
    const { x, y } = places[this.place];
    const { chartArea: area, scales } = chart;
    const width = x === undefined ? area.width : y === undefined ? 0 : cellSize(scales.x);
    const height = y === undefined ? area.height : cellSize(scales.y);
    const left = x === undefined ? area.left : scales.x.getPixelForValue(x) - width / 2;
    const top = y === undefined ? area.top : scales.y.getPixelForValue(y) - height / 2;
    this.cursor.hidden = false;
    setPixels(this.cursor, { left, top, width, height });
    this.box.replaceChildren(...tooltipTable(tooltipAt(drawing, this.place)));
    this.placeBox(chart, { left, top, width, height }, y === undefined);
  }

  /** Under a row or a cell. Beside a line's cursor, or under the plot where it would cover the cursor. */
  private placeBox(chart: Chart, cursor: Rectangle, isBeside: boolean): void {
    setPixels(this.box, { left: 0 });
    const room = chart.width - this.box.offsetWidth;
    const sides = isBeside ? [cursor.left + GAP, cursor.left - GAP - this.box.offsetWidth] : [];
    const side = sides.find((left) => left >= 0 && left <= room);
    const centred = Math.max(Math.min(cursor.left + (cursor.width - this.box.offsetWidth) / 2, room), 0);
    const below = cursor.top + cursor.height + (isBeside ? 2 * GAP : GAP / 2);
    setPixels(this.box, side === undefined ? { left: centred, top: below } : { left: side, top: cursor.top });
  }
}

type Rectangle = Record<'left' | 'top' | 'width' | 'height', number>;

function setPixels(target: HTMLElement, sizes: Partial<Rectangle>): void {
  for (const [name, size] of Object.entries(sizes)) target.style.setProperty(name, `${size}px`);
}
