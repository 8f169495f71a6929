/** The value of that rank, by quickselect: sorting would take a twentieth of a textbook run. It overwrites `values`. */
export function valueOfRank(values: Float64Array, rank: number): number {
  let [count, wanted] = [values.length, rank];
  for (;;) {
    const pivot = values[count >> 1];
    let [lower, equal] = [0, 0];
    for (let index = 0; index < count; index++) {
      lower += +(values[index] < pivot);
      equal += +(values[index] === pivot);
    }
    if (wanted >= lower && wanted < lower + equal) return pivot;
    const side = wanted < lower ? -1 : 1;
    if (side > 0) wanted -= lower + equal;
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const value = values[index];
      values[kept] = value;
      kept += +(side * value > side * pivot);
    }
    count = kept;
  }
}
