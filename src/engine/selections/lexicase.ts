import { quickselect } from 'd3-array';
import type { SelectionDescriptor } from '../descriptors.js';
import type { Random } from '../random.js';
import type { CaseErrors } from '../standings.js';
import { CaseFilter, groupByErrors } from './case-filter.js';

/** One generation's ε-lexicase filter. A few near twins often outlast every case, so its candidates are a list. */
class EpsilonFilter {
  private readonly order: Int32Array = new Int32Array(this.cases.count).map((_, index) => index);
  /** For each member, its group. */
  private readonly groupOf: number[] = this.groups.flatMap((members, group) => members.map(() => group));
  /** For each case that has been drawn, every group's error. */
  private readonly columns: Float64Array[] = new Array(this.cases.count);
  private readonly epsilons: Float64Array = new Float64Array(this.cases.count);
  private readonly pool: Int32Array = new Int32Array(this.groups.length);
  private readonly scratch: Float64Array = new Float64Array(this.groupOf.length);

  constructor(
    private readonly cases: CaseErrors,
    private readonly groups: number[][],
  ) {}

  /** The members that stay within ε of the best candidate on every case, taken in a random order. */
  survivors(random: Random): number[] {
    const { pool, order, groups } = this;
    let candidates = groups.length;
    for (let group = 0; group < candidates; group++) pool[group] = group;
    for (let drawn = 0; drawn < order.length && candidates > 1; drawn++) {
      const caseIndex = random.drawFrom(order, drawn);
      const errors = this.columns[caseIndex] ?? this.study(caseIndex);
      let least = Infinity;
      for (let at = 0; at < candidates; at++) if (errors[pool[at]] < least) least = errors[pool[at]];
      const bar = least + this.epsilons[caseIndex];
      let kept = 0;
      for (let at = 0; at < candidates; at++) {
        pool[kept] = pool[at];
        kept += +(errors[pool[at]] <= bar);
      }
      candidates = kept;
    }
    return Array.from(pool.subarray(0, candidates), (group) => groups[group]).flat();
  }

  /** A case's ε is the median absolute deviation of the members' errors. Of two middles, the lower counts. */
  private study(caseIndex: number): Float64Array {
    const { cases, groups, groupOf, scratch } = this;
    const errors = new Float64Array(groups.length);
    for (let group = 0; group < errors.length; group++)
      errors[group] = cases.errorOf(groups[group][0], caseIndex);
    const middle = (scratch.length - 1) >> 1;
    for (let member = 0; member < scratch.length; member++) scratch[member] = errors[groupOf[member]];
    const median = quickselect(scratch, middle)[middle];
    for (let member = 0; member < scratch.length; member++)
      scratch[member] = Math.abs(errors[groupOf[member]] - median);
    this.epsilons[caseIndex] = quickselect(scratch, middle)[middle];
    this.columns[caseIndex] = errors;
    return errors;
  }
}

/** As published it ignores length: ties on a few cases are common, and single leaves would win them. */
function filtering(
  Filter: typeof CaseFilter | typeof EpsilonFilter,
): SelectionDescriptor<Record<never, never>> {
  return {
    options: {},
    byCase: true,
    ignoresLength: true,
    create:
      ({ random, options }) =>
      (standings) => {
        const { cases, lengths, size } = standings;
        const groups = cases ? groupByErrors(standings, cases) : [];
        // No member is legal.
        if (!cases || groups.length === 0) return () => random.below(size);
        const shortest = (members: number[]): number[] => {
          if (members.length === 1 || !options.preferShorter) return members;
          const least = members.reduce((length, member) => Math.min(length, lengths[member]), Infinity);
          return members.filter((member) => lengths[member] === least);
        };
        const filter = new Filter(cases, groups);
        return () => random.pick(shortest(filter.survivors(random)));
      },
  };
}

/** Takes the cases in a random order, and keeps the candidates with the least error on each. */
export const lexicase = filtering(CaseFilter);

/** Also keeps those within the population's median absolute deviation on the case: the semi-dynamic form. */
export const epsilonLexicase = filtering(EpsilonFilter);
