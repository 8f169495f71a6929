import type { ComponentChildren, VNode } from 'preact';
import { shortened } from '../../format.js';
import { Button } from '../../report/page/browser/widgets.js';
import type { Prepared } from '../messages.js';
import { Select } from './form.js';
import { keep } from './inputs.js';
import * as player from './player.js';

function headline({ tiles, label, columns }: Prepared): ComponentChildren {
  if (!tiles)
    return columns.length > 0 ? shortened(`A formula for ${columns.at(-1)}, from ${label}`, 120) : label;
  return [
    tiles.numbers.map((number) => <span class="tile">{number}</span>),
    <span role="img" aria-label="to make">
      →
    </span>,
    <span class="tile target">{tiles.target}</span>,
  ];
}

function statusText(): string {
  const { frame, fit } = player.race.value;
  if (player.halt.value || !frame) return player.halt.value;
  const isRunning = player.isRunning.value;
  const paused = isRunning ? '' : 'Paused. ';
  if (typeof fit === 'number' && (isRunning || (fit > 0 && !frame.hasBegun)))
    return `${paused}Looking for formulas: ${Math.floor(100 * fit)}%.`;
  return frame.hasBegun && !frame.finished ? paused + frame.status : frame.status;
}

/** The buttons that run the race, and how it stands. */
export function Controls(): VNode {
  const { prepared } = player.race.value;
  const isRunning = player.isRunning.value;
  const [label, press] = isRunning ? ['Pause', player.pause] : ['Run', player.run];
  const tone = player.halt.value.startsWith(player.REFUSAL) ? 'refusal' : '';
  return (
    <section class="panel row player" aria-label="Controls">
      <h2 class="row headline" inert={player.isOutdated.value}>
        {prepared ? headline(prepared) : 'The race'}
      </h2>
      <div class="row buttons">
        <Button label={label} onClick={press} class="primary" aria-disabled={player.isFinished.value} />
        <Button label="Step" onClick={player.step} aria-disabled={player.isFinished.value} />
        <Button label="Stop" onClick={player.stop} />
        <Button label="Reset" onClick={player.reset} />
        <Select name="pace" label="Pace" choices={[player.PACES]} onChoose={(pace) => keep({ pace })} />
      </div>
      {/* A screen reader should hear how a race ends, and not every generation. */}
      <p class={`status ${tone}`} role="status" aria-live={isRunning ? 'off' : 'polite'}>
        {statusText()}
      </p>
    </section>
  );
}
