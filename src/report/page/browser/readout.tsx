import type { Chart } from 'chart.js';
import { leastIndex } from 'd3-array';
import type { TargetedPointerEvent, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { cellSize } from '../../charts/canvas/cells.js';
import type { Drawing } from '../../charts/drawing.js';
import { type Place, placesOf, type Tooltip, tooltipAt } from '../../charts/values.js';
import { Swatch } from './legend.js';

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

type Rectangle = Record<'left' | 'top' | 'width' | 'height', number>;

/** An upright line, a row or a cell. */
function cursorAt({ chartArea: area, scales }: Chart, { x, y }: Place): Rectangle {
  const width = x === undefined ? area.width : y === undefined ? 0 : cellSize(scales.x);
  const height = y === undefined ? area.height : cellSize(scales.y);
  const left = x === undefined ? area.left : scales.x.getPixelForValue(x) - width / 2;
  const top = y === undefined ? area.top : scales.y.getPixelForValue(y) - height / 2;
  return { left, top, width, height };
}

const inPixels = (sizes: Partial<Rectangle>): Record<string, string> =>
  Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, `${size}px`]));

/** Under a row or a cell. Beside a line's cursor, or under the plot where it would cover the cursor. */
function boxPlace(cursor: Rectangle, width: number, room: number): Partial<Rectangle> {
  const isBeside = cursor.width === 0;
  const sides = isBeside ? [cursor.left + GAP, cursor.left - GAP - width] : [];
  const side = sides.find((left) => left >= 0 && left + width <= room);
  if (side !== undefined) return { left: side, top: cursor.top };
  const left = Math.max(Math.min(cursor.left + (cursor.width - width) / 2, room - width), 0);
  return { left, top: cursor.top + cursor.height + (isBeside ? 2 * GAP : GAP / 2) };
}

function Values({ title, columns, rows }: Tooltip): VNode {
  const heads = columns && ['', ...columns].map((column) => <th>{column}</th>);
  return (
    <table>
      <caption>{title}</caption>
      <tr>{heads}</tr>
      {rows.map(({ label, line, values }) => (
        <tr>
          <th>{[line && <Swatch entry={line} />, label]}</th>
          {values.map((value) => (
            <td>{value}</td>
          ))}
        </tr>
      ))}
    </table>
  );
}

/** Lies over a chart, and shows its values at the pointer, or at a cursor that the keyboard moves. */
export function Readout({ chart, drawing }: { chart: Chart; drawing: Drawing }): VNode {
  const places = placesOf(drawing);
  const [wanted, setWanted] = useState(-1);
  const place = Math.min(wanted, places.length - 1);
  const cursor = place >= 0 && cursorAt(chart, places[place]);
  const box = useRef<HTMLDivElement>(null);
  const isOnBox = useRef(false);
  useLayoutEffect(() => {
    const { style, offsetWidth } = box.current as HTMLElement;
    if (cursor) Object.assign(style, inPixels(boxPlace(cursor, offsetWidth, chart.width)));
  });

  const hide = (): void => setWanted(-1);
  const point = ({
    clientX,
    clientY,
    pointerType,
    target,
    currentTarget,
  }: TargetedPointerEvent<Element>): void => {
    // The box may lie over the legend, which a finger must not press through it. A mouse passes beneath.
    box.current?.classList.toggle('solid', pointerType !== 'mouse');
    isOnBox.current = target !== currentTarget;
    const { left, top } = currentTarget.getBoundingClientRect();
    const away = (axis: string, value: number | undefined, pixel: number): number =>
      value === undefined ? 0 : Math.abs(chart.scales[axis].getPixelForValue(value) - pixel);
    const nearest = leastIndex(
      places,
      ({ x, y }) => away('x', x, clientX - left) + away('y', y, clientY - top),
    );
    if (!isOnBox.current) setWanted(nearest ?? -1);
  };
  const press = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') hide();
    // Alt and an arrow is the browser's Back.
    if (event.altKey || event.metaKey || event.ctrlKey || places.length === 0) return;
    const next = placeAfter(event.key, places, Math.max(place, 0));
    if (next === undefined) return;
    event.preventDefault();
    setWanted(next);
  };
  return (
    <div
      class="frame"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys read its values.
      tabIndex={0}
      role="application"
      aria-label={`${drawing.title}. The arrow keys read its values.`}
      onPointerMove={point}
      onPointerDown={point}
      // A finger leaves as soon as it is lifted, and its tooltip should stay.
      onPointerLeave={({ pointerType }) => pointerType === 'mouse' && hide()}
      onPointerCancel={hide}
      onClick={() => isOnBox.current && hide()}
      onFocus={({ currentTarget }) =>
        currentTarget.matches(':focus-visible') && setWanted(Math.max(place, 0))
      }
      onBlur={hide}
      onKeyDown={press}
    >
      {cursor && <div class="cursor" style={inPixels(cursor)} />}
      <div class="readout" role="status" ref={box}>
        {cursor && <Values {...tooltipAt(drawing, place)} />}
      </div>
    </div>
  );
}
