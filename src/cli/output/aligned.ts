/** Rows as lines of columns. The first `figures` columns are set right, and the rest left. */
export function aligned(rows: string[][], figures: number = 0): string[] {
  const widths = rows[0].map((_, column) =>
    rows.reduce((width, row) => Math.max(width, row[column].length), 0),
  );
  const pad = (cell: string, column: number): string =>
    column < figures ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}
