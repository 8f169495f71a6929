import { button, element } from '../../report/page/browser/element.js';
import type { Fault, FitState, Reply, Request } from '../messages.js';
import { DEFAULTS } from '../settings.js';
import { type Form, labelled, showFaults } from './form.js';
import { fileOf } from './problem-form.js';
import { showPresetValues } from './racer-form.js';
import type { Stage } from './stage.js';

/** The worker in which the engine and the solvers run. Ending it is what stops any work at once. */
export class Engine {
  private readonly url: string;
  private worker: Worker | undefined;
  private waiting: ((reply: Reply | undefined) => void) | undefined;

  constructor(script: string) {
    this.url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  }

  get isBusy(): boolean {
    return this.waiting !== undefined;
  }

  /** A request that is still unanswered is given up, and gets undefined. */
  ask(request: Request): Promise<Reply | undefined> {
    if (this.isBusy) this.stop();
    this.worker ??= this.start();
    this.worker.postMessage(request);
    return new Promise((resolve) => {
      this.waiting = resolve;
    });
  }

  stop(reply?: Reply): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.settle(reply);
  }

  private start(): Worker {
    const worker = new Worker(this.url);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.settle(data);
    worker.onerror = ({ message = 'this browser would not start it' }) =>
      this.stop({ kind: 'failed', faults: [{ fields: [], message: `The engine failed: ${message}.` }] });
    return worker;
  }

  private settle(reply: Reply | undefined): void {
    const { waiting } = this;
    this.waiting = undefined;
    waiting?.(reply);
  }
}

/** Generations a second. */
const PACES = { '2': 'Slow', '10': 'Steady', '100': 'Quick', full: 'Full speed' };
const FRAMES_PER_SECOND = 15;
/** Typing must rest this long before the race is set up anew. */
const TYPING_MS = 350;
const PREPARING = 'The exact solver is at work…';

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** The buttons that run the race, and the loop behind them. */
export class Player {
  readonly element: HTMLElement;
  readonly runButton = button('Run', () => (this.isRunning ? this.pause() : this.run()), {
    className: 'primary',
  });
  private readonly stepButton = button('Step', () => this.step());
  private readonly pace = element('select', { id: 'pace' });
  private readonly status = element('p', { className: 'status', role: 'status' });
  /** Whether the worker holds a race that suits the settings and can go on. */
  private isLive: boolean = false;
  private isRunning: boolean = false;
  /** A finished race stays until it is reset or changed, whatever is pressed too late. */
  private isFinished: boolean = false;
  /** With data, Run finds the formulas before the race goes on. */
  private isFitDue: boolean = false;
  /** How the live race stands, in the worker's words. */
  private standing: string = '';
  private stepsAsked: number = 0;
  /** Rises when the race is given up, which ends the loop that was driving it. */
  private race: number = 0;
  private drivenRace: number = -1;
  private typing: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly form: Form,
    private readonly engine: Engine,
    private readonly stage: Stage,
  ) {
    this.pace.append(...Object.entries(PACES).map(([value, label]) => element('option', { value }, label)));
    this.pace.addEventListener('change', () => {
      form.settings.pace = this.pace.value;
      form.dispatchEvent(new Event('pace'));
    });
    const buttons = [
      this.runButton,
      this.stepButton,
      button('Stop', () => this.stop()),
      button('Reset', () => this.reset()),
    ];
    this.element = element(
      'section',
      { className: 'panel row player', ariaLabel: 'Controls' },
      stage.title,
      element('div', { className: 'row buttons' }, ...buttons, labelled('Pace', this.pace)),
      this.status,
    );
    form.addEventListener('change', () => {
      this.giveUp();
      stage.outdate();
      this.status.textContent = PREPARING;
      this.typing = setTimeout(() => this.drive(), TYPING_MS);
    });
  }

  reset(): void {
    this.giveUp();
    this.pace.value = Object.hasOwn(PACES, this.form.settings.pace) ? this.form.settings.pace : DEFAULTS.pace;
    this.drive();
  }

  async deal(): Promise<void> {
    this.giveUp();
    const { race } = this;
    this.status.textContent = 'Dealing…';
    const seed = Math.floor(Math.random() * 2 ** 32);
    const reply = await this.engine.ask({ kind: 'deal', settings: this.form.settings, seed });
    if (this.race !== race) return;
    if (reply?.kind === 'dealt') this.form.set(reply.round);
    if (reply?.kind === 'failed') this.fail(reply.faults);
  }

  run(): void {
    if (this.isFinished) return;
    this.setRunning(true);
    this.drive();
    // On a phone the problem's fields come first, and would leave no room for the charts.
    if (this.stage.element.getBoundingClientRect().top > innerHeight / 2) this.element.scrollIntoView();
  }

  private pause(): void {
    this.setRunning(false);
    if (this.isLive) this.showStanding();
  }

  private showStanding(): void {
    this.status.textContent = this.isRunning ? this.standing : `Paused. ${this.standing}`;
  }

  private step(): void {
    if (this.isFinished) return;
    this.setRunning(false);
    this.stepsAsked++;
    this.drive();
  }

  private stop(): void {
    if (this.isFinished) return;
    this.giveUp();
    if (this.engine.isBusy) this.engine.stop();
    this.status.textContent = 'Stopped. Run starts the race from the beginning.';
  }

  private giveUp(isFinished = false): void {
    this.race++;
    this.isFinished = isFinished;
    for (const control of [this.runButton, this.stepButton]) control.ariaDisabled = String(isFinished);
    this.isLive = false;
    this.stepsAsked = 0;
    clearTimeout(this.typing);
    this.setRunning(false);
  }

  private setRunning(isRunning: boolean): void {
    this.isRunning = isRunning;
    this.runButton.textContent = isRunning ? 'Pause' : 'Run';
    // A screen reader should hear how a race ends, and not every generation.
    this.status.ariaLive = isRunning ? 'off' : 'polite';
  }

  private fail(faults: Fault[]): void {
    this.giveUp();
    this.stage.outdate();
    showFaults(faults);
    // The field may be out of sight.
    this.status.replaceChildren(
      element('span', { className: 'refusal' }, `The race cannot start. ${faults[0].message}`),
    );
  }

  /** Sets the race up if need be, and then goes on for as long as it is asked to. */
  private async drive(): Promise<void> {
    const { race } = this;
    if (this.drivenRace === race) return;
    this.drivenRace = race;
    clearTimeout(this.typing);
    if (!this.isLive) {
      this.status.textContent = PREPARING;
      await this.ask({ kind: 'prepare', settings: this.form.settings, file: fileOf(this.form) });
    }
    while (this.race === race && (this.isRunning || this.stepsAsked > 0)) {
      if (this.isRunning && this.isFitDue) {
        await this.ask({ kind: 'fit' });
        continue;
      }
      const perSecond = this.isRunning ? Number(this.pace.value) : Infinity;
      const generations = this.isRunning ? Math.ceil(perSecond / FRAMES_PER_SECOND) || undefined : 1;
      if (!this.isRunning) this.stepsAsked--;
      await Promise.all([
        this.ask({ kind: 'advance', generations }),
        sleep(generations ? (1000 * generations) / perSecond : 0),
      ]);
    }
    if (this.race === race) this.drivenRace = -1;
  }

  private followFit(fit: FitState | undefined): void {
    this.isFitDue = typeof fit === 'number';
    if (typeof fit === 'object') this.stage.formulas.show(fit);
    this.standing =
      typeof fit === 'number'
        ? `Looking for formulas: ${Math.floor(100 * fit)}%.`
        : 'The formulas are found.';
    this.showStanding();
  }

  private async ask(request: Request): Promise<void> {
    const { race } = this;
    const reply = await this.engine.ask(request);
    if (this.race !== race || !reply || reply.kind === 'dealt') return;
    if (reply.kind === 'failed') return this.fail(reply.faults);
    if (reply.kind === 'fitting') return this.followFit(reply.fit);
    if (reply.kind === 'prepared') {
      this.isLive = true;
      showFaults([]);
      showPresetValues(reply.prepared.options);
      this.stage.begin(reply.prepared, reply.frame, fileOf(this.form));
      this.followFit(reply.prepared.fit);
    } else {
      this.stage.show(reply.frame);
    }
    const { status, finished } = reply.frame;
    if (finished && !this.isFitDue) this.giveUp(true);
    this.standing = status;
    if (finished || reply.kind === 'prepared') this.status.textContent = status;
    else this.showStanding();
  }
}
