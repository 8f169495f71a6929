import { range, sum } from 'd3-array';
import { bitCount, packBits } from '../../engine/bits.js';
import { withPlace } from '../../errors.js';
import { DirectTable, MAX_DIRECT_INPUTS } from '../../exact/direct-table.js';
import { Enumerator } from '../../exact/enumerator.js';
import type { Language, Operator, Target } from '../../exact/language.js';
import { type Counts, expressionsAfter, type Group, totalOf } from '../../exact/levels.js';
import { prove } from '../../exact/prove.js';
import { checkReach, type ExactSetting, maxOperationsOf } from '../../exact/reach.js';
import { CountingTable, type Density, type Space } from '../../exact/space.js';
import { HashTable } from '../../exact/table.js';
import { type GroundTruth, withoutProof, withProof } from '../problem.js';
import { type BooleanFunction, type BooleanInstance, type BooleanSettings, functionOf } from './functions.js';
import { applyGate, arityOf, type BooleanAnswer, GATES, type Gate, toAnswer } from './gates.js';
import { obstacleTo } from './reach.js';

const TYPE = 'bit';

function applyOf(gate: Gate, rows: number): Operator<Int32Array>['apply'] {
  const everyRow = rows < 32 ? 2 ** rows - 1 : -1;
  const last = gate.arity - 1;
  return (cells, result, operands, from, to) => {
    const first = operands[0] + from;
    const middle = operands[last >> 1] + from;
    applyGate(gate, cells, result + from, to - from, first, middle, operands[last] + from);
    cells[result] &= everyRow;
    return true;
  };
}

export function languageOf(wanted: BooleanFunction): Language<Int32Array> {
  const rows = 2 ** wanted.inputs;
  return {
    leaves: Array.from({ length: wanted.inputs }, (_, input) => ({
      name: `x${input}`,
      gives: TYPE,
      outputs: packBits(rows, (row) => ((row >> input) & 1) === 1),
    })),
    operators: wanted.gates.map((name) => ({
      name,
      takes: new Array(arityOf(name)).fill(TYPE),
      gives: TYPE,
      commutes: arityOf(name) === 2,
      apply: applyOf(GATES[name], rows),
    })),
    returns: TYPE,
    // No proof gets near the size that a search allows.
    maxSize: Infinity,
    cellCost: 6,
  };
}

export function wrongRows(bits: Int32Array): Target<Int32Array> {
  return {
    bits,
    error(cells, at, count) {
      let wrong = 0;
      for (let word = 0; word < count; word++) wrong += bitCount(cells[at + word] ^ bits[word]);
      return wrong;
    },
  };
}

/** Functions of the same inputs and gates share a table. Of those that grow large, only the latest is kept. */
const enumerators = new Map<string, Enumerator<Int32Array>>();

function shapeOf({ inputs, gates }: BooleanFunction): string {
  return `${inputs} ${gates}`;
}

function enumeratorFor(wanted: BooleanFunction): Enumerator<Int32Array> {
  const known = enumerators.get(shapeOf(wanted));
  if (known) return known;
  const language = languageOf(wanted);
  const isSmall = wanted.inputs <= MAX_DIRECT_INPUTS;
  for (const [shape, { table }] of enumerators)
    if (!isSmall && !table.hasRoomForAll) enumerators.delete(shape);
  // With `if`, trying every three functions to find that they make no more would take hours.
  const canMake = (table: number): boolean => !obstacleTo({ ...wanted, outputs: Int32Array.of(table) });
  const enumerator = new Enumerator(isSmall ? new DirectTable(language, canMake) : new HashTable(language));
  enumerators.set(shapeOf(wanted), enumerator);
  return enumerator;
}

/** Refuses a `maxOperations` that some function is too large for. */
export function checkExact(settings: BooleanSettings, instances: BooleanInstance[]): void {
  const maxOperations = maxOperationsOf(settings.exact);
  if (maxOperations === undefined) return;
  const checked = new Set<string>();
  // The widest has the least reach, as a rule, so the message names a length that suits them all.
  for (const instance of instances.toSorted((a, b) => b.inputs - a.inputs)) {
    if (instance.inputs <= MAX_DIRECT_INPUTS) return;
    const wanted = functionOf(settings, instance);
    if (checked.has(shapeOf(wanted))) continue;
    checked.add(shapeOf(wanted));
    withPlace(`problem.exact.maxOperations, for ${instance.id}`, () =>
      checkReach(new Enumerator(new HashTable(languageOf(wanted))), maxOperations),
    );
  }
}

export function proveFunction(wanted: BooleanFunction, exact: ExactSetting): GroundTruth<BooleanAnswer> {
  const unproven = withoutProof(obstacleTo(wanted) === undefined ? 0 : null);
  if (exact === false) return unproven;
  const proof = prove(enumeratorFor(wanted), {
    targets: [wrongRows(wanted.outputs)],
    maxOperations: maxOperationsOf(exact),
  });
  return withProof(unproven, proof, ({ tokens, error }) => toAnswer(tokens, error));
}

/** Every tree of gates is legal, and a direct table can count the shortest, so this reaches any length. */
function directDensity(wanted: BooleanFunction, goal: number, upTo: number): Density {
  const { table, levels, language } = enumeratorFor(wanted);
  const { start, end } = levels[upTo].get(TYPE) as Group;
  const closest = range(start, end).filter(
    (entry) => bitCount(table.cells[entry] ^ wanted.outputs[0]) <= goal,
  );
  const ordered = {
    ...language,
    operators: language.operators.map((each) => ({ ...each, commutes: false })),
  };
  const trees: Counts[] = [];
  while (trees.length <= upTo) trees.push(expressionsAfter(ordered, trees));
  const solutions = sum(closest, (entry) => (table as DirectTable).treesOf(entry, levels));
  return { solutions, programs: sum(trees, totalOf), upTo };
}

export function functionSpace(
  wanted: BooleanFunction,
  exact: ExactSetting,
): Space<BooleanAnswer, Int32Array> {
  return {
    table: new CountingTable(languageOf(wanted)),
    target: wrongRows(wanted.outputs),
    enough: 0,
    maxOperations: maxOperationsOf(exact),
    describe: toAnswer,
    ...(wanted.inputs <= MAX_DIRECT_INPUTS && { density: (goal, upTo) => directDensity(wanted, goal, upTo) }),
  };
}
