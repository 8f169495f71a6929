import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { entriesIn, type Line, type Listed, type Row } from '../../charts/drawing.js';
import { isKnownBySymbol } from '../../charts/line-chart.js';
import { Button, coloured, oneTabStop } from './widgets.js';

/** The algorithms, and the other lines, that the reader has hidden from every chart. */
export const hiddenNames = signal<string[]>([]);

/** The algorithms behind a label. Any other label stands for itself. */
function namesBehind({ members }: Listed, label: string): string[] {
  return new Map(members).get(label) ?? [label];
}

export function isShown(drawing: Listed, label: string): boolean {
  return namesBehind(drawing, label).some((name) => !hiddenNames.value.includes(name));
}

/** In the order of `SYMBOLS`. */
const SHAPES = ['M9 6a4 4 0 1 0 8 0a4 4 0 1 0-8 0', 'M9 2h8v8h-8z', 'M13 2l5 8h-10z', 'M13 1l5 5l-5 5l-5-5z'];

/** A stretch of a line, or its symbol. A row has a square. */
export function Swatch({ entry }: { entry: Line | Row }): VNode {
  const { symbol = 1, dash } = entry as Line;
  const isStretch = 'points' in entry && !isKnownBySymbol(entry);
  return (
    <svg class="swatch" aria-hidden="true" style={coloured(entry.colour)}>
      {isStretch ? (
        <path d="M0 6h26" stroke-dasharray={dash.join(' ') || 'none'} />
      ) : (
        <path d={SHAPES[symbol]} />
      )}
    </svg>
  );
}

/** On a phone, a legend of more names may have to be scrolled. */
const FEW = 4;

/** A legend of buttons, since the one that chart.js draws is out of the keyboard's reach. */
export function Legend({ drawing }: { drawing: Listed }): VNode | null {
  const entries = entriesIn(drawing);
  const labels = entries.map(({ label }) => label);
  if (labels.length < 2 && labels.every((label) => isShown(drawing, label))) return null;
  const set = (chosen: string[], shown: boolean): void => {
    const names = chosen.flatMap((label) => namesBehind(drawing, label));
    hiddenNames.value = hiddenNames.value.filter((name) => !names.includes(name)).concat(shown ? [] : names);
  };
  const buttonOf = (entry: Line | Row): VNode => {
    const shown = isShown(drawing, entry.label);
    return (
      <button
        type="button"
        class="pill entry"
        aria-pressed={shown}
        onClick={() => set([entry.label], !shown)}
      >
        <Swatch entry={entry} />
        {entry.label}
      </button>
    );
  };
  return (
    <div role="toolbar" aria-label="Lines to show" key={labels.join()} ref={oneTabStop}>
      <div class="row entries">{entries.map(buttonOf)}</div>
      <div class="row controls">
        <p class="note">
          Press a name to hide or show it.{labels.length > FEW && ` There are ${labels.length}.`}
        </p>
        <Button label="Show all" onClick={() => set(labels, true)} class="small" />
        <Button label="Hide all" onClick={() => set(labels, false)} class="small" />
      </div>
    </div>
  );
}
