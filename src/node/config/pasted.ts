const FENCE = /^(?:```|~~~)/;
/** A text in quotes, or no-break spaces that do not stand inside a phrase. */
const QUOTED_OR_LAYOUT =
  /"[^"\n]*"|'[^'\n]*'|(?<![\p{L}\p{N}])[\u00a0\u202f]|[\u00a0\u202f](?![\p{L}\p{N}])/gu;

/** Undoes what copying from a web page or a chat adds to a config. Every line keeps its number. */
export function unpasted(text: string): string {
  const unfenced = FENCE.test(text.trimStart()) ? text.replace(/^[ \t]*(?:```|~~~).*/gm, '') : text;
  if (!/[\u00a0\u202f]/.test(unfenced)) return unfenced;
  return unfenced.replace(QUOTED_OR_LAYOUT, (match) => (match.length === 1 ? ' ' : match));
}
