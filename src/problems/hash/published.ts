import type { Bits } from './steps.js';

/** Yardsticks for reports, from Hash Prospector (skeeto/hash-prospector), with their exact bias. No search sees them. */
export const PUBLISHED: Record<Bits, { label: string; function: string; bias: number }[]> = {
  16: [
    { label: 'hash16_xm2', function: 'xorr:8,mul:88b5,xorr:7,mul:db2d,xorr:9', bias: 8.590505133672 },
    { label: 'five-step record', function: 'xorr:8,mul:a3d3,xorr:7,mul:4b2d,xorr:9', bias: 7.252938393705 },
    {
      label: 'seven-step record',
      function: 'xorr:11,mul:b663,xorr:3,mul:897d,xorr:6,mul:ea57,xorr:8',
      bias: 4.369452228783,
    },
  ],
  32: [
    {
      label: 'MurmurHash3',
      function: 'xorr:16,mul:85ebca6b,xorr:13,mul:c2b2ae35,xorr:16',
      bias: 0.263985432818,
    },
    {
      label: 'lowbias32',
      function: 'xorr:16,mul:7feb352d,xorr:15,mul:846ca68b,xorr:16',
      bias: 0.173533559996,
    },
  ],
};
