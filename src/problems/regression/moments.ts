export function meanOf(values: Float64Array): number {
  let sum = 0;
  for (let row = 0; row < values.length; row++) sum += values[row];
  return sum / values.length;
}

/** The root mean square of the distance from `centre`. */
export function spreadOf(values: Float64Array, centre: number = meanOf(values)): number {
  let sum = 0;
  for (let row = 0; row < values.length; row++) sum += (values[row] - centre) * (values[row] - centre);
  return Math.sqrt(sum / values.length);
}
