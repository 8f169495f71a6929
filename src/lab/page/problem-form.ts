import planets from '../../../experiments/planets.csv';
import { GATE_NAMES } from '../../problems/boolean/gates.js';
import {
  defaultTarget,
  type PresetName,
  resolveRules,
  USES,
  VALUE_KINDS,
} from '../../problems/countdown/rules.js';
import { shortDigest } from '../../problems/digests.js';
import { OPERATORS } from '../../problems/regression/formula/operators.js';
import { button, element, note } from '../../report/page/browser/element.js';
import { DEFAULTS, FIT_EVALUATIONS, LABELS, MAX_MEGABYTES, type Settings } from '../settings.js';
import { type Form, fields, folded, labelled, wide } from './form.js';

function dampedWave(): string {
  const times = Array.from({ length: 81 }, (_, step) => step / 10);
  const rows = times.map((time) => `${time},${(Math.exp(-0.4 * time) * Math.cos(2 * time)).toFixed(5)}`);
  return `time,position\n${rows.join('\n')}\n`;
}

const EXAMPLES: Record<string, string> = { wave: dampedWave(), planets };

/** The data that the settings name, where the problem is one of data. */
export function fileOf({ settings: { problem, data }, file, pasted }: Form): File | undefined {
  if (problem !== 'data') return undefined;
  if (Object.hasOwn(EXAMPLES, data)) return new File([EXAMPLES[data]], `${data}.csv`);
  if (data !== 'pasted') return file;
  return pasted ? new File([pasted], `pasted-${shortDigest(pasted).slice(-5)}.csv`) : undefined;
}

/** What was said of one table's columns would not suit another's. */
const FRESH = { column: '', ignore: '', decimal: '' };

function settingsFor(form: Form, data: string): Settings {
  const [from, to] = [form.settings.data, data].map((each) => (Object.hasOwn(EXAMPLES, each) ? each : 'own'));
  return { ...form.exchange(from, to, FRESH), problem: 'data', data };
}

/** Keeps a copy, since a browser will not read a file again once it has changed. The worker explains a failure. */
export async function takeFile(form: Form, file: File): Promise<void> {
  const bytes = file.size <= MAX_MEGABYTES * 2 ** 20 && (await file.arrayBuffer().catch(() => undefined));
  const isAnother = form.file && form.file.name !== file.name;
  form.file = bytes ? new File([bytes], file.name) : file;
  form.set({ ...settingsFor(form, 'own'), ...(isAnother && FRESH) });
}

function dataFields(form: Form): HTMLElement[] {
  const chooser = element('input', { type: 'file', id: 'file' });
  chooser.addEventListener('change', () => chooser.files?.[0] && takeFile(form, chooser.files[0]));
  const pasted = element('textarea', { id: 'pasted', rows: 3, spellcheck: false, value: form.pasted });
  pasted.placeholder = 'x,y\n1,2.1\n2,3.9';
  pasted.addEventListener('input', () => {
    form.pasted = pasted.value;
    form.set(settingsFor(form, 'pasted'), false);
  });
  const examples = { wave: 'Example: a damped wave', planets: 'Example: the planets' };
  const sources = [examples, { own: form.file?.name || 'Your file', pasted: 'Your pasted rows' }];
  const column = wide(form.text('column', LABELS.column, { placeholder: 'the last' }));
  column.querySelector('input')?.setAttribute('list', 'columns');
  return [
    fields(
      wide(form.select('data', 'Table', sources, (data) => settingsFor(form, data))),
      wide(labelled('Choose a CSV file, or drop it on the page', chooser)),
      wide(labelled('Or paste its rows', pasted)),
      column,
    ),
    folded(
      'data',
      'More about the data',
      form.text('test', LABELS.test, { placeholder: '0.25, or 0 if few', inputMode: 'decimal' }),
      form.select('split', LABELS.split, [{ '': 'random' }, 'last']),
      form.select('decimal', LABELS.decimal, [{ '': 'as it seems', '.': 'point', ',': 'comma' }]),
      form.text('fitEvaluations', 'Evaluations to fit', {
        placeholder: String(FIT_EVALUATIONS),
        inputMode: 'numeric',
      }),
      wide(form.text('ignore', LABELS.ignore, { placeholder: 'names, split by commas' })),
      form.checklist('functions', 'Operators; with none ticked, the usual ones', OPERATORS),
    ),
  ];
}

const KINDS = { puzzle: 'Puzzle', boolean: 'Boolean', data: 'Data' };
const GAMES = [{ countdown: 'Countdown', 'use-all': 'Countdown, using all' }, '24', '4=10'];
const HANDS: Record<string, string> = { '24': '3 3 8 8', '4=10': '1 1 5 8' };
const BENCHMARKS = { multiplexer: [6, 11], 'even-parity': [3, 4, 5], majority: [5, 7], comparator: [4, 6] };
const FUNCTIONS = [
  ...Object.entries(BENCHMARKS).flatMap(([family, sizes]) => sizes.map((inputs) => `${family}-${inputs}`)),
  { table: 'Your own truth table' },
];
/** A longer table is typed, since its buttons would not fit. */
const MOST_CLICKED_ROWS = 32;

function puzzleFields(form: Form, deal: () => void): HTMLElement[] {
  const { settings } = form;
  // Each deck keeps its own round, and starts from one of its hands.
  const startGame = (game: string): Settings => {
    const [from, to] = [form.settings.rules, game].map((each) => (each in HANDS ? each : 'tiles'));
    const target = String(game in HANDS ? defaultTarget(resolveRules(game as PresetName)) : DEFAULTS.target);
    return form.exchange(from, to, { numbers: HANDS[game] ?? DEFAULTS.numbers, target });
  };
  const rule = (name: string, label: string): HTMLElement =>
    wide(
      form.checkbox(name, label, settings[name] === 'true', (on) => form.set({ [name]: on ? 'true' : '' })),
    );
  const asInGame = { '': 'as in the game' };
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
  return [wide(note(`Press a row to flip its output. Its inputs read ${order}.`)), ...rows];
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
  const table = fields(...tableFields(form));
  const showTable = (name: string): undefined => {
    table.hidden = name !== 'table';
  };
  showTable(form.settings.function);
  return [
    fields(wide(form.select('function', 'Function', FUNCTIONS, showTable))),
    table,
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
