import { readFile } from 'node:fs/promises';
import loadWabt from 'wabt';

/** The forms in brackets that follow `start`, up to the bracket that closes them all, and the position after that. */
function formsFrom(text, start) {
  const forms = [];
  let end = start;
  for (let depth = 0; depth >= 0 && end < text.length; end++) {
    if (text[end] === '(') depth++;
    if (text[end] !== ')' || --depth !== 0) continue;
    forms.push(text.slice(start, end + 1));
    start = end + 1;
  }
  return { forms, end };
}

/** Replaces each form that `opening` begins with what `write` makes of the forms inside it, and of the match's groups. */
function expand(text, opening, write) {
  const match = opening.exec(text);
  if (!match) return text;
  const { forms, end } = formsFrom(text, match.index + match[0].length);
  return (
    text.slice(0, match.index) + write(forms, ...match.slice(1)) + expand(text.slice(end), opening, write)
  );
}

/**
 * Writes out each `(unrolled N form…)`: every form N times before the next, so that the processor has N
 * independent steps at hand. `#` stands for the copy's number, and `offset=#` for as many vectors.
 */
function unroll(text) {
  const copiesOf = (form, length) =>
    Array.from({ length }, (_, copy) =>
      form.replaceAll('offset=#', `offset=${16 * copy}`).replaceAll('#', copy),
    );
  return expand(text, /\(unrolled (\d+)/, (forms, count) =>
    forms.flatMap((form) => copiesOf(form, count)).join(''),
  );
}

/**
 * Writes out `(horner $sum $x c…)`, which sets $sum to the polynomial in $x with these coefficients, the highest
 * first, and `(both c)`, which is the vector of two doubles c.
 */
function withConstants(text) {
  const horner = (_, sum, x, coefficients) => {
    const [highest, ...others] = coefficients.split(/\s+/);
    const step = (c) =>
      `(local.set ${sum} (f64x2.add (f64x2.mul (local.get ${sum}) (local.get ${x})) (both ${c})))`;
    return `(local.set ${sum} (both ${highest}))${others.map(step).join('')}`;
  };
  return text
    .replace(/\(horner (\S+) (\S+)\s+([^)]+)\)/g, horner)
    .replace(/\(both ([^)]+)\)/g, '(v128.const f64x2 $1 $1)');
}

/**
 * Writes out each `(rowwise "name" N param… form…)`: a routine that fills the column $to with the last form's
 * value, N vectors at a time, and returns $to. The forms find two rows of the column $a in $x, of the column $b in
 * $y, and what $to held before in $z. Only a routine that reads $y takes $b. Other locals need no declaration.
 */
function withLoops(text) {
  return expand(text, /\(rowwise ("\w+")(?: (\d+))?/, (all, name, copies = 1) => {
    const params = all.filter((form) => form.includes('(param ')).join('');
    const forms = all.filter((form) => !form.includes('(param '));
    const read = new Set(forms.join('').match(/(?<=local\.get )\$\w+/g));
    const locals = [...read].filter((local) => !params.includes(`${local} `));
    const sources = Object.entries({ $x: '$a', $y: '$b', $z: '$to' }).filter(([local]) => read.has(local));
    const body = [
      ...sources.map(([local, column]) => `(local.set ${local} (v128.load offset=# (local.get ${column})))`),
      ...forms.slice(0, -1),
      `(v128.store offset=# (local.get $to) ${forms.at(-1)})`,
    ].join('');
    const columns = read.has('$y') ? ['$to', '$a', '$b'] : ['$to', '$a'];
    const advance = (column) =>
      `(local.set ${column} (i32.add (local.get ${column}) (i32.const ${16 * copies})))`;
    return `(func (export ${name})
      ${columns.map((column) => `(param ${column} i32)`).join('')} ${params} (result i32)
      (local $end i32) (local $first i32)
      (unrolled ${copies} ${locals.map((local) => `(local ${local}# v128)`).join('')})
      (local.set $end (i32.add (local.tee $first (local.get $to)) (i32.shl (global.get $rows) (i32.const 3))))
      (loop $next
        (unrolled ${copies} ${body.replace(/\$\w+/g, (each) => (locals.includes(each) ? `${each}#` : each))})
        ${columns.map(advance).join('')}
        (br_if $next (i32.lt_u (local.get $to) (local.get $end))))
      (local.get $first))`;
  });
}

/** Compiles a WebAssembly text file into an ES module whose default export is its bytes. */
export async function watToModule(path) {
  const wabt = await loadWabt();
  const text = (await readFile(path, 'utf8')).replace(/;;.*/g, '');
  const parsed = wabt.parseWat(path, unroll(withLoops(unroll(withConstants(text)))), { simd: true });
  parsed.validate();
  return `export default new Uint8Array([${parsed.toBinary({}).buffer.join(',')}]);`;
}
