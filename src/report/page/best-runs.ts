import { ascending } from 'd3-array';
import type { InstanceRecord, Run } from '../../experiment/records.js';

/** A run's best program, and the evaluation that found it. */
export interface BestRun extends Pick<Run, 'id' | 'best'> {
  error: number;
  length: number;
  evaluation: number;
}

function byMerit(a: BestRun, b: BestRun): number {
  return a.error - b.error || a.length - b.length || a.evaluation - b.evaluation || ascending(a.id, b.id);
}

/** Keeps each algorithm's best run on some instances, whatever order the runs come in. */
export class BestRuns {
  private readonly byInstance: Map<string, Map<string, BestRun>>;

  constructor(instances: InstanceRecord[]) {
    this.byInstance = new Map(instances.map(({ instance }) => [instance.id, new Map()]));
  }

  add({ id, algorithm, instance, best, history }: Run): void {
    const leaders = this.byInstance.get(instance.id);
    const last = history.improvements.at(-1);
    if (!leaders || !last || best === null) return;
    const [evaluation, , error, length] = last;
    const contender = { id, best, error, length, evaluation };
    const leader = leaders.get(algorithm);
    if (!leader || byMerit(contender, leader) < 0) leaders.set(algorithm, contender);
  }

  of(instanceId: string, algorithm: string): BestRun | undefined {
    return this.byInstance.get(instanceId)?.get(algorithm);
  }
}
