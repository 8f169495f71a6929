function quoted(word: string): string {
  return /^[\w./:=@,+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A command line that is safe to paste into a POSIX shell, whatever names it holds. */
export function command(...words: string[]): string {
  return ['countdown-gp', ...words].map(quoted).join(' ');
}
