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

export function button(
  label: string,
  onPress: () => void,
  properties: Partial<HTMLButtonElement> = {},
): HTMLButtonElement {
  const created = element('button', { type: 'button', ...properties }, label);
  created.addEventListener('click', onPress);
  return created;
}

/** Gives the style sheet a line's colour, from which it picks `--colour` to suit the page. */
export function setColour(target: HTMLElement | SVGElement, colour: string): void {
  target.style.setProperty('--on-light', colour);
  target.style.setProperty('--on-dark', onDark(colour));
}
