import { binary, type Formula } from './formula.js';
import { type Product, type Sum, sumOf, writeProduct, writeSum } from './normal-form.js';

/** Multiplying out can double the terms with every operator. */
const MAX_TERMS = 40;

/** The terms that are left once every product of sums is multiplied out, or null if they are too many. */
function termsOf(node: Formula): Product[] | null {
  if (node.kind !== 'binary' || node.operator === '/') return [...sumOf(node, false).values()];
  const [left, right] = [termsOf(node.left), termsOf(node.right)];
  if (!left || !right) return null;
  if (node.operator === '+') return [...left, ...right];
  if (node.operator === '-')
    return [...left, ...right.map((term) => ({ ...term, coefficient: -term.coefficient }))];
  if (left.length * right.length > MAX_TERMS) return null;
  return left.flatMap((a) =>
    right.flatMap((b) => [...sumOf(binary('*', writeProduct(a), writeProduct(b)), false).values()]),
  );
}

const collected = (terms: Formula[]): Sum =>
  sumOf(
    terms.reduce((sum, term) => binary('+', sum, term)),
    false,
  );

/** Takes out the factor that most terms share, again and again. */
function nested(terms: Product[], subtracts: boolean): Formula {
  // A term that is the factor alone stays outside, where it needs no 1.
  const holds = ({ factors }: Product, key: string): boolean =>
    (factors.get(key)?.power ?? 0) > (factors.size > 1 ? 0 : 1);
  const [shared] = terms
    .flatMap(({ factors }) => [...factors])
    .map(([key, { base }]) => ({ base, inside: terms.filter((term) => holds(term, key)) }))
    .sort((a, b) => b.inside.length - a.inside.length);
  if (!shared || shared.inside.length < 2)
    return writeSum(new Map(terms.map((term, index) => [`${index}`, term])), subtracts);
  const quotients = collected(shared.inside.map((term) => binary('/', writeProduct(term), shared.base)));
  const product = binary('*', nested([...quotients.values()], subtracts), shared.base);
  const outside = terms.filter((term) => !shared.inside.includes(term));
  return outside.length === 0
    ? product
    : writeSum(collected([product, nested(outside, subtracts)]), subtracts);
}

/** A polynomial in Horner's form, such as (x * x + x) * x + x, whatever it is a polynomial of. */
export function inHornerForm(formula: Formula, subtracts: boolean): Formula[] {
  const terms = termsOf(formula);
  return terms?.length ? [nested([...collected(terms.map(writeProduct)).values()], subtracts)] : [];
}
