import type { Summary } from '../../analysis/summary/summary.js';

const INSTANCES_PER_CHUNK = 100;

/** The summary piece by piece: indented for people, but for its long list, which has an instance a line. */
export function* summaryJson({ instances, ...overall }: Summary): Generator<string> {
  yield `${JSON.stringify(overall, null, 2).slice(0, -'\n}'.length)},\n  "instances": [`;
  for (let start = 0; start < instances.length; start += INSTANCES_PER_CHUNK) {
    const lines = instances
      .slice(start, start + INSTANCES_PER_CHUNK)
      .map((one) => `\n    ${JSON.stringify(one)}`);
    yield `${start === 0 ? '' : ','}${lines.join(',')}`;
  }
  yield '\n  ]\n}\n';
}
