import { render } from 'preact';
import { settingsIn } from '../settings.js';
import { Controls } from './controls.js';
import { describedFile, settings } from './inputs.js';
import { faults, race, reset } from './player.js';
import { ProblemForm, takeFile } from './problem-form.js';
import { RacerForm } from './racer-form.js';
import { Stage } from './stage.js';

addEventListener('hashchange', () => {
  settings.value = settingsIn(location.hash);
  describedFile.value = '';
  race.value = {};
  faults.value = [];
  reset();
});
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  const file = event.dataTransfer?.files[0];
  if (file) event.preventDefault();
  takeFile(file);
});

// Run follows the problem, for those who move by Tab.
render([<ProblemForm />, <Controls />, <RacerForm />, <Stage />], document.querySelector('main') as Element);
reset();
document.querySelector<HTMLElement>('.primary')?.focus({ preventScroll: true });
