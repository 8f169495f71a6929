import { Genome, type ReadonlyGenome } from './genome.js';
import type { Lineage } from './lineage.js';
import { CaseMatrix, type CaseRow, FitnessTable, type Standings } from './standings.js';
import { Score } from './task.js';

/** Finds the members of a population that behave alike. */
class DuplicateFinder {
  /** 1 for all but the best member of each key, which is the newest of equals. */
  readonly isDuplicate: Uint8Array = new Uint8Array(this.capacity);
  /** How many different keys the legal members have. */
  distinct: number = 0;
  private readonly shift: number = Math.clz32(this.capacity * 2);
  /** An open-addressed table of positions, plus one, by key. */
  private readonly holders: Int32Array = new Int32Array(2 ** (32 - this.shift));

  constructor(private readonly capacity: number) {}

  mark(standings: Standings, keys: Float64Array): void {
    const { holders, isDuplicate } = this;
    const { size, errors } = standings;
    holders.fill(0);
    this.distinct = 0;
    for (let member = 0; member < size; member++) {
      isDuplicate[member] = 0;
      if (errors[member] === Infinity) continue;
      const key = keys[member];
      let slot = Math.imul((key | 0) ^ ((key * 1048573) | 0), 0x9e3779b1) >>> this.shift;
      while (holders[slot] !== 0 && keys[holders[slot] - 1] !== key) slot = (slot + 1) & (holders.length - 1);
      const holder = holders[slot] - 1;
      const wins = holder < 0 || !standings.isBetter(holder, member);
      if (wins) holders[slot] = member + 1;
      if (holder < 0) this.distinct++;
      else isDuplicate[wins ? holder : member] = 1;
    }
  }
}

/** Ranks a duplicate below every illegal program. */
const DUPLICATE_LENGTH = 2 ** 30;

/** Scored programs, by position. Only a search's context can score a new one into it. */
export interface Population extends Standings {
  readonly capacity: number;
  /** Equal for members that behave alike. */
  readonly keys: ArrayLike<number>;
  genomeOf(member: number): ReadonlyGenome;
  /** Takes a member of `source` over with its score, so that it is not scored again. */
  add(source: Population, member: number): void;
  /** The same, in the place of the member at `position`. */
  replace(position: number, source: Population, member: number): void;
  clear(): void;
}

export interface PopulationLayout {
  maxSize: number;
  hasConstants: boolean;
  preferShorter: boolean;
  /** How many errors by case a member has; 0 where nothing reads them. */
  cases: number;
}

/** A population as one array for each property, with its genomes in one slab that is allocated once. */
export class PopulationTable extends FitnessTable implements Population {
  readonly genomes: Genome[] = [];
  readonly keys: Float64Array = new Float64Array(this.capacity);
  /** Where in each member's program its answer is. */
  readonly roots: Int32Array = new Int32Array(this.capacity);
  declare cases: CaseMatrix | undefined;
  private readonly caseCount: number;
  private finder: DuplicateFinder | undefined = undefined;
  private demoted: FitnessTable | undefined = undefined;

  constructor(
    capacity: number,
    { maxSize, hasConstants, preferShorter, cases }: PopulationLayout,
    private readonly lineage?: Lineage,
  ) {
    super(capacity, preferShorter);
    const slab = Genome.withCapacity(capacity * maxSize, hasConstants).genes;
    for (let start = 0; start < slab.length; start += maxSize) {
      this.genomes.push(new Genome(slab.subarray(start, start + maxSize)));
    }
    this.caseCount = cases;
  }

  /** The first genome after the members. It joins the population with `admit`. */
  get vacant(): Genome {
    return this.genomes[this.size];
  }

  admit(score: Float64Array, caseErrors?: CaseRow): void {
    const member = this.size++;
    this.errors[member] = score[Score.error];
    this.lengths[member] = score[Score.length];
    this.roots[member] = score[Score.root];
    this.keys[member] = score[Score.key];
    if (caseErrors) this.writeCases(member, caseErrors, 0);
  }

  genomeOf(member: number): ReadonlyGenome {
    return this.genomes[member];
  }

  add(source: PopulationTable, member: number): void {
    this.replace(this.size++, source, member);
  }

  replace(position: number, source: PopulationTable, member: number): void {
    if (source === this && position === member) return;
    this.genomes[position].copy(source.genomes[member]);
    this.errors[position] = source.errors[member];
    this.lengths[position] = source.lengths[member];
    this.roots[position] = source.roots[member];
    this.keys[position] = source.keys[member];
    if (source.cases) this.writeCases(position, source.cases.rows, member * source.cases.rowLength);
    this.lineage?.noteCopy(this.genomes[position], source.genomes[member]);
  }

  clear(): void {
    this.size = 0;
  }

  /** Marks all but the best member of each behaviour. */
  findDuplicates(): DuplicateFinder {
    this.finder ??= new DuplicateFinder(this.capacity);
    this.finder.mark(this, this.keys);
    return this.finder;
  }

  /** The standings with duplicates ranked last. They hold until the next call. */
  withDuplicatesLast(): Standings {
    const { isDuplicate } = this.findDuplicates();
    this.demoted ??= new FitnessTable(this.capacity, this.preferShorter);
    const { demoted, errors, lengths, size } = this;
    demoted.size = size;
    demoted.cases = this.cases;
    for (let member = 0; member < size; member++) {
      demoted.errors[member] = isDuplicate[member] ? Infinity : errors[member];
      demoted.lengths[member] = isDuplicate[member] ? DUPLICATE_LENGTH : lengths[member];
    }
    return demoted;
  }

  private writeCases(member: number, source: CaseRow, from: number): void {
    this.cases ??= new CaseMatrix(this.capacity, this.caseCount, source);
    this.cases.write(member, source, from);
  }
}
