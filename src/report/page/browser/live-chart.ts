import type { Chart } from 'chart.js';
import {
  type ChartSpec,
  type Drawing,
  edited,
  type Figure,
  HEIGHT,
  headingOf,
  namesIn,
  showing,
} from '../../charts/drawing.js';
import { darkened, narrowed } from '../../charts/layout.js';
import { lowerPanelsHeight } from '../../charts/line-chart.js';
import { chartOn, setUpCharts } from '../../charts/plugins/set-up.js';
import { LIGHT } from '../../charts/style.js';
import { numbersOf } from '../../charts/values.js';
import { csvText } from '../../tables/csv.js';
import { button, download, element, note } from './element.js';
import { Legend, type LineChoice } from './legend.js';
import { Readout } from './readout.js';

const PIXEL_RATIO = 2;

/** A chart as in the PNG files: on white, with its title and legend. */
function pictureOf(drawing: Drawing): HTMLCanvasElement {
  const { configuration, width, height } = edited(drawing, ({ options }) => {
    Object.assign(options, { responsive: false, events: [], devicePixelRatio: PIXEL_RATIO });
  });
  const chart = chartOn(element('canvas', { width, height }), configuration);
  // Destroying a chart clears its canvas.
  const picture = element('canvas', { width: chart.canvas.width, height: chart.canvas.height });
  const context = picture.getContext('2d') as CanvasRenderingContext2D;
  context.fillStyle = LIGHT.paper;
  context.fillRect(0, 0, picture.width, picture.height);
  context.drawImage(chart.canvas, 0, 0);
  chart.destroy();
  return picture;
}

interface Options {
  /** What saved files are called, less the extension. */
  name: string;
  /** Share one among charts that should hide the same lines. */
  choice: LineChoice;
  members?: Figure['members'];
  /** Is told the labels that are hidden, whenever the chart is drawn. */
  onDraw?(hidden: string[]): void;
  /** The height of a line chart's plot, if not the drawing's own. */
  height?: number;
}

/** What a picture spends on its title, which here is text above the canvas. */
const HEADING_HEIGHT = 100;
const darkScheme = matchMedia('(prefers-color-scheme: dark)');

const { fontFamily } = getComputedStyle(document.body);
setUpCharts({ regular: fontFamily, bold: fontFamily });

/**
 * A chart in a page. Its title and legend are text, its values can be read by pointer or keyboard, and it can
 * be saved. It follows the window's width and colour scheme, and prints as its picture.
 */
export class LiveChart {
  /** Holds the buttons that save it, and has room for more. */
  readonly tools = element('div', { className: 'row tools' });
  private readonly title = element('h3', {});
  private readonly subtitle = note('');
  private readonly canvas = element('canvas', { ariaHidden: 'true' });
  private readonly frame = element('div', { className: 'frame', tabIndex: 0, role: 'application' });
  private readonly printed = element('div', { className: 'printed' });
  private readonly listeners = new AbortController();
  private readonly resizes = new ResizeObserver(() => this.frame.clientWidth !== this.width && this.draw());
  private readonly legend: Legend;
  private readonly readout: Readout;
  /** The drawing, less what the reader hid. */
  private shown: Drawing;
  private chart?: Chart;
  private width = 0;

  /** Fills `figure`, which must be in the document. */
  constructor(
    figure: Element,
    private drawing: Drawing,
    private readonly options: Options,
  ) {
    this.shown = drawing;
    this.frame.append(this.canvas);
    this.legend = new Legend(options.choice, new Map(options.members));
    this.readout = new Readout(this.frame, () => ({ chart: this.chart as Chart, drawing: this.shown }));
    const savePicture = (): void =>
      pictureOf(this.shown).toBlob((png) => png && download(`${options.name}.png`, png));
    const saveNumbers = (): void =>
      download(`${options.name}.csv`, new Blob([csvText(numbersOf(this.shown))], { type: 'text/csv' }));
    this.tools.append(
      button('Save picture', savePicture, { className: 'small' }),
      button('Save numbers', saveNumbers, { className: 'small' }),
    );
    figure.classList.add('chart');
    const caption = element('figcaption', {}, this.title, this.subtitle);
    figure.replaceChildren(caption, this.frame, this.legend.element, this.tools, this.printed);
    this.draw();
    const { signal } = this.listeners;
    for (const source of [this.options.choice, darkScheme])
      source.addEventListener('change', () => this.draw(), { signal });
    // A canvas keeps its size on the screen when the page is laid out for paper.
    addEventListener('beforeprint', () => this.printed.replaceChildren(pictureOf(this.shown)), { signal });
    addEventListener('afterprint', () => this.printed.replaceChildren(), { signal });
    this.resizes.observe(figure);
  }

  /** Shows another drawing of the same type. Hidden lines, the focus and the readout stay. */
  update(drawing: Drawing): void {
    this.drawing = drawing;
    this.draw();
  }

  destroy(): void {
    this.listeners.abort();
    this.resizes.disconnect();
    this.chart?.destroy();
  }

  private draw(): void {
    const { drawing, legend } = this;
    this.shown = showing(drawing, legend.shows);
    this.options.onDraw?.(namesIn(drawing).filter((label) => !legend.shows(label)));
    const { title, subtitle } = headingOf(this.shown);
    this.title.textContent = title;
    this.subtitle.textContent = subtitle;
    this.frame.ariaLabel = `${title}. The arrow keys read its values.`;
    legend.show(drawing.configuration);
    this.width = this.frame.clientWidth;
    // It is in a hidden part of the page, and is drawn when that is shown.
    if (this.width === 0) return;
    const fitted = narrowed(this.shown, this.width);
    const { configuration } = edited(darkScheme.matches ? darkened(fitted) : fitted, ({ options }) => {
      const hidden = { display: false };
      Object.assign(options.plugins, { title: hidden, subtitle: hidden, legend: hidden });
      Object.assign(options, { responsive: false, maintainAspectRatio: false, events: [] });
    });
    const height = configuration.type === 'line' ? this.lineChartHeight() : fitted.height - HEADING_HEIGHT;
    this.frame.style.height = `${height}px`;
    this.paint(configuration, height);
    this.readout.refresh();
  }

  private paint(configuration: ChartSpec, height: number): void {
    const { chart, width } = this;
    if (!chart) {
      this.chart = chartOn(Object.assign(this.canvas, { width, height }), configuration);
      return;
    }
    Object.assign(chart, { data: configuration.data, options: configuration.options });
    chart.update();
    if (chart.width !== width || chart.height !== height) chart.resize(width, height);
  }

  private lineChartHeight(): number {
    const usual = Math.min(HEIGHT - HEADING_HEIGHT, Math.max(0.62 * this.width, 330));
    return Math.round((this.options.height ?? usual) + lowerPanelsHeight(this.drawing));
  }
}
