/** Counts a run's evaluations, and says when there are none left. */
export class Budget {
  evaluations: number = 0;
  private limit: number;
  /** Cases that have been paid for and not yet scored. */
  private credit: number = 0;
  private readonly isOutOfTime: (() => boolean) | undefined;

  constructor(limit: number, isOutOfTime?: () => boolean) {
    this.limit = limit;
    this.isOutOfTime = isOutOfTime;
  }

  get isSpent(): boolean {
    return this.evaluations >= this.limit;
  }

  /** Pays for one program scored on every case. */
  charge(): void {
    this.evaluations++;
    if (this.isOutOfTime) this.readClock();
  }

  /** Pays for a scorer's own trials, if one evaluation is left over, which the run is then sure to make. */
  spend(evaluations: number): boolean {
    if (this.evaluations + evaluations >= this.limit) return false;
    this.evaluations += evaluations;
    return true;
  }

  /** Whether a program can be scored on `sampled` cases, and one evaluation still be left over. */
  coversSample(sampled: number): boolean {
    return this.evaluations + (this.credit >= sampled ? 1 : 2) <= this.limit;
  }

  /** Pays for that share of an evaluation. The count is rounded up. */
  chargeSample(sampled: number, cases: number): void {
    if (this.credit < sampled) {
      this.evaluations++;
      this.credit += cases;
    }
    this.credit -= sampled;
    if (this.isOutOfTime) this.readClock();
  }

  /** The clock only lowers the limit, so a run that has this limit from its start is the same run. */
  private readClock(): void {
    if (this.isOutOfTime?.()) this.limit = Math.min(this.limit, this.evaluations + 1);
  }
}
