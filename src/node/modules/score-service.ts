import { once } from 'node:events';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { SCORE_CHANNEL, type ScoreChannel } from '../../problems/custom/calls.js';
import type { ModuleReference, ProblemSettings } from '../../problems/problem.js';
import { builtFile } from '../built-file.js';

// A run blocks while it waits for a costly module, so that module is called in a thread of its own: a host. One more
// thread, which is never blocked, stands between all runs and all hosts. It keeps the cache and watches the calls.

/** One end of a connection between a run's thread and the service. `bell` counts the replies, to wake the run. @internal */
export interface Socket {
  port: MessagePort;
  bell: Int32Array;
}

export interface ServiceOptions {
  /** The scores that are known. Without it there are none, and new ones go to a temporary file. */
  file?: string;
  /** Holds new scores in memory until `writeTo`. */
  holds?: boolean;
}

export interface ScoreWatch {
  onWarning?(message: string): void;
  /** Called once a module proves costly. Its first scores may be long in coming. */
  onCostly?(): void;
  /** Ends the wait for those. */
  signal?: AbortSignal;
}

/** The calls of a check belong to no run, and are counted with the next run's. @internal */
export type Connection = Socket & { module: ModuleReference; isCheck: boolean };
/** @internal */
export type Order = Connection | { writeTo: string } | { port: MessagePort; lines: string[] };

const LOOK_MS = 250;

/** @internal */
export function channelOn({ port, bell }: Socket, whileWaiting?: () => void): ScoreChannel {
  return {
    send: (question) => port.postMessage(question),
    receive() {
      for (;;) {
        const rung = Atomics.load(bell, 0);
        const received = receiveMessageOnPort(port);
        if (received) return received.message;
        Atomics.wait(bell, 0, rung, LOOK_MS);
        whileWaiting?.();
      }
    },
  };
}

/** Serves the costly module of one experiment. For any other problem it starts no thread. */
export class ScoreService {
  private thread: { worker: Worker; notices: MessagePort } | undefined;

  constructor(
    private readonly options: ServiceOptions = {},
    readonly watch: ScoreWatch = {},
  ) {}

  /** Whoever gets the socket closes its port. @internal */
  connect(module: ModuleReference, isCheck: boolean = false): Socket {
    const { port1, port2 } = new MessageChannel();
    const bell = new Int32Array(new SharedArrayBuffer(4));
    this.order({ port: port1, bell, module, isCheck }, port1);
    return { port: port2, bell };
  }

  /** What a run on this very thread needs among its attachments. */
  attachmentsFor(problem: ProblemSettings): [string, ScoreChannel][] {
    if (!problem.costly) return [];
    const passOnNotice = (): void => {
      const notice = this.thread && receiveMessageOnPort(this.thread.notices);
      if (notice) this.watch.onWarning?.(notice.message);
    };
    return [[SCORE_CHANNEL, channelOn(this.connect(problem as ModuleReference), passOnNotice)]];
  }

  writeTo(file: string): void {
    if (this.thread) this.order({ writeTo: file });
  }

  /** Swaps lines of the cache with the other machines of a queue. */
  async exchange(lines: string[]): Promise<string[]> {
    const { port1, port2 } = new MessageChannel();
    this.order({ port: port1, lines }, port1);
    const [own] = await Promise.race([once(port2, 'message'), once(port2, 'close')]);
    port2.close();
    return Array.isArray(own) ? own : [];
  }

  /** Ends the hosts too, in the middle of a call. */
  async close(): Promise<void> {
    await this.thread?.worker.terminate();
  }

  private order(order: Order, ...ports: MessagePort[]): void {
    if (!this.thread) {
      const { port1, port2: notices } = new MessageChannel();
      const options = {
        workerData: { ...this.options, notices: port1 },
        transferList: [port1],
        execArgv: [],
      };
      const worker = new Worker(builtFile('scores.worker.js'), options);
      worker.unref();
      notices.on('message', (notice) => this.watch.onWarning?.(notice)).unref();
      this.watch.onCostly?.();
      this.thread = { worker, notices };
    }
    this.thread.worker.postMessage(order, ports);
  }
}
