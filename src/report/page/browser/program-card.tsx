import type { RenderableProps, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { postorder, type Tree } from '../../../engine/program-tree.js';
import { listText } from '../../../format.js';
import type { ProgramView } from '../../../problems/problem.js';
import type { ProgramCard } from '../page-data.js';
import { Copyable, coloured, Fold, useWidth } from './widgets.js';

/** A larger tree, and longer forms, are folded away. None is ever cut off. */
const MOST_NODES_SHOWN = 40;
const MOST_CHARACTERS_SHOWN = 600;
/** Any smaller, and a tree's labels could not be read. */
const LEAST_ZOOM = 0.65;

/** Nested lists, which the style sheet draws as a tree and a screen reader can walk. */
function branch({ label, children }: Tree): VNode {
  return (
    <li>
      <span>{label}</span>
      {children.length > 0 && <ul>{children.map(branch)}</ul>}
    </li>
  );
}

/** A tree that is wider than its card shrinks. If that is not enough it scrolls, and starts at its middle. */
function DrawnTree({ root }: { root: Tree }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const width = useWidth(box);
  useLayoutEffect(() => {
    if (width === 0) return;
    const tree = box.current as HTMLElement;
    tree.style.removeProperty('--zoom');
    // Borders do not shrink with the rest, so it takes a little more than the ratio.
    const zoom = Math.max((0.95 * tree.clientWidth) / tree.scrollWidth, LEAST_ZOOM);
    if (tree.scrollWidth > tree.clientWidth) tree.style.setProperty('--zoom', String(zoom));
    tree.scrollTo((tree.scrollWidth - tree.clientWidth) / 2, 0);
  }, [width]);
  return (
    <div class="tree" ref={box}>
      <ul>{branch(root)}</ul>
    </div>
  );
}

function formList(forms: ProgramView['forms']): VNode {
  return (
    <dl>{forms.map(({ label, lines }) => [<dt class="note">{label}</dt>, <dd>{lines.join('\n')}</dd>])}</dl>
  );
}

function Program({ text, tree, forms, isCompact }: ProgramView & { isCompact?: boolean }): VNode {
  const size = postorder(tree).length;
  const drawn = <DrawnTree root={tree} key={text} />;
  // A large tree is made only when it is opened. Its fold then stays, though a small tree take its place.
  const [isOpen, setOpen] = useState(false);
  const follow = (event: ToggleEvent): void => setOpen(event.newState === 'open');
  const wanted = forms.filter(({ label }) => !isCompact || label === 'RPN');
  const shown = wanted.flatMap(({ lines }) => lines).join().length <= MOST_CHARACTERS_SHOWN ? wanted : [];
  const folded = forms.filter((form) => !shown.includes(form));
  return (
    <div class="row forms">
      <Copyable text={text} what="the program" isProgram />
      {size <= MOST_NODES_SHOWN && !isOpen ? (
        drawn
      ) : (
        <Fold title={`The tree, of ${size} nodes`} onToggle={follow}>
          {isOpen && drawn}
        </Fold>
      )}
      {formList(shown)}
      {folded.length > 0 && (
        <Fold title={listText(folded.map(({ label }) => label))}>{formList(folded)}</Fold>
      )}
    </div>
  );
}

/** A program as text, as a tree and in its other forms, of which a compact card shows only the RPN. */
export function Card(props: RenderableProps<ProgramCard & { isCompact?: boolean }>): VNode {
  const { name, badge, colour, facts, view, isCompact, children } = props;
  return (
    <article class="card" style={coloured(colour)}>
      <h3>
        {name} {badge && <span class="pill badge">{badge}</span>}
      </h3>
      {facts.map((fact) => (
        <p class="note fact">{fact}</p>
      ))}
      {view && <Program {...view} isCompact={isCompact} />}
      {children}
    </article>
  );
}
