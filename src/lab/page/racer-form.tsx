import type { VNode } from 'preact';
import { OPTIONS, PRESET_NAMES, SEARCHES, SELECTION_NAMES } from '../../engine/settings.js';
import { lineStyle } from '../../report/charts/style.js';
import { Button, coloured } from '../../report/page/browser/widgets.js';
import { MAX_RACERS, racerNames, withoutRacer } from '../settings.js';
import { bound, Fault, Field, Folded, Select, Text } from './form.js';
import { settings } from './inputs.js';
import { change, prepared } from './player.js';

const SEARCH_CHOICES = Object.entries(SEARCHES).map(([name, { label }]) => ({ [name]: label }));
const SELECTIONS = [{ '': 'the preset’s' }, ...SELECTION_NAMES];
const STOPS = {
  '': 'at the optimum, if one is proven',
  closest: 'at the least error',
  budget: 'with its budget',
};

function racerFields(name: string, racer: number, all: string[]): VNode {
  const numbers = Object.entries(OPTIONS).map(([option, { label }]) => {
    // An empty field shows what the preset gives it.
    const usual = String(prepared.value?.options[racer]?.[option] ?? '');
    return (
      label && <Text name={`${racer}.${option}`} label={label} placeholder={usual} inputMode="decimal" />
    );
  });
  const remove = (): void => {
    change(withoutRacer(settings.value, racer));
    document.getElementById('add')?.focus();
  };
  return (
    <fieldset class="racer" style={coloured(lineStyle(racer).colour)}>
      <legend>{name}</legend>
      <div class="fields three">
        <Select name={`${racer}.search`} label="Search" choices={SEARCH_CHOICES} />
        <Select name={`${racer}.representation`} label="Genome" choices={[{ tree: 'Tree', rpn: 'RPN' }]} />
        <Select name={`${racer}.preset`} label="Preset" choices={PRESET_NAMES.toReversed()} />
      </div>
      <Folded title="More settings">
        <Select name={`${racer}.selection`} label="Selection" choices={SELECTIONS} />
        {numbers}
        <Field name={`${racer}.more`} label="Any other option, one on each line" isWide>
          <textarea {...bound(`${racer}.more`)} rows={2} placeholder={'elites=2\nislands.count=4'} />
        </Field>
      </Folded>
      <Fault name={`${racer}.racer`} />
      {all.length > 1 && (
        <Button label="Remove" onClick={remove} class="small" aria-label={`Remove ${name}`} />
      )}
    </fieldset>
  );
}

export function RacerForm(): VNode {
  const names = racerNames(settings.value);
  const isFull = names.length === MAX_RACERS;
  const add = (): unknown =>
    isFull || change({ racers: String(names.length + 1), [`${names.length}.preset`]: 'standard' });
  return (
    <section class="panel racers">
      <h2>The racers</h2>
      {names.map(racerFields)}
      <div class="fields">
        <Button label="Add a racer" onClick={add} id="add" class="wide" aria-disabled={isFull} />
        <Text name="seed" label="Seed" placeholder="1" />
        <Text name="evaluations" label="Evaluations each" placeholder="50000" inputMode="numeric" />
        <Select name="stop" label="A run ends" choices={[STOPS]} isWide />
      </div>
    </section>
  );
}
