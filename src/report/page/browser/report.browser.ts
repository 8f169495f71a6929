import type { PageData } from '../page-data.js';
import { commandBox } from './copy.js';
import { LineChoice } from './legend.js';
import { startPicker } from './picker.js';
import { showChart } from './report-chart.js';
import { makeSortable } from './sort-table.js';

const { charts, instances, replayable }: PageData = JSON.parse(
  document.querySelector('#data')?.textContent ?? '',
);
const context = { choice: new LineChoice(), replayable };

for (const table of document.querySelectorAll('table')) makeSortable(table);
for (const command of document.querySelectorAll('pre.command'))
  command.replaceWith(commandBox(command.textContent ?? ''));
for (const [index, figure] of document.querySelectorAll('#charts figure').entries())
  showChart(figure, charts[index], context);
const place = document.querySelector('#instance');
if (place) startPicker(place, instances, context);
