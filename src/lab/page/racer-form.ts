import { OPTIONS, PRESET_NAMES, SEARCHES, SELECTION_NAMES } from '../../engine/settings.js';
import { lineStyle } from '../../report/charts/style.js';
import { button, element, setColour } from '../../report/page/browser/element.js';
import { MAX_RACERS, racerNames, withoutRacer } from '../settings.js';
import { type Form, faultLine, fields, folded, wide } from './form.js';

const SEARCH_CHOICES = Object.entries(SEARCHES).map(([name, { label }]) => ({ [name]: label }));
const STOPS = {
  '': 'at the optimum, if one is proven',
  closest: 'at the least error',
  budget: 'with its budget',
};

function racerFields(form: Form, racer: number, count: number): HTMLElement {
  const labelled = Object.entries(OPTIONS).flatMap(([option, { label }]) =>
    label ? form.text(`${racer}.${option}`, label, { inputMode: 'decimal' }) : [],
  );
  const remove = (): void => {
    form.set(withoutRacer(form.settings, racer));
    document.getElementById('add')?.focus();
  };
  const main = fields(
    form.select(`${racer}.search`, 'Search', SEARCH_CHOICES),
    form.select(`${racer}.representation`, 'Genome', [{ tree: 'Tree', rpn: 'RPN' }]),
    form.select(`${racer}.preset`, 'Preset', PRESET_NAMES.toReversed()),
  );
  main.classList.add('three');
  const box = element(
    'fieldset',
    { className: 'racer' },
    element('legend', {}),
    main,
    folded(
      String(racer),
      'More settings',
      form.select(`${racer}.selection`, 'Selection', [{ '': 'the preset’s' }, ...SELECTION_NAMES]),
      ...labelled,
      wide(form.lines(`${racer}.more`, 'Any other option, one on each line', 'elites=2\nislands.count=4')),
    ),
    faultLine(`${racer}.racer`),
    button('Remove', remove, { className: 'small remove', hidden: count === 1 }),
  );
  setColour(box, lineStyle(racer).colour);
  return box;
}

export function raceFields(form: Form): HTMLElement[] {
  const names = racerNames(form.settings);
  const add = (): void =>
    form.set({ racers: String(names.length + 1), [`${names.length}.preset`]: 'standard' });
  return [
    element('h2', {}, 'The racers'),
    ...names.map((_, racer) => racerFields(form, racer, names.length)),
    fields(
      wide(button('Add a racer', add, { id: 'add', disabled: names.length === MAX_RACERS })),
      form.text('seed', 'Seed', { placeholder: '1' }),
      form.text('evaluations', 'Evaluations each', { inputMode: 'numeric', placeholder: '50000' }),
      wide(form.select('stop', 'A run ends', [STOPS])),
    ),
  ];
}

/** A racer's name follows its lists. */
export function showRacerNames({ settings }: Form): void {
  for (const [racer, name] of racerNames(settings).entries()) {
    document.querySelectorAll('.racer > legend')[racer].textContent = name;
    document.querySelectorAll('.racer > .remove')[racer].ariaLabel = `Remove ${name}`;
  }
}

/** An empty field shows what the preset gives it. */
export function showPresetValues(options: Record<string, unknown>[]): void {
  for (const [racer, resolved] of options.entries()) {
    for (const [option, value] of Object.entries(resolved)) {
      const field = document.getElementById(`${racer}.${option}`);
      if (field instanceof HTMLInputElement) field.placeholder = String(value);
    }
  }
}
