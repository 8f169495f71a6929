// Runs the built command line once for each message. Only its entry is loaded anew, which saves most of a start.
import { Readable, Writable } from 'node:stream';

const MAIN = new URL('../../dist/main.js', import.meta.url);
const STREAMS = ['stdout', 'stderr'];
let result;
let commands = 0;

const replaceStream = (name, value) => Object.defineProperty(process, name, { value, configurable: true });

for (const name of STREAMS) {
  const write = (chunk, _encoding, done) => {
    // A process that has exited prints nothing more.
    if (result.status === undefined) result[name] += chunk;
    done();
  };
  replaceStream(name, new Writable({ write }).setMaxListeners(0));
}

function exit(status) {
  result.status ??= status ?? 0;
}

// It must not outlive the tests, whatever a command left running.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));

process.on('message', async ({ args, cwd, input }) => {
  result = { stdout: '', stderr: '' };
  process.chdir(cwd);
  Object.assign(process, { argv: [...process.argv.slice(0, 2), ...args], exit, exitCode: undefined });
  replaceStream('stdin', Readable.from([Buffer.from(input)], { objectMode: false }));
  // The command is over when nothing is left to do.
  process.channel.unref();
  process.once('beforeExit', () => {
    process.channel.ref();
    // Undo what a command sets up for the life of its process.
    delete process.stdout.write;
    for (const name of STREAMS) process[name].removeAllListeners('error');
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGXFSZ']) process.removeAllListeners(signal);
    process.send(result);
  });
  await import(`${MAIN}?${commands++}`);
});
