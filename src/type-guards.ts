export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** An array or a typed array. Its items are unchecked. */
export function isList<Item = number>(value: unknown): value is ArrayLike<Item> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}
