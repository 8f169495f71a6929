import type { VNode } from 'preact';
import { GATE_NAMES } from '../../problems/boolean/gates.js';
import {
  defaultTarget,
  type PresetName,
  resolveRules,
  USES,
  VALUE_KINDS,
} from '../../problems/countdown/rules.js';
import { OPERATORS } from '../../problems/regression/formula/operators.js';
import { Button } from '../../report/page/browser/widgets.js';
import { DEFAULTS, FIT_EVALUATIONS, LABELS, MAX_MEGABYTES, type Settings } from '../settings.js';
import { bound, Checkbox, Checklist, Field, Folded, Select, Text } from './form.js';
import { describedFile, EXAMPLES, exchange, ownFile, pastedRows, settings } from './inputs.js';
import { change, deal, prepared } from './player.js';

/** What was said of one table's columns would not suit another's. */
const FRESH = { column: '', ignore: '', decimal: '' };

function chooseData(data: string, changes?: Settings): void {
  const [from, to] = [settings.value.data, data].map((each) => (EXAMPLES.has(each) ? each : 'own'));
  change({ ...exchange(from, to, FRESH), problem: 'data', data, ...changes });
}

/** Keeps a copy, since a browser will not read a file again once it has changed. The worker explains a failure. */
export async function takeFile(file: File | undefined): Promise<void> {
  if (!file) return;
  const bytes = file.size <= MAX_MEGABYTES * 2 ** 20 && (await file.arrayBuffer().catch(() => undefined));
  const isAnother = describedFile.value && describedFile.value !== file.name;
  describedFile.value = file.name;
  ownFile.value = bytes ? new File([bytes], file.name) : file;
  chooseData('own', isAnother ? FRESH : {});
}

function DataFields(): VNode {
  const examples = { wave: 'Example: a damped wave', planets: 'Example: the planets' };
  const sources = [examples, { own: ownFile.value?.name || 'Your file', pasted: 'Your pasted rows' }];
  const marks = [{ '': 'as it seems', '.': 'point', ',': 'comma' }];
  const paste = (rows: string): void => {
    pastedRows.value = rows;
    chooseData('pasted');
  };
  // Emptied, so that the same file can be chosen again once it has changed.
  const choose = async ({ currentTarget: chooser }: { currentTarget: HTMLInputElement }): Promise<void> => {
    await takeFile(chooser.files?.[0]);
    chooser.value = '';
  };
  return (
    <div class="fields">
      <Select name="data" label="Table" choices={sources} onChoose={chooseData} isWide />
      <Field name="file" label="Choose a CSV file, or drop it on the page" isWide>
        <input type="file" id="file" onChange={choose} />
      </Field>
      <Field name="pasted" label="Or paste its rows" isWide>
        <textarea
          {...bound('pasted', paste)}
          value={pastedRows.value}
          rows={3}
          placeholder={'x,y\n1,2.1\n2,3.9'}
        />
      </Field>
      <Text name="column" label={LABELS.column} placeholder="the last" list="columns" isWide />
      <datalist id="columns">
        {prepared.value?.columns.map((column) => (
          <option value={column} />
        ))}
      </datalist>
      <Folded title="More about the data">
        <Text name="test" label={LABELS.test} placeholder="0.25, or 0 if few" inputMode="decimal" />
        <Select name="split" label={LABELS.split} choices={[{ '': 'random' }, 'last']} />
        <Select name="decimal" label={LABELS.decimal} choices={marks} />
        <Text
          name="fitEvaluations"
          label="Evaluations to fit"
          placeholder={`${FIT_EVALUATIONS}`}
          inputMode="numeric"
        />
        <Text name="ignore" label={LABELS.ignore} placeholder="names, split by commas" isWide />
        <Checklist name="functions" label="Operators; with none ticked, the usual ones" items={OPERATORS} />
      </Folded>
    </div>
  );
}

const GAMES = [{ countdown: 'Countdown', 'use-all': 'Countdown, using all' }, '24', '4=10'];
const HANDS: Record<string, string> = { '24': '3 3 8 8', '4=10': '1 1 5 8' };

/** Each deck keeps its own round, and starts from one of its hands. */
function startGame(rules: string): void {
  const [from, to] = [settings.value.rules, rules].map((each) => (each in HANDS ? each : 'tiles'));
  const target = String(rules in HANDS ? defaultTarget(resolveRules(rules as PresetName)) : DEFAULTS.target);
  change({ ...exchange(from, to, { numbers: HANDS[rules] ?? DEFAULTS.numbers, target }), rules });
}

function PuzzleFields(): VNode {
  const rule = (name: string, label: string): VNode => (
    <Checkbox
      label={label}
      checked={settings.value[name] === 'true'}
      onToggle={(on) => change({ [name]: on ? 'true' : '' })}
    />
  );
  const asInGame = { '': 'as in the game' };
  return (
    <div class="fields">
      <Text name="numbers" label="Numbers" isWide />
      <Text name="target" label="Target" inputMode="numeric" />
      <Select name="rules" label="Game" choices={GAMES} onChoose={startGame} />
      <Button label="Deal a puzzle" onClick={deal} class="wide" />
      <Folded title="Change the rules">
        <Select name="use" label="Numbers to use" choices={[asInGame, ...USES]} />
        <Select name="values" label="Each step is" choices={[asInGame, ...VALUE_KINDS]} />
        <Text name="operators" label="Operators" placeholder="+-*/" />
        <Text name="maxParentheses" label="Most parentheses" inputMode="numeric" />
        <div class="wide">
          {[rule('eachOperatorOnce', 'Each operator once'), rule('keepOrder', 'Keep the order')]}
        </div>
      </Folded>
    </div>
  );
}

const BENCHMARKS = { multiplexer: [6, 11], 'even-parity': [3, 4, 5], majority: [5, 7], comparator: [4, 6] };
const FUNCTIONS = [
  ...Object.entries(BENCHMARKS).flatMap(([family, sizes]) => sizes.map((inputs) => `${family}-${inputs}`)),
  { table: 'Your own truth table' },
];
/** A longer table is typed, since its buttons would not fit. */
const MOST_CLICKED_ROWS = 32;

/** A button for each row, which shows its inputs and flips its output. */
function TruthTable({ table }: { table: string }): VNode | null {
  const inputs = Math.log2(table.length);
  if (!Number.isInteger(inputs) || inputs < 1 || table.length > MOST_CLICKED_ROWS || /[^01]/.test(table))
    return null;
  const rows = Array.from(table, (output, row) => {
    const bits = row.toString(2).padStart(inputs, '0');
    const flip = (): void =>
      change({ table: table.slice(0, row) + (1 - Number(output)) + table.slice(row + 1) });
    return (
      <Button
        label={output}
        onClick={flip}
        aria-pressed={output === '1'}
        aria-label={`Row ${bits}`}
        data-bits={bits}
      />
    );
  });
  const order = Array.from({ length: inputs }, (_, input) => `x${inputs - 1 - input}`).join(' ');
  return (
    <div class="truth wide">
      <p class="note wide">Press a row to flip its output. Its inputs read {order}.</p>
      {rows}
    </div>
  );
}

function BooleanFields(): VNode {
  const { table, function: name } = settings.value;
  const fewer = (): void => change({ table: table.slice(0, Math.max(2, table.length / 2)) });
  const more = (): void => change({ table: table.length < MOST_CLICKED_ROWS ? table + table : table });
  return (
    <div class="fields">
      <Select name="function" label="Function" choices={FUNCTIONS} isWide />
      {name === 'table' && [
        <TruthTable table={table} />,
        <Button label="One input fewer" onClick={fewer} />,
        <Button label="One input more" onClick={more} />,
        <Text name="table" label="Outputs, row by row" isWide />,
      ]}
      <Folded title="Choose the gates">
        <Checklist name="gates" label="With none ticked, the usual ones" items={GATE_NAMES} />
      </Folded>
    </div>
  );
}

const KINDS = [
  { problem: 'puzzle', label: 'Puzzle', Fields: PuzzleFields },
  { problem: 'boolean', label: 'Boolean', Fields: BooleanFields },
  { problem: 'data', label: 'Data', Fields: DataFields },
];

export function ProblemForm(): VNode {
  const chosen = KINDS.find(({ problem }) => problem === settings.value.problem) ?? KINDS[0];
  const buttons = KINDS.map(({ problem, label }) => (
    <Button label={label} onClick={() => change({ problem })} aria-pressed={problem === chosen.problem} />
  ));
  return (
    <section class="panel problem">
      <h2>The problem</h2>
      <fieldset class="fields three" aria-label="Kind of problem">
        {buttons}
      </fieldset>
      <chosen.Fields />
    </section>
  );
}
