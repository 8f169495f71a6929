// Cart centring: find the force that brings a cart to rest at 0. The simulator is a Python process that stays open.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

function startSimulator() {
  const script = fileURLToPath(new URL('./cart.py', import.meta.url));
  const python = spawn('python3', [script], { stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface({ input: python.stdout })[Symbol.asyncIterator]();
  // One line goes in for each program, and the replies come back in the same order.
  return async (expression) => {
    python.stdin.write(`${expression}\n`);
    const { done, value } = await replies.next();
    if (done) throw new Error('cart.py has ended');
    return JSON.parse(value);
  };
}

let simulate;

export default {
  variables: ['x', 'v'],
  primitives: { '+': (a, b) => a + b, '-': (a, b) => a - b, '*': (a, b) => a * b, abs: (a) => Math.abs(a) },
  async score(program) {
    // Started by the first call, since threads that never score import this module too.
    simulate ??= startSimulator();
    return simulate(program.expression);
  },
  concurrency: 8,
  cache: true,
  maxSize: 21,
};
