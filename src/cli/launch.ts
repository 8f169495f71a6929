#!/usr/bin/env node
// Compiling the command line takes longer than a solve, so it starts from the bytecode that the build stored.
// V8 ignores bytecode of another version. This file is CommonJS, which spares Node its ES module loader.
import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';

const filename = `${__dirname}/commands.script`;

export const script: Script = new Script(readFileSync(filename, 'utf8'), {
  filename,
  cachedData: readFileSync(`${filename}.cache`),
});

script.runInThisContext()(require, filename, (name: string) => import(name));
