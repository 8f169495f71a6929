import type { RenderableProps, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Fold } from '../../report/page/browser/widgets.js';
import { settings } from './inputs.js';
import { change, faults, run } from './player.js';

/** The messages about a field. Each goes to the likeliest of its fields that the page has. */
function faultOf(name: string): string {
  const isShown = (field: string): boolean => document.getElementById(`${field}-fault`) !== null;
  return faults.value
    .flatMap(({ fields, message }) => (fields.find(isShown) === name ? message : []))
    .join(' ');
}

/** Where a message about a field goes. A message opens the fold that holds it. */
export function Fault({ name }: { name: string }): VNode {
  const line = useRef<HTMLParagraphElement>(null);
  const message = faultOf(name);
  useLayoutEffect(() => {
    if (message) line.current?.closest('details')?.setAttribute('open', '');
  }, [faults.value]);
  return (
    <p class="fault" id={`${name}-fault`} role="alert" ref={line}>
      {message || null}
    </p>
  );
}

interface Named {
  name: string;
  label: string;
  isWide?: boolean;
}

/** Its child is the control, which has the name for its id. */
export function Field({ name, label, isWide, children }: RenderableProps<Named>): VNode {
  return (
    <div class={isWide ? 'field wide' : 'field'}>
      <label for={name}>{label}</label>
      {children}
      <Fault name={name} />
    </div>
  );
}

/** The attributes of a control that shows a setting. */
export function bound(name: string, set = (value: string): void => change({ [name]: value })): object {
  return {
    id: name,
    value: settings.value[name] ?? '',
    onInput: ({ currentTarget }: { currentTarget: HTMLInputElement }) => set(currentTarget.value),
    autocomplete: 'off',
    spellcheck: false,
    'aria-describedby': `${name}-fault`,
    'aria-invalid': faultOf(name) !== '',
  };
}

type Hints = { placeholder?: string; inputMode?: 'numeric' | 'decimal'; list?: string };

export function Text({ name, label, isWide, ...hints }: Named & Hints): VNode {
  // In Chinese or Japanese, Enter first confirms the word that is being typed.
  const press = ({ key, isComposing }: KeyboardEvent): unknown => key === 'Enter' && !isComposing && run();
  return (
    <Field name={name} label={label} isWide={isWide}>
      <input type="text" {...bound(name)} {...hints} onKeyDown={press} />
    </Field>
  );
}

/** A value that is its own label, or labels by their values. */
type Choices = readonly (string | Record<string, string>)[];

/** `onChoose` takes the place of changing the one setting. */
export function Select(props: Named & { choices: Choices; onChoose?(value: string): void }): VNode {
  const { name, choices, onChoose } = props;
  const pairs = choices.flatMap((some) => (typeof some === 'string' ? [[some, some]] : Object.entries(some)));
  const current = settings.value[name] || pairs[0][0];
  // An address may name what no list has, and the field must show what the message is about.
  if (!pairs.some(([value]) => value === current)) pairs.push([current, current]);
  const options = pairs.map(([value, text]) => <option value={value}>{text}</option>);
  return (
    <Field {...props}>
      <select {...bound(name, onChoose)} value={current}>
        {options}
      </select>
    </Field>
  );
}

type CheckboxProps = { label: string; checked: boolean; onToggle(checked: boolean): void };

export function Checkbox({ label, checked, onToggle }: CheckboxProps): VNode {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={() => onToggle(!checked)} />
      {label}
    </label>
  );
}

/** Boxes for a list that the settings hold with commas between. */
export function Checklist({ name, label, items }: Named & { items: readonly string[] }): VNode {
  const chosen = (settings.value[name] ?? '').split(',');
  const toggle = (item: string, on: boolean): void =>
    change({ [name]: items.filter((each) => (each === item ? on : chosen.includes(each))).join(',') });
  return (
    <fieldset class="wide">
      <legend>{label}</legend>
      {items.map((item) => (
        <Checkbox label={item} checked={chosen.includes(item)} onToggle={(on) => toggle(item, on)} />
      ))}
      <Fault name={name} />
    </fieldset>
  );
}

export function Folded({ title, children }: RenderableProps<{ title: string }>): VNode {
  return (
    <Fold title={title} class="wide">
      <div class="fields">{children}</div>
    </Fold>
  );
}
