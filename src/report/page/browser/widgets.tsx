import type { ButtonHTMLAttributes, CSSProperties, DetailsHTMLAttributes, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { onDark } from '../../charts/style.js';

type ButtonProps = { label: string } & ButtonHTMLAttributes<HTMLButtonElement>;

export function Button({ label, ...attributes }: ButtonProps): VNode {
  return (
    <button type="button" {...attributes}>
      {label}
    </button>
  );
}

const CONFIRMATION_MS = 2000;

/** Text, and a button that copies it. Where the browser forbids that, the text is left selected for the reader. */
export function Copyable(props: { text: string; what: string; isProgram?: boolean }): VNode {
  const { text, what, isProgram } = props;
  const box = useRef<HTMLDivElement>(null);
  const [label, setLabel] = useState('Copy');
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setLabel('Copied');
    } catch {
      getSelection()?.selectAllChildren(box.current?.firstChild as Node);
      setLabel('Selected');
    }
    setTimeout(() => setLabel('Copy'), CONFIRMATION_MS);
  };
  return (
    <div class="row copyable" ref={box}>
      {isProgram ? <p class="expression">{text}</p> : <pre>{text}</pre>}
      <Button label={label} onClick={copy} class="small" aria-label={`Copy ${what}`} aria-live="polite" />
    </div>
  );
}

export function Fold({ title, children, ...attributes }: DetailsHTMLAttributes<HTMLDetailsElement>): VNode {
  return (
    <details {...attributes}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

/** A command folded away under a title, with a word on where to run it. */
export function FoldedCommand(props: Record<'title' | 'where' | 'command', string>): VNode {
  return (
    <Fold title={props.title}>
      <p class="note">{props.where}</p>
      <Copyable text={props.command} what="the command" />
    </Fold>
  );
}

/** An element's width as it changes. It is 0 at first, and stays as it was while the element is not shown. */
export function useWidth(box: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = (): void => setWidth((last) => box.current?.clientWidth || last);
    const resizes = new ResizeObserver(measure);
    resizes.observe(box.current as Element);
    measure();
    return () => resizes.disconnect();
  }, []);
  return width;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Tab passes the group's buttons and links in one step, and the arrow keys move among them. */
export function oneTabStop(group: HTMLElement | null): void {
  const controls = (): HTMLElement[] => [...(group?.querySelectorAll<HTMLElement>('a, button') ?? [])];
  const stopAt = (stop: unknown): void => {
    for (const control of controls()) control.tabIndex = control === stop ? 0 : -1;
  };
  stopAt(controls()[0]);
  group?.addEventListener('focusin', ({ target }) => stopAt(target));
  group?.addEventListener('keydown', (event) => {
    if (!STEPS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    const shown = controls().filter((control) => control.offsetParent);
    shown.at((shown.indexOf(event.target as HTMLElement) + STEPS[event.key]) % shown.length)?.focus();
  });
}

/** Gives the style sheet a line's colour, to suit a light page and a dark one. */
export function coloured(colour: string): CSSProperties {
  return { '--colour': `light-dark(${colour}, ${onDark(colour)})` };
}

/** Long enough for the browser to have begun the download. */
const LINK_LIFE_MS = 60_000;

/** Hands the reader a file that was made in the page. */
export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
}
