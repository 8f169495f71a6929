import { computed, signal } from '@preact/signals';
import planets from '../../../experiments/planets.csv';
import { shortDigest } from '../../problems/digests.js';
import { fragmentOf, type Settings, settingsIn } from '../settings.js';

export const settings = signal<Settings>(settingsIn(location.hash));
/** The user's own data, which the address never holds. */
export const ownFile = signal<File>();
/** The name of the file whose columns the settings name. A new address may mean any file. */
export const describedFile = signal('');
export const pastedRows = signal('');

/** Changes the settings, and the address with them. */
export function keep(changes: Settings): void {
  settings.value = { ...settings.value, ...changes };
  history.replaceState(null, '', `#${fragmentOf(settings.value)}`);
}

const putAside = new Map<string, Settings>();

/** Puts aside the settings that belong to one choice, and gives those last used with another, or else `fresh`. */
export function exchange(from: string, to: string, fresh: Settings): Settings {
  putAside.set(
    from,
    Object.fromEntries(Object.keys(fresh).map((name) => [name, settings.value[name] ?? ''])),
  );
  return putAside.get(to) ?? fresh;
}

function dampedWave(): string {
  const times = Array.from({ length: 81 }, (_, step) => step / 10);
  const rows = times.map((time) => `${time},${(Math.exp(-0.4 * time) * Math.cos(2 * time)).toFixed(5)}`);
  return `time,position\n${rows.join('\n')}\n`;
}

export const EXAMPLES = new Map(Object.entries({ wave: dampedWave(), planets }));

/** The data that the settings name, where the problem is one of data. */
export const dataFile = computed((): File | undefined => {
  const { problem, data } = settings.value;
  const [example, pasted] = [EXAMPLES.get(data), pastedRows.value];
  if (problem !== 'data') return undefined;
  if (example) return new File([example], `${data}.csv`);
  if (data !== 'pasted') return ownFile.value;
  return pasted ? new File([pasted], `pasted-${shortDigest(pasted).slice(-5)}.csv`) : undefined;
});
