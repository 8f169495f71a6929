const LONGEST_LABEL = 56;

const isTooLong = (name: string): boolean => [...name].length > LONGEST_LABEL;

/** A sweep's variants differ in their values, so their options' names can go. */
const valuesOnly = (name: string): string => name.replace(/(?<=[[,])[\w.]+=/g, '');

function cutInMiddle(name: string): string {
  if (!isTooLong(name)) return name;
  const characters = [...name];
  const half = LONGEST_LABEL / 2;
  return `${characters.slice(0, half - 1).join('')}…${characters.slice(-half).join('')}`;
}

/** Names cut to a length that a legend can hold, and numbered where that makes them alike. */
export function labelsFor(names: string[]): string[] {
  const lines = names.map((name) => name.replace(/[\s\p{Cc}]+/gu, ' '));
  // All variants lose their options' names or none does, so that they can be compared.
  const isCrowded = lines.some((line) => isTooLong(line) && valuesOnly(line) !== line);
  const labels = (isCrowded ? lines.map(valuesOnly) : lines).map(cutInMiddle);
  return labels.map((label, index) =>
    labels.indexOf(label) === labels.lastIndexOf(label) ? label : `${label} (${index + 1})`,
  );
}
