const Z_95 = 1.959963984540054;

/** The 95% Wilson score interval of a rate. With no trials, any rate is possible. */
export function wilsonInterval(successes: number, trials: number): [low: number, high: number] {
  const square = Z_95 * Z_95;
  const centre = (successes + square / 2) / (trials + square);
  const reach =
    (Z_95 * Math.sqrt((successes * (trials - successes)) / trials + square / 4)) / (trials + square);
  return [successes === 0 ? 0 : centre - reach, successes === trials ? 1 : centre + reach];
}
