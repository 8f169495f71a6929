import type { ExperimentConfig } from '../../experiment/config/schema.js';
import { shellWord } from '../../format.js';
import type { Puzzle, Rules } from '../../problems/countdown/rules.js';
import { CONFIG_FILE } from '../messages.js';
import { RACER_FIELDS } from '../settings.js';

function ruleFlags({ preset, ...changes }: Partial<Rules>): string[] {
  const flags = Object.entries(changes).flatMap(([rule, value]) => {
    const flag = `--${rule.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
    return value === true ? [flag] : [flag, String(value)];
  });
  return [...(preset === 'countdown' ? [] : ['--rules', String(preset)]), ...flags];
}

/** The command that makes one racer's run. A puzzle's needs no file. */
export function commandOf(config: ExperimentConfig, racer: number, seed: string): string {
  const { name, ...options } = config.algorithms?.[racer] ?? {};
  const puzzle = config.problem.puzzles as Puzzle | undefined;
  if (!puzzle) return `countdown-gp evolve --config ${CONFIG_FILE} --algorithm ${name}`;
  const overrides = Object.entries({ ...options, stop: config.stop })
    .filter(([option, value]) => value !== undefined && value !== RACER_FIELDS[option])
    .flatMap(([option, value]) => [
      '--set',
      `${option}=${typeof value === 'string' ? value : JSON.stringify(value)}`,
    ]);
  const { evaluations } = config.budget ?? {};
  const words = [
    ...puzzle.numbers,
    '--target',
    puzzle.target,
    ...ruleFlags(config.problem.rules as Partial<Rules>),
    ...(evaluations ? ['--evaluations', evaluations] : []),
    ...overrides,
    '--seed',
    seed,
  ];
  return `countdown-gp evolve ${words.map(String).map(shellWord).join(' ')}`;
}
