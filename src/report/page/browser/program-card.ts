import type { ProgramNode, ProgramView } from '../../../problems/problem.js';
import type { ProgramCard } from '../page-data.js';
import { element } from './element.js';

/** Nested lists, which the style sheet draws as a tree and a screen reader can walk. */
function branches(nodes: ProgramNode[]): HTMLElement {
  const items = nodes.map(({ label, children }) =>
    children.length === 0
      ? element('li', {}, element('span', { className: 'leaf' }, label))
      : element('li', {}, element('span', {}, label), branches(children)),
  );
  return element('ul', {}, ...items);
}

function program({ text, tree, forms }: ProgramView): HTMLElement[] {
  const terms = forms.flatMap(({ label, lines }) => [
    element('dt', {}, label),
    element('dd', {}, lines.join('\n')),
  ]);
  return [
    element('p', { className: 'expression' }, text),
    element('div', { className: 'tree' }, branches([tree])),
    element('dl', {}, ...terms),
  ];
}

/** Safe to paste into a POSIX shell, whatever the algorithm's name in it. */
function quoted(word: string): string {
  return /^[\w./:=@,+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function programCard(
  { name, colour, facts, view, runId }: ProgramCard,
  replayable: boolean,
): HTMLElement {
  const card = element(
    'article',
    { className: 'card' },
    element('h3', {}, name),
    ...facts.map((fact) => element('p', { className: 'fact' }, fact)),
    ...(view ? program(view) : []),
    ...(runId && replayable
      ? [
          element(
            'details',
            {},
            element('summary', {}, 'Repeat this run'),
            element('pre', {}, `countdown-gp replay . ${quoted(runId)}`),
          ),
        ]
      : []),
  );
  card.style.setProperty('--colour', colour);
  return card;
}
