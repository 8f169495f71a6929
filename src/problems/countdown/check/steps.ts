import { Fault, isOperator, type Token } from './tokens.js';

/** `75 - 1 = 74`, either way round. A lone expression is one step that claims nothing. */
export interface Step {
  calculation: Token[];
  claims: Token[][];
}

function splitAt(tokens: Token[], kind: Token['kind']): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.kind === kind) parts.push([]);
    else parts[parts.length - 1].push(token);
  }
  return parts;
}

/** `4` is a result, `3/7` may be one, and `8/2` or `75 - 1` is not. */
function likenessToResult(side: Token[]): number {
  const bare = side.filter(({ kind }) => kind !== 'open' && kind !== 'close');
  const [first, sign, second, ...rest] = isOperator(bare[0], '-') ? bare.slice(1) : bare;
  if (sign === undefined) return 3;
  if (first.kind !== 'number' || !isOperator(sign, '/') || second?.kind !== 'number' || rest.length > 0)
    return 0;
  if (second.value.n <= 1n || !first.value.gcd(second.value).equals(1)) return 0;
  return sign.spaceBefore ? 1 : 2;
}

function toStep(tokens: Token[]): Step {
  const sides = splitAt(tokens, 'equals');
  if (sides.some((side) => side.length === 0)) throw new Fault('"=" needs a value on each side');
  const calculation = sides.reduce((best, side) =>
    likenessToResult(side) < likenessToResult(best) ? side : best,
  );
  return { calculation, claims: sides.filter((side) => side !== calculation) };
}

export function splitSteps(tokens: Token[]): Step[] {
  const parts = splitAt(tokens, 'separator').filter((part) => part.length > 0);
  if (parts.length === 0) throw new Fault('the answer is empty');
  // In `75, 1, -` the commas split RPN, not steps.
  if (parts.some(([first, next]) => first.kind === 'operator' && (!next || next.kind === 'equals'))) {
    return [toStep(parts.flat())];
  }
  const lines: Token[][] = [];
  for (const part of parts) {
    if (part[0].kind === 'equals' && lines.length > 0) lines[lines.length - 1].push(...part);
    else lines.push(part);
  }
  return lines.map(toStep);
}
