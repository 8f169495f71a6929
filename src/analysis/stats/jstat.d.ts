declare module 'jstat' {
  const jStat: {
    normal: { cdf(x: number, mean: number, deviation: number): number };
    combinationln(count: number, chosen: number): number;
  };
  export default jStat;
}
