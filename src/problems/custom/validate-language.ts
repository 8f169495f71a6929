import { MAX_PRIMITIVES } from '../../engine/genome.js';
import { Grammar } from '../../engine/primitive-set.js';
import { InputError } from '../../errors.js';
import { plural } from '../../format.js';
import { type Definition, declared, type Vocabulary, vocabularyOf } from './definition.js';

const COMMENTS_AND_STRINGS = /\/\*.*?\*\/|\/\/[^\n]*|(["'`])(?:\\.|(?!\1)[^\\])*\1/gs;
const MAX_ARITY = 8;

/** The caller says of which problem. */
export function refuse(fault: string): never {
  throw new InputError(`${fault}.`);
}

export function repeatedIn(names: readonly string[]): string | undefined {
  const seen = new Set<string>();
  return names.find((name) => seen.size === seen.add(name).size);
}

/** Why a function whose `length` is 0 may have operands all the same, if it may. */
function whyArityIsUnknown(run: (...operands: never[]) => unknown): string | undefined {
  const source = Function.prototype.toString.call(run).replace(COMMENTS_AND_STRINGS, '');
  const [, first = ')'] = /\(\s*(\S)/.exec(source) ?? [];
  if (first !== ')') return first === '.' ? 'has rest parameters' : 'has default parameters';
  return /(?<![\w$.])arguments\b/.test(source) ? 'reads arguments' : undefined;
}

function checkPrimitive(name: string, primitive: Definition['primitives'][string], typed: boolean): void {
  const { run, takes, returns, arity = takes?.length } = declared(primitive);
  const blame = (fault: string): never => refuse(`the primitive "${name}" ${fault}`);
  const count = arity ?? run.length;
  if (!typed && (takes || returns))
    blame('has types, so give the problem "returns": the type of a whole program');
  if (typed && (!returns || (!takes && count > 0)))
    blame(
      "needs types, since the problem has them: { takes: ['number'], returns: 'number', run: (a) => -a }",
    );
  if (takes && count !== takes.length) blame('has an arity that differs from its takes');
  if (count > MAX_ARITY) blame(`takes more than ${MAX_ARITY} operands`);
  // Built-ins such as Number.parseInt and Math.max count parameters that they can do without.
  if (run.length > count && !String(run).includes('[native code]'))
    blame(`takes ${plural(count, 'operand')}, but its function has ${run.length} parameters`);
  // Named parameters are the operands, whatever follows them.
  const reason = arity === undefined && count === 0 && whyArityIsUnknown(run);
  const remedy = typed ? 'give it "takes"' : 'name each parameter, or write { arity: 2, run: … }';
  if (reason) blame(`${reason}, so its arity is unknown: ${remedy}`);
}

/** Types are given everywhere or nowhere. */
function checkForm({ variables = [], returns, primitives, constant, constants }: Definition): void {
  const typed = returns !== undefined;
  for (const [name, primitive] of Object.entries(primitives)) checkPrimitive(name, primitive, typed);
  const typedNames = Array.isArray(variables) ? undefined : Object.keys(variables);
  if (!typed && constants)
    refuse('"constants" is for a problem with types: give constant, a function of a fraction');
  if (!typed && typedNames) refuse('variables have types, so give "returns": the type of a whole program');
  if (typed && constant)
    refuse('constants need types, since the problem has them: constants: { number: (fraction) => … }');
  if (typed && !typedNames && variables.length)
    refuse("variables need types, since the problem has them: { x: 'number' }");
  const numbered = typedNames?.find((name) => /^\d+$/.test(name));
  if (numbered)
    refuse(`the variable "${numbered}" needs a letter in its name, since an object reorders numbered keys`);
}

function checkNames({ entries }: Vocabulary): void {
  const names = entries.filter(({ kind }) => kind !== 'constant').map(({ name }) => name);
  const unfit = names.find((name) => !/^\S{1,100}$/.test(name));
  if (unfit !== undefined) refuse(`the name "${unfit}" must be 1 to 100 characters with no spaces`);
  const repeated = repeatedIn(names);
  if (repeated) refuse(`the name "${repeated}" is given twice among variables and primitives`);
  const limit = MAX_PRIMITIVES - Math.max(1, entries.length - names.length);
  if (names.length > limit)
    refuse(`it has ${names.length} variables and primitives, past the limit of ${limit}`);
  if (entries.every(({ arity }) => arity > 0))
    refuse('programs need leaves: give variables, constant, or a primitive with no parameters');
  if (entries.every(({ arity }) => arity === 0))
    refuse('no primitive takes an operand: name each parameter, as in (a, b) => a + b');
}

function checkTypes({ entries, returns, maxSize }: Vocabulary): void {
  const grammar = new Grammar(entries, returns);
  const made = new Set(entries.map((entry) => entry.returns));
  // A type that nothing returns is the cause; others may only depend on it.
  const absent = grammar.typeNames.find((name) => !made.has(name));
  if (absent) {
    const taker = entries.find(({ takes }) => takes.includes(absent));
    const need = taker ? `"${taker.name}" takes` : 'a program must return';
    refuse(`nothing makes the type "${absent}", which ${need} (the types made are: ${[...made].join(', ')})`);
  }
  const unmade = grammar.typeNames.filter((_, type) => grammar.leastSize(type) === Infinity);
  if (unmade.length > 0) {
    const cause =
      'every primitive that returns it needs one already: add a variable, constant or leaf of that type';
    refuse(`no program can make the type "${unmade.join('" or "')}", since ${cause}`);
  }
  const least = grammar.leastSize(grammar.root);
  if (least > maxSize)
    refuse(`the smallest program of type "${returns}" has ${least} nodes, past maxSize ${maxSize}`);
}

export function checkVocabulary(definition: Definition): void {
  checkForm(definition);
  checkNames(vocabularyOf(definition));
  checkTypes(vocabularyOf(definition));
}

/** A warning for each entry that no program can hold, which is often a mistyped type. */
export function unusableEntries({ entries, returns }: Vocabulary): string[] {
  const grammar = new Grammar(entries, returns);
  const reachable = grammar.reachableTypes();
  return entries
    .filter((_, gene) => !reachable.has(grammar.typeOf(gene)))
    .map(({ kind, name, returns: type }) => {
      const subject = kind === 'constant' ? 'a constant' : `the ${kind} "${name}"`;
      return `no program can use ${subject} of type "${type}", since nothing leads from that type to "${returns}"`;
    });
}
