import { computed, signal } from '@preact/signals';
import type { Fault, Reply, Request } from '../messages.js';
import { DEFAULTS, type Settings } from '../settings.js';
import { ask, interrupt } from './engine.js';
import { dataFile, keep, settings } from './inputs.js';

/** Generations a second. */
export const PACES = { '2': 'Slow', '10': 'Steady', '100': 'Quick', full: 'Full speed' };
const FRAMES_PER_SECOND = 15;
/** Typing must rest this long before the race is set up anew. */
const TYPING_MS = 350;
export const REFUSAL = 'The race cannot start.';
const PREPARING = 'The exact solver is at work…';

/** The latest that the worker has said of each part of the race. */
export const race = signal<Reply>({});
export const prepared = computed(() => race.value.prepared);
export const faults = signal<Fault[]>([]);
/** Why the worker holds no race that can go on. It is empty while it does. */
export const halt = signal(PREPARING);
/** Whether what is shown no longer belongs to the settings. */
export const isOutdated = signal(false);
export const isRunning = signal(false);
export const pace = computed(
  () => (Object.hasOwn(PACES, settings.value.pace) ? settings.value : DEFAULTS).pace,
);
/** With data, Run finds the formulas before the race goes on. */
const isFitDue = (): boolean => typeof race.value.fit === 'number';
/** A finished race stays until it is reset or changed, whatever is pressed too late. */
export const isFinished = computed(() => !halt.value && race.value.frame?.finished === true && !isFitDue());

let stepsAsked = 0;
/** Stands for the loop that talks to the worker, which ends when it is no longer this one. */
let driver: symbol | undefined;
let typing: ReturnType<typeof setTimeout> | undefined;

function giveUp(reason: string): void {
  clearTimeout(typing);
  driver = undefined;
  stepsAsked = 0;
  isRunning.value = false;
  halt.value = reason;
}

function take({ faults: found = [], round, ...parts }: Reply): void {
  if (round) change(round);
  else if (found.length > 0) giveUp(`${REFUSAL} ${found[0].message}`);
  else {
    race.value = { ...race.value, ...parts };
    halt.value = '';
    if (isFinished.value) isRunning.value = false;
  }
  if (found.length > 0 || faults.value.length > 0) faults.value = found;
  isOutdated.value = halt.value !== '';
}

/** What to ask for next, if anything, and how long the pace wants it to take. */
function nextRequest(): [request?: Request, ms?: number] {
  if (halt.value) return [{ kind: 'prepare', settings: settings.value, file: dataFile.value }];
  if (!isRunning.value) return stepsAsked-- > 0 ? [{ kind: 'advance', generations: 1 }] : [];
  if (isFitDue()) return [{ kind: 'fit' }];
  const perSecond = Number(pace.value);
  const generations = Math.ceil(perSecond / FRAMES_PER_SECOND) || undefined;
  return [{ kind: 'advance', generations }, generations && (1000 * generations) / perSecond];
}

/** Sets the race up if need be, and then goes on for as long as it is asked to. */
async function drive(first?: Request): Promise<void> {
  if (driver) return;
  const own = Symbol();
  driver = own;
  clearTimeout(typing);
  if (halt.value) halt.value = first ? 'Dealing…' : PREPARING;
  for (let [request, ms] = first ? [first] : nextRequest(); request; [request, ms] = nextRequest()) {
    // A hidden tab has slow timers, so only a pace may wait for one.
    const paced = ms && new Promise((resolve) => setTimeout(resolve, ms));
    const reply = await ask(request);
    if (driver === own) take(reply);
    await paced;
    if (driver !== own) return;
  }
  driver = undefined;
  stepsAsked = 0;
}

/** Changes settings on which the race depends. */
export function change(changes: Settings): void {
  keep(changes);
  giveUp(PREPARING);
  isOutdated.value = true;
  typing = setTimeout(drive, TYPING_MS);
}

export function reset(): void {
  giveUp(PREPARING);
  drive();
}

export function deal(): void {
  giveUp(PREPARING);
  drive({ kind: 'deal', settings: settings.value, seed: Math.floor(Math.random() * 2 ** 32) });
}

export function run(): void {
  if (isFinished.value) return;
  isRunning.value = true;
  drive();
  // On a phone the problem's fields come first, and would leave no room for the charts.
  const player = document.querySelector('.player');
  if (player && player.getBoundingClientRect().bottom > innerHeight / 2) player.scrollIntoView();
}

export function pause(): void {
  isRunning.value = false;
}

export function step(): void {
  if (isFinished.value) return;
  pause();
  stepsAsked++;
  drive();
}

export function stop(): void {
  if (isFinished.value) return;
  giveUp('Stopped. Run starts the race from the beginning.');
  interrupt();
}
