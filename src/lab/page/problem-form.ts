import { GATE_NAMES } from '../../problems/boolean/gates.js';
import {
  defaultTarget,
  type PresetName,
  resolveRules,
  USES,
  VALUE_KINDS,
} from '../../problems/countdown/rules.js';
import { button, element } from '../../report/page/browser/element.js';
import { DEFAULTS, type Settings } from '../settings.js';
import { dataFields } from './data-form.js';
import { type Form, fields, folded, wide } from './form.js';

const KINDS = { puzzle: 'Puzzle', boolean: 'Boolean', data: 'Data' };
const GAMES = [['countdown', 'Countdown'], ['use-all', 'Countdown, using all'], '24', '4=10'] as const;
const HANDS: Record<string, string> = { '24': '3 3 8 8', '4=10': '1 1 5 8' };
const BENCHMARKS = [
  'multiplexer-6',
  'multiplexer-11',
  'even-parity-3',
  'even-parity-4',
  'even-parity-5',
  'majority-5',
  'majority-7',
  'comparator-4',
  'comparator-6',
];
/** A longer table is typed, since its buttons would not fit. */
const MOST_CLICKED_ROWS = 32;

function puzzleFields(form: Form, deal: () => void): HTMLElement[] {
  const { settings } = form;
  // A game with a deck of its own starts from one of its hands.
  const startGame = (game: string): Settings => {
    if (!(game in HANDS || settings.rules in HANDS)) return {};
    const target = defaultTarget(resolveRules(game as PresetName)) ?? DEFAULTS.target;
    return { numbers: HANDS[game] ?? DEFAULTS.numbers, target: String(target) };
  };
  const rule = (name: string, label: string): HTMLElement =>
    wide(
      form.checkbox(name, label, settings[name] === 'true', (on) => form.set({ [name]: on ? 'true' : '' })),
    );
  const asInGame = ['', 'as in the game'] as const;
  return [
    fields(
      wide(form.text('numbers', 'Numbers')),
      form.text('target', 'Target', { inputMode: 'numeric' }),
      form.select('rules', 'Game', GAMES, startGame),
      wide(button('Deal a puzzle', deal, { id: 'deal' })),
    ),
    folded(
      'rules',
      'Change the rules',
      form.select('use', 'Numbers to use', [asInGame, ...USES]),
      form.select('values', 'Each step is', [asInGame, ...VALUE_KINDS]),
      form.text('operators', 'Operators', { placeholder: '+-*/' }),
      form.text('maxParentheses', 'Most parentheses', { inputMode: 'numeric' }),
      rule('eachOperatorOnce', 'Each operator once'),
      rule('keepOrder', 'Keep the order'),
    ),
  ];
}

/** A button for each row, which shows its inputs and flips its output. */
function truthTable(form: Form, table: string): HTMLElement[] {
  const inputs = Math.log2(table.length);
  if (!Number.isInteger(inputs) || inputs < 1 || table.length > MOST_CLICKED_ROWS || /[^01]/.test(table))
    return [];
  const rows = Array.from(table, (output, row) => {
    const bits = row.toString(2).padStart(inputs, '0');
    const flip = (): void =>
      form.set({ table: table.slice(0, row) + (1 - Number(output)) + table.slice(row + 1) });
    const cell = button('', flip, {
      id: `row-${row}`,
      ariaPressed: String(output === '1'),
      ariaLabel: `Row ${bits}`,
    });
    cell.append(element('small', {}, bits), output);
    return cell;
  });
  const order = Array.from({ length: inputs }, (_, input) => `x${inputs - 1 - input}`).join(' ');
  return [
    element('p', { className: 'note' }, `Press a row to flip its output. Its inputs read ${order}.`),
    ...rows,
  ];
}

function tableFields(form: Form): HTMLElement[] {
  const grid = element('div', { className: 'truth wide' }, ...truthTable(form, form.settings.table));
  const typed = wide(form.text('table', 'Outputs, row by row'));
  typed.addEventListener('input', () => grid.replaceChildren(...truthTable(form, form.settings.table)));
  const resize = (id: string, label: string, change: (table: string) => string): HTMLElement =>
    button(label, () => form.set({ table: change(form.settings.table) }), { id });
  return [
    grid,
    resize('fewer', 'One input fewer', (table) => table.slice(0, Math.max(2, table.length / 2))),
    resize('more', 'One input more', (table) => (table.length < MOST_CLICKED_ROWS ? table + table : table)),
    typed,
  ];
}

function booleanFields(form: Form): HTMLElement[] {
  return [
    fields(
      wide(form.select('function', 'Function', [...BENCHMARKS, ['table', 'Your own truth table']])),
      ...(form.settings.function === 'table' ? tableFields(form) : []),
    ),
    folded(
      'gates',
      'Choose the gates',
      form.checklist('gates', 'With none ticked, the usual ones', GATE_NAMES),
    ),
  ];
}

export function problemFields(form: Form, deal: () => void): HTMLElement[] {
  const { problem } = form.settings;
  const chosen = Object.hasOwn(KINDS, problem) ? (problem as keyof typeof KINDS) : 'puzzle';
  const kinds = Object.entries(KINDS).map(([kind, label]) =>
    button(label, () => form.set({ problem: kind }), {
      id: `kind-${kind}`,
      ariaPressed: String(kind === chosen),
    }),
  );
  const own = { puzzle: puzzleFields, boolean: booleanFields, data: dataFields }[chosen](form, deal);
  return [
    element('h2', {}, 'The problem'),
    element('div', { className: 'kinds', role: 'group', ariaLabel: 'Kind of problem' }, ...kinds),
    ...own,
  ];
}
