import type { Chart } from 'chart.js';
import { setUpCharts } from '../../charts/drawing/set-up.js';
import type { PageData } from '../page-data.js';
import { showChart } from './live-chart.js';
import { programCard } from './program-card.js';

function startPicker(picker: HTMLSelectElement, { instances, replayable }: PageData): void {
  const figure = document.querySelector('#instance-chart');
  let chart: Chart | undefined;
  const show = (): void => {
    const { convergence, cards } = instances[picker.selectedIndex];
    document.querySelector('#cards')?.replaceChildren(...cards.map((card) => programCard(card, replayable)));
    chart?.destroy();
    if (figure) chart = showChart(figure, convergence);
  };
  picker.addEventListener('change', show);
  show();
}

const data: PageData = JSON.parse(document.querySelector('#data')?.textContent ?? '');
const { fontFamily } = getComputedStyle(document.body);
setUpCharts({ regular: fontFamily, bold: fontFamily });
document.querySelectorAll('figure.chart').forEach((figure, index) => {
  showChart(figure, data.charts[index]);
});
const picker = document.querySelector('select');
if (picker) startPicker(picker, data);
