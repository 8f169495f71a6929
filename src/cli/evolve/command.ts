import { PRESET_NAMES } from '../../experiment/presets.js';
import { defineCommand } from '../command.js';
import { choiceFlag, textFlag, wholeFlag } from '../flags/flags.js';
import { puzzleFromFlags, rulesFromFlags, withPuzzleFlags } from '../flags/puzzle-flags.js';

export const evolveCommand = defineCommand({
  command: 'evolve [numbers..]',
  describe: 'Watch one GP run on one puzzle',
  builder: (yargs) =>
    withPuzzleFlags(yargs)
      .options({
        representation: choiceFlag('representation', 'The genome (default tree)', ['tree', 'rpn']),
        preset: choiceFlag('preset', 'The search (default best)', PRESET_NAMES),
        population: wholeFlag('population', 'Programs in a generation', 1),
        generations: wholeFlag('generations', 'Stop after this many generations', 1),
        evaluations: wholeFlag('evaluations', 'Stop after this many evaluations (default 50,000)', 1),
        seed: textFlag('seed', 'Repeats a run; without it, one is picked and printed'),
        set: {
          type: 'string',
          array: true,
          nargs: 1,
          describe: 'KEY=VALUE for any algorithm option, or for stop',
        },
        plot: textFlag('plot', 'Draw the run to this .png or .svg file'),
      })
      .example('$0 evolve 25 50 75 100 3 6 --target 952 --seed 1', '')
      .example('$0 evolve 3 3 7 7 --rules 24 --set tournament=7 --plot run.png', ''),
  async handler(flags) {
    const rules = rulesFromFlags(flags);
    const puzzle = puzzleFromFlags(flags, rules);
    await (await import('./action.js')).evolvePuzzle(puzzle, rules, flags);
  },
});
