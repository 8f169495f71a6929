import type { Reply, Request } from '../messages.js';

const script: string = JSON.parse(document.getElementById('worker')?.textContent ?? '');
const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));

/** The searches and the solvers run in it. It is kept while it is idle, since it remembers its proof and its fit. */
let worker: Worker | undefined;
let isBusy = false;

/** Ends any work at once. Its request is never answered. */
export function interrupt(): void {
  if (!worker || !isBusy) return;
  worker.onmessage = null;
  worker.terminate();
  worker = undefined;
}

export function ask(request: Request): Promise<Reply> {
  interrupt();
  worker ??= new Worker(url);
  isBusy = true;
  const asked = worker;
  return new Promise((resolve) => {
    asked.onmessage = ({ data }: MessageEvent<Reply>) => {
      isBusy = false;
      resolve(data);
    };
    asked.onerror = ({ message = 'this browser would not start it' }) =>
      resolve({ faults: [{ fields: [], message: `The engine failed: ${message}.` }] });
    asked.postMessage(request);
  });
}
