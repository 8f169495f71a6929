/** A file or an address may hold a name of any length, which must not fill the page. */
export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most / 2)}…${text.slice(-most / 2)}` : text;
}
