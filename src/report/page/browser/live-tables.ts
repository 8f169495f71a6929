import { listText } from '../../../format.js';

const collator = new Intl.Collator('en', { numeric: true });

/** The number that a cell starts with, such as 1,200 in `1,200 (900–1,500)`. NaN where it has none. */
function numberIn(text: string): number {
  const bare = text.replaceAll(',', '').replace(/^([<>≤≥]|A12) ?/, '');
  return bare.startsWith('∞') ? Infinity : Number.parseFloat(bare);
}

function sortRows(body: HTMLTableSectionElement, heading: HTMLTableCellElement, direction: number): void {
  const textOf = (row: HTMLTableRowElement): string => row.cells[heading.cellIndex].textContent ?? '';
  const isText = heading.classList.contains('text');
  const sorted = [...body.rows].sort((first, second) => {
    const [a, b] = [textOf(first), textOf(second)];
    if (isText) return direction * collator.compare(a, b);
    const [x, y] = [numberIn(a), numberIn(b)];
    // Cells with no figure come last either way. Equal figures go by what follows in brackets.
    const bracketed = (text: string): number => numberIn(text.split('(')[1] ?? '');
    return (
      Number(Number.isNaN(x)) - Number(Number.isNaN(y)) ||
      direction * (x - y || bracketed(a) - bracketed(b) || 0)
    );
  });
  body.append(...sorted);
}

/** A heading's button sorts by its column, and the other way at the next press. */
export function makeSortable(table: HTMLTableElement): void {
  const headings = [...(table.tHead?.rows[0].cells ?? [])];
  for (const heading of headings) {
    heading.addEventListener('click', () => {
      const isAscending = heading.ariaSort !== 'ascending';
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = isAscending ? 'ascending' : 'descending';
      sortRows(table.tBodies[0], heading, isAscending ? 1 : -1);
    });
  }
}

/** A table that is cut off says so, and fades at the edge, lest part of a figure be taken for all of it. */
export function signOverflow(box: HTMLElement): void {
  const sign = box.previousElementSibling as Element;
  const update = (): void => {
    const ways = [
      box.scrollWidth > box.clientWidth && 'sideways for more columns →',
      box.scrollHeight > box.clientHeight && 'down for more rows ↓',
    ].filter((way) => way !== false);
    sign.textContent = ways.length > 0 ? `Scroll the table ${listText(ways)}` : '';
    box.classList.toggle('cut', box.scrollLeft + box.clientWidth < box.scrollWidth - 1);
  };
  new ResizeObserver(update).observe(box);
  box.addEventListener('scroll', update);
}
