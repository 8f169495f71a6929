import type { Cells, Language, Target } from '../../src/exact/language.js';

interface PlainProgram<Outputs extends Cells> {
  type: string;
  outputs: Outputs;
  tokens: string[];
}

/**
 * The reference that the enumerator is tested against. It yields the programs of 0, 1, 2, … operations that
 * give outputs which no earlier program gave with as few nodes.
 */
function* plainLevels<Outputs extends Cells>(
  language: Language<Outputs>,
): Generator<PlainProgram<Outputs>[]> {
  type Program = PlainProgram<Outputs>;
  const { leaves, operators, maxSize } = language;
  const width = leaves[0].outputs.length;
  const fewestNodes = new Map<string, number>();
  const levels: Program[][] = [];

  function isNew({ type, outputs, tokens }: Program): boolean {
    const key = `${type} ${new Int32Array(outputs.buffer)}`;
    if (tokens.length >= (fewestNodes.get(key) ?? Infinity) || tokens.length > maxSize) return false;
    fewestNodes.set(key, tokens.length);
    return true;
  }

  /** Every list of programs with these types that have this many operations between them. */
  function* operandsOf([type, ...others]: readonly string[], operations: number): Generator<Program[]> {
    if (type === undefined && operations === 0) yield [];
    for (let share = 0; type !== undefined && share <= operations; share++) {
      for (const rest of operandsOf(others, operations - share))
        for (const first of levels[share]) if (first.type === type) yield [first, ...rest];
    }
  }

  let level = leaves
    .map(({ name, gives, outputs }) => ({ type: gives, outputs, tokens: [name] }))
    .filter(isNew);
  for (;;) {
    yield level;
    levels.push(level);
    level = [];
    for (const operator of operators) {
      const Outputs = leaves[0].outputs.constructor as new (length: number) => Outputs;
      const cells = new Outputs((operator.takes.length + 1) * width);
      const places = Int32Array.from(operator.takes, (_, index) => (index + 1) * width);
      for (const operands of operandsOf(operator.takes, levels.length - 1)) {
        for (const [index, { outputs }] of operands.entries()) cells.set(outputs, places[index]);
        if (!operator.apply(cells, 0, places, 0, width)) continue;
        const tokens = [...operands.flatMap((operand) => operand.tokens), operator.name];
        const program = { type: operator.gives, outputs: cells.slice(0, width) as Outputs, tokens };
        if (isNew(program)) level.push(program);
      }
    }
  }
}

/** The least error at each length where it falls. */
export function plainFront<Outputs extends Cells>(
  language: Language<Outputs>,
  target: Target<Outputs>,
  maxOperations: number,
): { operations: number; error: number }[] {
  const front: { operations: number; error: number }[] = [];
  const levels = plainLevels(language);
  for (let operations = 0, least = Infinity; operations <= maxOperations; operations++) {
    const before = least;
    for (const { type, outputs } of levels.next().value) {
      const error = target.error(outputs, 0, outputs.length);
      if (type === language.returns && error < least) least = error;
    }
    if (least < before) front.push({ operations, error: least });
  }
  return front;
}
