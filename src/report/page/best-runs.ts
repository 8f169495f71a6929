import { betterFind, type Find, findOf } from '../../analysis/summary/merit.js';
import type { InstanceRecord, Run } from '../../experiment/records.js';

/** Keeps each algorithm's best run on some instances, whatever order the runs come in. */
export class BestRuns {
  private readonly byInstance: Map<string, Map<string, Find | undefined>>;

  constructor(instances: InstanceRecord[]) {
    this.byInstance = new Map(instances.map(({ instance }) => [instance.id, new Map()]));
  }

  add(run: Run): void {
    const leaders = this.byInstance.get(run.instance.id);
    leaders?.set(run.algorithm, betterFind(findOf(run), leaders.get(run.algorithm)));
  }

  of(instanceId: string, algorithm: string): Find | undefined {
    return this.byInstance.get(instanceId)?.get(algorithm);
  }
}
