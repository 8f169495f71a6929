/** Only all runs make 100%, and only none 0%. */
export function percent(share: number): string {
  const whole = Math.round(share * 100);
  if (whole === 100 && share < 1) return String(Math.floor(share * 1000) / 10);
  return whole === 0 && share > 0 ? String(Math.ceil(share * 1000) / 10) : String(whole);
}

/** Enough digits that a clear p never reads as 0.05. */
export function pValue(p: number): string {
  if (p < 0.001) return '< 0.001';
  const short = Number(p.toPrecision(2));
  return String(short === 0.05 && p < short ? 0.049 : short);
}

export function pText(p: number): string {
  return `p ${p < 0.001 ? '' : '= '}${pValue(p)}`;
}
