import { readFile } from 'node:fs/promises';
import loadWabt from 'wabt';

/**
 * Writes out each `(unrolled N form…)`: every form N times before the next, so that the processor has N
 * independent steps at hand. `#` stands for the copy's number, and `offset=#` for as many vectors.
 */
function unroll(text) {
  const opening = /\(unrolled (\d+)/.exec(text);
  if (!opening) return text;
  let written = text.slice(0, opening.index);
  let end = opening.index + opening[0].length;
  for (let depth = 0, start = end; depth >= 0 && end < text.length; end++) {
    if (text[end] === '(') depth++;
    if (text[end] !== ')' || --depth !== 0) continue;
    const form = text.slice(start, end + 1);
    for (let copy = 0; copy < Number(opening[1]); copy++)
      written += form.replaceAll('offset=#', `offset=${16 * copy}`).replaceAll('#', copy);
    start = end + 1;
  }
  return written + unroll(text.slice(end));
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
 * Writes out the frame of each `(rowwise "name" form…)`: a routine that stores the last form's value from $to up
 * to $end. The forms find two rows of the columns $a and $b in $x and $y, and what $to held before in $z.
 */
function withLoops(text) {
  const advance = (name) => `(local.tee ${name} (i32.add (local.get ${name}) (i32.const 16)))`;
  const routine = (_, name, forms) => `(func (export ${name})
    (param $to i32) (param $end i32) (param $a i32) (param $b i32)
    (local $x v128) (local $y v128) (local $z v128)
    (loop $next
      (local.set $x (v128.load (local.get $a)))
      (local.set $y (v128.load (local.get $b)))
      (local.set $z (v128.load (local.get $to)))
      (v128.store (local.get $to) (block (result v128) ${forms}))
      (drop ${advance('$a')}) (drop ${advance('$b')})
      (br_if $next (i32.lt_u ${advance('$to')} (local.get $end)))))`;
  // It ends at the first line that is indented no further than it is.
  return text.replace(/\(rowwise ("\w+")(.*(?:\n {4}.*)*)\)/g, routine);
}

/** Compiles a WebAssembly text file into an ES module whose default export is its bytes. */
export async function watToModule(path) {
  const wabt = await loadWabt();
  const text = (await readFile(path, 'utf8')).replace(/;;.*/g, '');
  const parsed = wabt.parseWat(path, unroll(withConstants(withLoops(text))), { simd: true });
  parsed.validate();
  return `export default new Uint8Array([${parsed.toBinary({}).buffer.join(',')}]);`;
}
