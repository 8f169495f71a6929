import { InputError } from '../../../errors.js';
import { formatCount, plural } from '../../../format.js';
import { isNumberCell, listNames, mayBeComment, quote } from '../../../tables/cells.js';
import { findColumn, noSuchColumn, obstacleOf } from './columns.js';
import type { DataSet } from './data-set.js';
import type { Table, TableColumn } from './table.js';

/** The start of a note. In a saved model, it tells that the inputs' names stand for places. */
export const NO_HEADER = 'There is no header';

/** What a fit used of one table, to be found again in another. */
export interface WantedColumns extends Pick<DataSet, 'names' | 'arePlaces' | 'units' | 'categories'> {
  /** Those that must be there. */
  needed: string[];
}

/** A name without what cannot change its meaning: spacing, a comment's sign and case, but for milli and mega. */
function bareName(name: string): string {
  return name
    .normalize('NFKC')
    .replace(/(?<!\p{L})(?:m(?=e?\p{Lu})|M(?=[gms](?!\p{L})))/gu, (m) => (m === 'm' ? 'milli' : 'mega'))
    .replace(/^\s*#|[\s\p{Cc}_]/gu, '')
    .replace(/[([].*/, (unit) => unit.replace(/M(?=\p{L})/gu, 'mega'))
    .toLowerCase();
}

function columnsByName(table: Table, { names, needed, units }: WantedColumns): TableColumn[] {
  return needed.map((name) => {
    // Beside a wanted `T`, the column `t` is no other spelling of it.
    const hasRival = names.some((other) => other !== name && bareName(other) === bareName(name));
    const column = findColumn(table.columns, name, hasRival ? String : bareName);
    if (!column) throw noSuchColumn(table, name);
    // An old model has no record of units, so none can be checked.
    if (!column.unit || !units || column.unit === units[name]) return column;
    throw new InputError(
      `${quote(name)} is in ${quote(column.unit)}, and the fitted table gave ${units[name] ? quote(units[name]) : 'no unit'}. Give it in the fit's unit, and remove the row of units.`,
    );
  });
}

/** The `needed` columns. With no header, they must stand as in the first table, or with no other numbers. */
export function matchColumns(table: Table, wanted: WantedColumns): TableColumn[] {
  const { names, needed, arePlaces } = wanted;
  const { columns } = table;
  const { header } = table.layout;
  // A fit that took a comment or a row of years for no header knows the columns by their places alone.
  const isUnseen = arePlaces && (mayBeComment(header?.text ?? '') || header?.cells.some(isNumberCell));
  if (columns.some(({ isNamed }) => isNamed) && !isUnseen) return columnsByName(table, wanted);
  const inOrder = (found: TableColumn[]): TableColumn[] => needed.map((name) => found[names.indexOf(name)]);
  if (columns.length === names.length) return inOrder(columns);
  const placed = names.flatMap((name) => columns.at(name === 'y' ? -1 : Number(name.slice(1)) - 1) ?? []);
  const fitsPlaces = (arePlaces || header) && names.every((name) => /^(?:x[1-9]\d*|y)$/.test(name));
  if (fitsPlaces && new Set(placed).size === names.length) return inOrder(placed);
  // An empty column counts, since it may be an input that is missing.
  const numeric = columns.filter((column) => (obstacleOf(table, column) ?? 'empty') === 'empty');
  if (numeric.length === names.length) return inOrder(numeric);
  throw new InputError(
    `it has no header and ${plural(numeric.length, 'column')} of numbers, where ${formatCount(names.length)} are needed: ${listNames(names)}. Add a header that names them.`,
  );
}
