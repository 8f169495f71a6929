import { element } from '../../report/page/browser/element.js';
import type { Fault } from '../messages.js';
import type { Settings } from '../settings.js';

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** A value that is its own label, or labels by their values. */
type Choices = string | Record<string, string>;

/** The settings and the fields that show them. It sends `change` when the race is no longer the same. */
export class Form extends EventTarget {
  /** The user's own data, which the address never holds. */
  file: File | undefined;
  pasted: string = '';
  private readonly putAside = new Map<string, Settings>();

  constructor(public settings: Settings) {
    super();
  }

  /** With `reshapes`, the fields are drawn anew. Without, they stay, so that typing in one can go on. */
  set(changes: Settings, reshapes = true): void {
    this.settings = { ...this.settings, ...changes };
    for (const [name, value] of Object.entries(changes)) {
      const control = document.getElementById(name) as Control | null;
      if (control && control.value !== value) control.value = value;
    }
    if (reshapes) this.dispatchEvent(new Event('reshape'));
    this.dispatchEvent(new Event('change'));
  }

  /** Puts aside the settings that belong to one choice, and gives those last used with another, or else `fresh`. */
  exchange(from: string, to: string, fresh: Settings): Settings {
    const names = Object.keys(fresh);
    this.putAside.set(from, Object.fromEntries(names.map((name) => [name, this.settings[name] ?? ''])));
    return this.putAside.get(to) ?? fresh;
  }

  text(name: string, label: string, properties: Partial<HTMLInputElement> = {}): HTMLElement {
    const input = element('input', { type: 'text', autocomplete: 'off', spellcheck: false, ...properties });
    return this.bound(name, label, input);
  }

  lines(name: string, label: string, placeholder: string): HTMLElement {
    return this.bound(name, label, element('textarea', { rows: 2, spellcheck: false, placeholder }));
  }

  /** `onChoose` gives the other settings that follow from a choice. */
  select(
    name: string,
    label: string,
    choices: readonly Choices[],
    onChoose?: (value: string) => Settings | undefined,
  ): HTMLElement {
    const pairs = choices.flatMap((some) =>
      typeof some === 'string' ? [[some, some]] : Object.entries(some),
    );
    const current = this.settings[name] || pairs[0][0];
    // An address may name what no list has, and the field must show what the message is about.
    if (!pairs.some(([value]) => value === current)) pairs.push([current, current]);
    const options = pairs.map(([value, text]) => element('option', { value }, text));
    const select = element('select', { id: name }, ...options);
    select.value = current;
    select.addEventListener('change', () =>
      this.set({ ...onChoose?.(select.value), [name]: select.value }, false),
    );
    return labelled(label, select);
  }

  checkbox(id: string, label: string, checked: boolean, onToggle: (checked: boolean) => void): HTMLElement {
    const box = element('input', { type: 'checkbox', id, checked });
    box.addEventListener('change', () => onToggle(box.checked));
    return element('label', { className: 'check' }, box, label);
  }

  /** Boxes for a list that the settings hold with commas between. */
  checklist(name: string, legend: string, items: readonly string[]): HTMLElement {
    const chosen = (): string[] => (this.settings[name] ?? '').split(',');
    const toggle = (item: string, on: boolean): void => {
      const list = items.filter((each) => (each === item ? on : chosen().includes(each)));
      this.set({ [name]: list.join(',') }, false);
    };
    const boxes = items.map((item) =>
      this.checkbox(`${name}-${item}`, item, chosen().includes(item), (on) => toggle(item, on)),
    );
    return wide(element('fieldset', {}, element('legend', {}, legend), ...boxes, faultLine(name)));
  }

  private bound(name: string, label: string, control: Control): HTMLElement {
    Object.assign(control, { id: name, value: this.settings[name] ?? '' });
    control.addEventListener('input', () => this.set({ [name]: control.value }, false));
    return labelled(label, control);
  }
}

/** Where a message about that field goes. */
export function faultLine(name: string): HTMLElement {
  return element('p', { className: 'fault', id: `${name}-fault`, role: 'alert' });
}

export function labelled(label: string, control: Control): HTMLElement {
  control.setAttribute('aria-describedby', `${control.id}-fault`);
  const caption = element('label', { htmlFor: control.id }, label);
  return element('div', { className: 'field' }, caption, control, faultLine(control.id));
}

export function wide(field: HTMLElement): HTMLElement {
  field.classList.add('wide');
  return field;
}

export function fields(...children: HTMLElement[]): HTMLElement {
  return element('div', { className: 'fields' }, ...children);
}

export function folded(id: string, title: string, ...children: HTMLElement[]): HTMLElement {
  const summary = element('summary', { id: `${id}-title` }, title);
  return element('details', { id: `${id}-fold` }, summary, fields(...children));
}

/** Puts each message beside its field, in place of the earlier ones. */
export function showFaults(faults: Fault[]): void {
  for (const line of document.querySelectorAll('.fault')) line.textContent = '';
  for (const control of document.querySelectorAll('[aria-invalid]')) control.removeAttribute('aria-invalid');
  for (const { fields: names, message } of faults) {
    const name = names.find((each) => document.getElementById(`${each}-fault`));
    const line = document.getElementById(`${name}-fault`);
    if (!name || !line) continue;
    line.append(`${message} `);
    document.getElementById(name)?.setAttribute('aria-invalid', 'true');
    line.closest('details')?.setAttribute('open', '');
  }
}

/** Replaces a part of the page, and keeps its focus and its open folds. */
export function redraw(part: HTMLElement, children: HTMLElement[]): void {
  const focused = part.contains(document.activeElement) ? document.activeElement?.id : undefined;
  const open = Array.from(part.querySelectorAll('details[open]'), ({ id }) => id);
  part.replaceChildren(...children);
  for (const id of open) document.getElementById(id)?.setAttribute('open', '');
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
