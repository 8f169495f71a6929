import { postorder, type Tree } from '../../../engine/program-tree.js';
import { listText } from '../../../format.js';
import type { ProgramView } from '../../../problems/problem.js';
import type { ProgramCard } from '../page-data.js';
import { copyButton, element, setColour } from './element.js';

/** A larger tree is folded away, and is made only when it is opened. */
const MOST_NODES_SHOWN = 40;
/** Any smaller, and a tree's labels could not be read. */
const LEAST_ZOOM = 0.65;

/** Nested lists, which the style sheet draws as a tree and a screen reader can walk. */
function branches(nodes: Tree[]): HTMLElement {
  const items = nodes.map(({ label, children }) =>
    children.length === 0
      ? element('li', {}, element('span', { className: 'leaf' }, label))
      : element('li', {}, element('span', {}, label), branches(children)),
  );
  return element('ul', {}, ...items);
}

/** A tree that is wider than its card shrinks. If that is not enough it scrolls, and starts at its middle. */
function drawnTree(root: Tree): HTMLElement {
  const nodes = branches([root]);
  const tree = element('div', { className: 'tree' }, nodes);
  requestAnimationFrame(() => {
    // Borders do not shrink with the rest, so it takes a little more than the ratio.
    const zoom = (0.95 * tree.clientWidth) / tree.scrollWidth;
    if (tree.scrollWidth > tree.clientWidth) nodes.style.zoom = String(Math.max(zoom, LEAST_ZOOM));
    tree.scrollTo((tree.scrollWidth - tree.clientWidth) / 2, 0);
  });
  return tree;
}

function treeOrFold(root: Tree): HTMLElement {
  const size = postorder(root).length;
  if (size <= MOST_NODES_SHOWN) return drawnTree(root);
  const fold = element('details', {}, element('summary', {}, `The tree, of ${size} nodes`));
  fold.addEventListener('toggle', () => fold.append(drawnTree(root)), { once: true });
  return fold;
}

export function formList(forms: ProgramView['forms']): HTMLElement {
  const terms = forms.flatMap(({ label, lines }) => [
    element('dt', { className: 'note' }, label),
    element('dd', {}, lines.join('\n')),
  ]);
  return element('dl', {}, ...terms);
}

/** Longer forms are folded away. None is ever cut off. */
const MOST_CHARACTERS_SHOWN = 600;

function formsOrFold(forms: ProgramView['forms']): HTMLElement {
  const list = formList(forms);
  if (forms.flatMap(({ lines }) => lines).join().length <= MOST_CHARACTERS_SHOWN) return list;
  return element('details', {}, element('summary', {}, listText(forms.map(({ label }) => label))), list);
}

function program({ text, tree, forms }: ProgramView): HTMLElement[] {
  const expression = element('p', { className: 'expression' }, text);
  return [
    element('div', { className: 'formula' }, expression, copyButton(expression, 'the program')),
    element('div', { className: 'forms' }, treeOrFold(tree), formsOrFold(forms)),
  ];
}

/** A program as text, as a tree and in its other forms. `extras` go at its foot. */
export function programCard(
  { name, badge, colour, facts, view }: ProgramCard,
  ...extras: Node[]
): HTMLElement {
  const card = element(
    'article',
    { className: 'card' },
    element('h3', {}, name, ...(badge ? [' ', element('span', { className: 'badge' }, badge)] : [])),
    ...facts.map((fact) => element('p', { className: 'fact' }, fact)),
    ...(view ? program(view) : []),
    ...extras,
  );
  setColour(card, colour);
  return card;
}
