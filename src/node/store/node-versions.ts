import type { Run } from '../../experiment/records.js';

export const NODE_VERSION_EFFECT =
  'Functions such as Math.pow differ between versions in their last digit, and so may the runs.';

/** Releases of one major version share their JavaScript engine. An unknown version differs from none. */
export function areOtherEngines(version: string | undefined, other: string | undefined): boolean {
  return !!version && !!other && Number.parseInt(version, 10) !== Number.parseInt(other, 10);
}

/** The versions of Node that made one folder's runs. It warns once when they differ. */
export class NodeVersions {
  private first: string | undefined;
  private mixture: string | undefined;
  private hasWarned = false;

  add({ node }: Pick<Run['timing'], 'node'>): void {
    this.first ??= node;
    if (areOtherEngines(this.first, node)) this.mixture ??= `Node ${this.first} and Node ${node}`;
  }

  warnIfMixed(warn?: (message: string) => void): void {
    if (!this.mixture || this.hasWarned) return;
    this.hasWarned = true;
    warn?.(`These results mix runs made by ${this.mixture}. ${NODE_VERSION_EFFECT}`);
  }
}
