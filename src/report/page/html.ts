/** Markup that is safe to put in a page as it is. */
export class Html {
  constructor(readonly markup: string) {}
}

type Content = Html | string | number | Content[];

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join('');
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template in which whatever is filled in stays text, unless it is itself from this template. */
export function html(strings: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(String.raw({ raw: strings }, ...contents.map(markupOf)));
}

/** JSON for a script element, which no string in it can close. */
export function jsonForScript(value: unknown): Html {
  return new Html(JSON.stringify(value).replaceAll('<', '\\u003c'));
}

export function paragraphs(texts: string[]): Html[] {
  return texts.map((text) => html`<p>${text}</p>`);
}

export function notes(texts: string[]): Html[] {
  return texts.map((text) => html`<p class="note">${text}</p>`);
}
