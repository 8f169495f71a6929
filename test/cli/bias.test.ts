import { expect, it } from 'vitest';
import { warmCli } from '../support/warm-cli.js';

const command = warmCli();

it('scores a 16-bit function exactly', async () => {
  const { bias, ...rest } = (
    await command('bias xorr:8,mul:88b5,xorr:7,mul:db2d,xorr:9 --bits 16 --json')
  ).json();
  expect(bias).toBeCloseTo(8.590505133672, 10);
  expect(rest).toEqual({
    exact: true,
    function: 'xorr:8,mul:88b5,xorr:7,mul:db2d,xorr:9',
    bits: 16,
    operations: 5,
  });
});

it('prints the noise floor beside a sampled bias', async () => {
  const { stdout } = await command(
    'bias xorr:16,mul:7feb352d,xorr:15,mul:846ca68b,xorr:16 --bits 32 --samples 65536',
  );
  expect(stdout).toMatch(/Bias [34]\.\d+ on 65,536 sampled inputs, where an ideal function shows 3\.91/);
});

it('emits source and nothing else', async () => {
  const { stdout } = await command('bias xorl:3,add:10 --emit js');
  expect(new Function(`${stdout}return hash(1);`)()).toBe(25);
});

it.each([
  ['bias mul:2', 'must be odd'],
  ['bias xorr:16,mul:7feb352d', 'add --bits 32'],
  ['bias not --samples 10', 'for 32 bits'],
])('refuses %s', async (args, message) => {
  expect(await command(args)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
