import { element } from '../../report/page/browser/element.js';
import { fragmentOf, settingsIn } from '../settings.js';
import { Form, redraw } from './form.js';
import { Engine, Player } from './player.js';
import { problemFields, takeFile } from './problem-form.js';
import { raceFields, showRacerNames } from './racer-form.js';
import { Stage } from './stage.js';

const form = new Form(settingsIn(location.hash));
const stage = new Stage();
const engine = new Engine(JSON.parse(document.getElementById('worker')?.textContent ?? ''));
const player = new Player(form, engine, stage);
const deal = (): Promise<void> => player.deal();
const problem = element('section', { className: 'panel problem' });
const racers = element('section', { className: 'panel racers' });

function drawFields(): void {
  redraw(problem, problemFields(form, deal));
  redraw(racers, raceFields(form));
}

function start(): void {
  drawFields();
  showRacerNames(form);
  stage.clear();
  player.reset();
}

function keepInAddress(): void {
  history.replaceState(null, '', `#${fragmentOf(form.settings)}`);
  stage.link.textContent = location.href;
}

form.addEventListener('reshape', drawFields);
form.addEventListener('change', () => showRacerNames(form));
for (const event of ['change', 'pace']) form.addEventListener(event, keepInAddress);
addEventListener('hashchange', () => {
  form.settings = settingsIn(location.hash);
  start();
});
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  takeFile(form, file);
});

for (const panel of [problem, racers]) {
  panel.addEventListener('keydown', ({ key, target }) => {
    if (key === 'Enter' && target instanceof HTMLInputElement && target.type === 'text') player.run();
  });
}

// Run follows the problem, for those who move by Tab.
document.querySelector('main')?.append(problem, player.element, racers, stage.element);
start();
player.runButton.focus({ preventScroll: true });
