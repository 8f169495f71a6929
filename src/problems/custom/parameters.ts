const COMMENTS_AND_STRINGS = /\/\*.*?\*\/|\/\/[^\n]*|(["'`])(?:\\.|(?!\1)[^\\])*\1/gs;

/** A function's parameter list, without whatever is nested in it. */
function outerParameters(source: string): string {
  const open = source.search(/\(|=>/);
  if (source[open] !== '(') return source.slice(0, open);
  let parameters = '';
  for (let index = open + 1, depth = 1; depth > 0 && index < source.length; index++) {
    const character = source[index];
    if (')]}'.includes(character)) depth--;
    else if (depth === 1) parameters += character;
    if ('([{'.includes(character)) depth++;
  }
  return parameters;
}

/** Why a function's `length` may not be its count of operands, if it may not. */
export function whyArityIsUnknown(run: (...operands: never[]) => unknown): string | undefined {
  // Named parameters are the operands, whatever follows them.
  if (run.length > 0) return undefined;
  const source = Function.prototype.toString.call(run).replace(COMMENTS_AND_STRINGS, '');
  const parameters = outerParameters(source);
  if (parameters.includes('...')) return 'has rest parameters';
  if (parameters.trim() !== '') return 'has default parameters';
  return /(?<![\w$.])arguments\b/.test(source) ? 'reads arguments' : undefined;
}
