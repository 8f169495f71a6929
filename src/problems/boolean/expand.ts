import { InputError, rethrowAt } from '../../errors.js';
import { formatCount, plural } from '../../format.js';
import type { ExpandContext } from '../problem.js';
import { GATE_NAMES } from './gates.js';
import { type BooleanInstance, benchmarkInstance, functionOf, tableInstance } from './instance.js';
import { checkExact } from './proof.js';
import { obstacleTo } from './reach.js';
import type { BooleanConfig, BooleanSettings, FunctionSource } from './schema.js';
import { dealTables, readTruthTable } from './truth-tables.js';

const DEFAULT_DEALT_INPUTS = 4;
/** Of all dealt tables together. Written out, they still make a config within its limits. */
const MAX_DEALT_ROWS = 2 ** 22;

function checkDealtRows(sources: FunctionSource[]): void {
  let rows = 0;
  for (const source of sources) {
    if (typeof source === 'string' || !('deal' in source)) continue;
    rows += source.deal * 2 ** (source.inputs ?? DEFAULT_DEALT_INPUTS);
  }
  if (rows <= MAX_DEALT_ROWS) return;
  throw new InputError(
    `problem.functions: the dealt tables have ${formatCount(rows)} rows in all, past the limit of ${formatCount(MAX_DEALT_ROWS)}.`,
  );
}

function tablesOf(source: Exclude<FunctionSource, string>, seed: string): string[] {
  if ('table' in source) return [readTruthTable(source.table)];
  return dealTables(source.deal, source.inputs ?? DEFAULT_DEALT_INPUTS, String(source.seed ?? seed));
}

function examplesOf(instances: BooleanInstance[]): string {
  const ids = instances.slice(0, 3).map(({ id }) => id);
  return instances.length > 3
    ? `${ids.join(', ')} and ${formatCount(instances.length - 3)} more`
    : ids.join(', ');
}

/** Such a function is still a fair problem, whose best formula has some wrong rows. */
function warnOfUnreachable(
  settings: BooleanSettings,
  instances: BooleanInstance[],
  context: Pick<ExpandContext, 'seed' | 'warn'>,
): void {
  if (!settings.gates) return;
  const byObstacle = new Map<string, BooleanInstance[]>();
  for (const instance of instances) {
    const obstacle = obstacleTo(functionOf(settings, instance));
    if (obstacle === undefined) continue;
    if (!byObstacle.has(obstacle)) byObstacle.set(obstacle, []);
    byObstacle.get(obstacle)?.push(instance);
  }
  for (const [obstacle, unreachable] of byObstacle) {
    context.warn(
      `The gates [${settings.gates.join(', ')}] cannot make ${examplesOf(unreachable)}: every formula of them ${obstacle}. ` +
        'Runs will look for the fewest wrong rows instead.',
    );
  }
}

/** Deals the functions of a config, and drops repeated ones. */
export function expandFunctions(
  { gates, functions, exact }: BooleanConfig,
  context: Pick<ExpandContext, 'seed' | 'warn'>,
): { settings: BooleanSettings; instances: BooleanInstance[] } {
  const sources = [functions].flat();
  checkDealtRows(sources);
  const settings: BooleanSettings = { type: 'boolean' };
  if (gates) settings.gates = GATE_NAMES.filter((gate) => gates.includes(gate));
  if (exact !== undefined && exact !== true) settings.exact = exact;
  const byId = new Map<string, BooleanInstance>();
  const repeated: BooleanInstance[] = [];
  const add = (instance: BooleanInstance): void => {
    if (byId.has(instance.id)) repeated.push(instance);
    else byId.set(instance.id, instance);
  };
  const addTable = (table: string): void => {
    const instance = tableInstance(table);
    if (instance.table === undefined) settings.longTables = { ...settings.longTables, [instance.id]: table };
    add(instance);
  };
  for (const [index, source] of sources.entries()) {
    try {
      if (typeof source === 'string') add(byId.get(source) ?? benchmarkInstance(source));
      else tablesOf(source, context.seed).forEach(addTable);
    } catch (error) {
      rethrowAt(Array.isArray(functions) ? `problem.functions[${index}]` : 'problem.functions', error);
    }
  }
  if (repeated.length > 0) {
    context.warn(`Dropped ${plural(repeated.length, 'repeated function')}: ${examplesOf(repeated)}.`);
  }
  const instances = [...byId.values()];
  checkExact(settings, instances);
  warnOfUnreachable(settings, instances, context);
  return { settings, instances };
}
