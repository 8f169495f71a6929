import { Genome } from './genome.js';
import { Score, type Scorer } from './task.js';

/** A program with its score. */
export class ScoredProgram {
  program: Genome = Genome.withCapacity(0);
  error: number = Infinity;
  length: number = Infinity;
  root: number = 0;

  keep(program: Genome, score: Float64Array): void {
    this.program = program.clone();
    this.error = score[Score.error];
    this.length = score[Score.length];
    this.root = score[Score.root];
  }

  describe<Best>(scorer: Scorer<Best>): Best {
    return scorer.describe(this.program, this.root, this.error);
  }
}

/** Of all programs that a run has scored, those that none beats on both error and length. */
export class Front {
  /** Shortest first, so errors fall. */
  readonly members: ScoredProgram[] = [];

  consider(program: Genome, score: Float64Array): void {
    const { members } = this;
    const error = score[Score.error];
    const length = score[Score.length];
    let end = members.length;
    while (end > 0 && members[end - 1].length > length) end--;
    if (end > 0 && members[end - 1].error <= error) return;
    const start = end > 0 && members[end - 1].length === length ? end - 1 : end;
    while (end < members.length && members[end].error >= error) end++;
    const member = new ScoredProgram();
    member.keep(program, score);
    members.splice(start, end - start, member);
  }
}
