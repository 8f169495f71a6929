import type { Reply, Request } from '../messages.js';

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
