import { type Document, isAlias, isCollection, isNode, isPair } from 'yaml';
import { InputError } from '../../errors.js';
import { formatCount } from '../../format.js';

const MAX_ALIASES = 1000;
const MAX_COPIED_CHARACTERS = 4_000_000;

/** Refuses YAML aliases that would be too much to write out, before any of them is followed. */
export function checkAliases(document: Document, file: string): void {
  const lengthsByAnchor = new Map<string, number>();
  let aliases = 0;
  const copiedInto = (node: unknown): number => {
    if (isPair(node)) return copiedInto(node.key) + copiedInto(node.value);
    if (isAlias(node)) {
      aliases++;
      return lengthsByAnchor.get(node.source) ?? 0;
    }
    if (!isNode(node)) return 0;
    // An alias inside its own anchor has no end.
    if (node.anchor) lengthsByAnchor.set(node.anchor, Infinity);
    const items: unknown[] = isCollection(node) ? node.items : [];
    const copied = items.reduce<number>((sum, item) => sum + copiedInto(item), 0);
    const [start, end] = node.range ?? [0, 0];
    if (node.anchor) lengthsByAnchor.set(node.anchor, end - start + copied);
    return copied;
  };
  if (copiedInto(document.contents) > MAX_COPIED_CHARACTERS) {
    throw new InputError(
      `${file}: its aliases multiply past the limit of ${formatCount(MAX_COPIED_CHARACTERS)} characters.`,
    );
  }
  if (aliases > MAX_ALIASES)
    throw new InputError(`${file} has more than ${formatCount(MAX_ALIASES)} aliases.`);
}
