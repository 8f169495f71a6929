// What `^` costs the default proof: its time and its reach, with the default operators and with all but `^`.
import { DEFAULT_OPERATORS, type OperatorName } from '../src/problems/regression/formula/operators.js';
import { proveFormulas } from '../src/problems/regression/proof.js';
import { DEFAULT_MAX_SIZE } from '../src/problems/regression/setup.js';
import { figure, printRow } from './measure.js';
import { madeData } from './regression/made-data.js';
import { cpuSeconds } from './regression/search.js';

const TABLES = [
  { rows: 20, columns: 1 },
  { rows: 100, columns: 2 },
  { rows: 300, columns: 4 },
  { rows: 800, columns: 8 },
];

printRow('rows × inputs', 'seconds without ^', 'with ^', 'operations without', 'with');
for (const { rows, columns } of TABLES) {
  const train = madeData(rows, 'proof', (random) =>
    Array.from({ length: columns + 1 }, () => 0.5 + 4 * random.fraction()),
  );
  const proofWith = (operators: OperatorName[]) => {
    const started = cpuSeconds();
    const setup = { train, test: null, operators, constants: 'fit', maxSize: DEFAULT_MAX_SIZE } as const;
    const { provenUpTo } = proveFormulas(setup, undefined);
    return { seconds: figure(cpuSeconds() - started), reach: String(provenUpTo) };
  };
  const without = proofWith(DEFAULT_OPERATORS.filter((name) => name !== '^'));
  const all = proofWith(DEFAULT_OPERATORS);
  printRow(`${rows} × ${columns}`, without.seconds, all.seconds, without.reach, all.reach);
}
