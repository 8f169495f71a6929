import type { Plugin } from 'chart.js';
import { chartOn } from '../../charts/drawing/set-up.js';
import { edited } from '../../charts/edit.js';
import type { Drawing } from '../../charts/figure.js';
import { numbersOf } from '../../charts/numbers.js';
import { LIGHT } from '../../charts/style.js';
import { csvText } from '../../tables/csv.js';
import { element } from './element.js';

const PIXEL_RATIO = 2;
/** Long enough for the browser to have begun the download. */
const LINK_LIFE_MS = 60_000;

const paper: Plugin = {
  id: 'paper',
  beforeDraw({ ctx: context, width, height }): void {
    context.fillStyle = LIGHT.paper;
    context.fillRect(0, 0, width, height);
  },
};

/** Hands the reader a file that was made in the page. */
export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
}

/** A chart as in the PNG files: on white, with its title and legend. Hidden lines are left out. */
export function pictureOf(drawing: Drawing): HTMLCanvasElement {
  const { configuration, width, height } = edited(drawing, ({ data, options }) => {
    data.datasets = data.datasets.filter(({ hidden }) => !hidden);
    Object.assign(options, { responsive: false, events: [], devicePixelRatio: PIXEL_RATIO });
  });
  const canvas = element('canvas', { width, height });
  const chart = chartOn(canvas, { ...configuration, plugins: [paper] });
  // Destroying a chart clears its canvas.
  const picture = element('canvas', { width: chart.canvas.width, height: chart.canvas.height });
  picture.getContext('2d')?.drawImage(chart.canvas, 0, 0);
  chart.destroy();
  return picture;
}

export function savePicture(name: string, drawing: Drawing): void {
  pictureOf(drawing).toBlob((png) => png && download(`${name}.png`, png));
}

export function saveNumbers(name: string, drawing: Drawing): void {
  const { header, rows } = numbersOf(drawing);
  download(`${name}.csv`, new Blob([csvText(header, rows)], { type: 'text/csv' }));
}
