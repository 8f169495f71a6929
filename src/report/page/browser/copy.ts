import { button, element } from './element.js';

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
  return element(
    'details',
    {},
    element('summary', {}, title),
    element('p', { className: 'note' }, where),
    commandBox(command),
  );
}
