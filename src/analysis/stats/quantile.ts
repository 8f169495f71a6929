/** Interpolated as R and NumPy do, and null where it falls among infinite values or there are none. */
export function finiteQuantile(sorted: ArrayLike<number>, share: number): number | null {
  const position = (sorted.length - 1) * share;
  const below = sorted[Math.floor(position)];
  const value = below + (sorted[Math.ceil(position)] - below) * (position % 1);
  return Number.isFinite(value) ? value : null;
}
