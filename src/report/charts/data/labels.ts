const LONGEST_LABEL = 48;

function shortened(name: string): string {
  const oneLine = name.replace(/[\s\p{Cc}]+/gu, ' ');
  if ([...oneLine].length <= LONGEST_LABEL) return oneLine;
  // A sweep's variants differ in their values, so the options' names go first.
  const characters = [...oneLine.replace(/(?<=[[,])[\w.]+=/g, '')];
  if (characters.length <= LONGEST_LABEL) return characters.join('');
  const half = LONGEST_LABEL / 2;
  return `${characters.slice(0, half - 1).join('')}…${characters.slice(-half).join('')}`;
}

/** Names cut to a length that a legend can hold, and numbered where that makes them alike. */
export function labelsFor(names: string[]): string[] {
  const labels = names.map(shortened);
  return labels.map((label, index) =>
    labels.indexOf(label) === labels.lastIndexOf(label) ? label : `${label} (${index + 1})`,
  );
}
