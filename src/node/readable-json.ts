/** Indented, but with a list of numbers or a short object, such as a puzzle, on one line. */
export function readableJson(value: unknown): string {
  const text = JSON.stringify(value, null, 2)
    .replace(/\[\n[\s\d,.-]+\]/g, (list) => list.replace(/\s/g, '').replaceAll(',', ', '))
    .replace(/\{\n[^{}]{0,110}\}/g, (object) => object.replace(/\n */g, ' '));
  return `${text}\n`;
}
