import { OPTIONS } from '../engine/settings.js';

/** What the page's fields hold, as typed, by the field's name. A racer's are named like `0.search`. */
export type Settings = Record<string, string>;

export const MAX_RACERS = 8;
/** That of `fit`. The page's own seed is for the race, and leaves the test rows and the formulas as they are. */
export const FIT_SEED = 1;
export const FIT_EVALUATIONS = 200_000;
export const MAX_MEGABYTES = 100;
/** Room for a truth table of 12 inputs. */
export const LONGEST_SETTING = 5000;

/** The fields that messages name. */
export const LABELS = {
  column: 'Column to predict',
  test: 'Share of test rows',
  split: 'Rows to test on',
  decimal: 'Decimal mark',
  ignore: 'Columns to ignore',
};

/** The opening is typical: with this seed, each racer needs about its median of evaluations. */
export const DEFAULTS: Settings = {
  problem: 'puzzle',
  numbers: '1 3 7 10 25 50',
  target: '831',
  rules: 'countdown',
  function: 'multiplexer-6',
  table: '0001011101111110',
  data: 'wave',
  seed: '14',
  evaluations: '20000',
  pace: '10',
  racers: '3',
  '1.representation': 'rpn',
  '2.search': 'random',
};

/** A racer's fields, other than `more`, each with what it is where the settings lack it. */
export const RACER_FIELDS: Settings = {
  search: 'gp',
  representation: 'tree',
  preset: 'best',
  selection: '',
  ...Object.fromEntries(Object.entries(OPTIONS).flatMap(([name, { label }]) => (label ? [[name, '']] : []))),
};

function racerCount({ racers }: Settings): number {
  return Math.min(Math.max(Math.floor(Number(racers)) || 1, 1), MAX_RACERS);
}

export function racerValue(settings: Settings, racer: number, option: string): string {
  return settings[`${racer}.${option}`] || RACER_FIELDS[option] || '';
}

/** Such as `tree-gp` or `rpn-anneal-standard`, with a number where two would be alike. */
export function racerNames(settings: Settings): string[] {
  const names = Array.from({ length: racerCount(settings) }, (_, racer) =>
    ['representation', 'search', 'preset']
      .map((option) => racerValue(settings, racer, option))
      .filter((part) => part !== 'best')
      .join('-'),
  );
  return names.map((name, racer) => (names.indexOf(name) < racer ? `${name}-${racer + 1}` : name));
}

/** The settings without one racer, and with those after it moved up. */
export function withoutRacer(settings: Settings, removed: number): Settings {
  const moved: Settings = { ...settings, racers: String(racerCount(settings) - 1) };
  for (let racer = removed; racer < MAX_RACERS; racer++) {
    for (const option of [...Object.keys(RACER_FIELDS), 'more']) {
      moved[`${racer}.${option}`] = settings[`${racer + 1}.${option}`] ?? '';
    }
  }
  return moved;
}

/** The part of an address after `#`, which a browser sends to no server. It holds what differs from the defaults. */
export function fragmentOf(settings: Settings): string {
  const changed = Object.entries(settings).filter(([name, value]) => value !== (DEFAULTS[name] ?? ''));
  return new URLSearchParams(changed).toString();
}

export function settingsIn(fragment: string): Settings {
  // One character too many is kept, so that the setting is refused and not taken for a shorter one.
  const given = Array.from(new URLSearchParams(fragment.replace(/^#/, '')), ([name, value]) => [
    name,
    value.slice(0, LONGEST_SETTING + 1),
  ]);
  return { ...DEFAULTS, ...Object.fromEntries(given) };
}
