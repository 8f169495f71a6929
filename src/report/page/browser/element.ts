import { onDark } from '../../charts/style.js';

/** An element with these properties and children. Strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

/** A paragraph of small print. */
export function note(text: string): HTMLElement {
  return element('p', { className: 'note' }, text);
}

export function button(
  label: string,
  onPress: () => void,
  properties: Partial<HTMLButtonElement> = {},
): HTMLButtonElement {
  const created = element('button', { type: 'button', ...properties }, label);
  created.addEventListener('click', onPress);
  return created;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Tab passes the group's buttons and links in one step, and the arrow keys move among them. */
export function oneTabStop(group: HTMLElement): HTMLElement {
  const controls = (): HTMLElement[] => [...group.querySelectorAll<HTMLElement>('a, button')];
  const stopAt = (stop: unknown): void => {
    for (const control of controls()) control.tabIndex = control === stop ? 0 : -1;
  };
  stopAt(controls()[0]);
  group.addEventListener('focusin', ({ target }) => stopAt(target));
  group.addEventListener('keydown', (event) => {
    if (!STEPS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    const shown = controls().filter((control) => control.offsetParent);
    shown.at((shown.indexOf(event.target as HTMLElement) + STEPS[event.key]) % shown.length)?.focus();
  });
  return group;
}

/** Gives the style sheet a line's colour, to suit a light page and a dark one. */
export function setColour(target: HTMLElement | SVGElement, colour: string): void {
  target.style.setProperty('--colour', `light-dark(${colour}, ${onDark(colour)})`);
}

const CONFIRMATION_MS = 2000;

/** Copies an element's text. Where the browser forbids that, the text is left selected for the reader to copy. */
export function copyButton(source: HTMLElement, what: string): HTMLButtonElement {
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(source.textContent ?? '');
      control.textContent = 'Copied';
    } catch {
      getSelection()?.selectAllChildren(source);
      control.textContent = 'Selected';
    }
    setTimeout(() => control.replaceChildren('Copy'), CONFIRMATION_MS);
  };
  const control = button('Copy', copy, { className: 'small', ariaLabel: `Copy ${what}`, ariaLive: 'polite' });
  return control;
}

/** A command, and a button that copies it. */
export function commandBox(command: string): HTMLElement {
  const text = element('pre', {}, command);
  return element('div', { className: 'command' }, text, copyButton(text, 'the command'));
}

/** A command folded away under a title, with a word on where to run it. */
export function foldedCommand(title: string, where: string, command: string): HTMLElement {
  return element('details', {}, element('summary', {}, title), note(where), commandBox(command));
}

/** Long enough for the browser to have begun the download. */
const LINK_LIFE_MS = 60_000;

/** Hands the reader a file that was made in the page. */
export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
}
