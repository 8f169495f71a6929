/** From α to ω. LaTeX has no omicron, since it looks like an o. */
const GREEK =
  'alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi o pi rho varsigma sigma tau upsilon phi chi psi omega';

/** What pdfLaTeX would read as markup, print as another sign, or not know. */
const ESCAPES = new Map<string, string>([
  ...[...'#$%&_{}'].map((sign): [string, string] => [sign, `\\${sign}`]),
  // After a row's end, these would be read as its options.
  ...[...'[]*'].map((sign): [string, string] => [sign, `{${sign}}`]),
  ...[...'<>|'].map((sign): [string, string] => [sign, `$${sign}$`]),
  ...GREEK.split(' ').map((name, index): [string, string] => [
    String.fromCodePoint('α'.charCodeAt(0) + index),
    name === 'o' ? name : `$\\${name}$`,
  ]),
  ...Object.entries({
    '\\': '\\textbackslash{}',
    '^': '\\textasciicircum{}',
    '~': '\\textasciitilde{}',
    '"': '\\texttt{"}',
    '`': '\\textasciigrave{}',
    '–': '--',
    '−': '$-$',
    '²': '$^2$',
    '∞': '$\\infty$',
    '→': '$\\rightarrow$',
    '≤': '$\\leq$',
    '≥': '$\\geq$',
  }),
]);

/** A user's text for LaTeX's text mode. It must hold no control character. */
export function latexEscaped(text: string): string {
  return text.replace(/./gu, (sign, at, whole) =>
    sign === '-' && whole[at + 1] === '-' ? '-{}' : (ESCAPES.get(sign) ?? sign),
  );
}
