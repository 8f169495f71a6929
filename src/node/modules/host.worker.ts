import { writeSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '../../errors.js';
import { callerFor, type Question, type Reply } from '../../problems/custom/calls.js';
import type { Definition } from '../../problems/custom/definition.js';
import type { ModuleReference } from '../../problems/problem.js';
import { loadModule } from './modules.js';

// A thread's output goes by way of the main thread, which may be waiting for this one.
for (const stream of [process.stdout, process.stderr]) {
  stream._writev = undefined;
  stream._write = (text: string | Uint8Array, _encoding, done): void => {
    try {
      writeSync(2, Buffer.from(text));
    } catch {
      // The work goes on when nobody reads it.
    }
    done();
  };
}

const { module, digest } = workerData as ModuleReference;
const definition = (await loadModule(module, digest)).exported as Definition;

/** `programs.map(async …)` gives a list of promises. */
const settled = async (value: unknown): Promise<unknown> =>
  Array.isArray(value) ? Promise.all(value) : value;

parentPort?.on('message', async (question: Question) => {
  const caller = callerFor(definition, question);
  const reply: Reply = { ticket: question.ticket, calls: 0, answers: [] };
  try {
    const steps = caller.answers(question.role, question.programs, question.sample);
    let step = steps.next();
    while (!step.done) {
      step = await settled(step.value).then(
        (value) => steps.next(value),
        (cause) => steps.throw(cause),
      );
    }
    reply.answers = step.value;
  } catch (error) {
    reply.failure = messageOf(error);
  }
  parentPort?.postMessage({ ...reply, calls: caller.calls });
});
