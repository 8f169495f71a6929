import {
  Chart,
  type ChartConfiguration,
  type ChartMeta,
  type ChartType,
  type LegendItem,
  type TooltipItem,
} from 'chart.js';
import type { Cell } from '../../charts/drawing/cells.js';
import { legendItems } from '../../charts/drawing/legend.js';
import type { RangedPoint } from '../../charts/drawing/ranges.js';
import { formatShare, formatValue } from '../../charts/drawing/text.js';
import type { Drawing } from '../../charts/figure.js';
import { element } from './element.js';

/** What a picture spends on its title, which here is text above the canvas. */
const HEADING_HEIGHT = 100;

function tooltipLabel({ chart, dataset, datasetIndex, raw }: TooltipItem<'line'>): string {
  const { type, vScale } = chart.getDatasetMeta(datasetIndex) as ChartMeta<'line'>;
  if (type === 'matrix') return (raw as Cell).text;
  if (type === 'boxplot') {
    return ['min', 'q1', 'median', 'q3', 'max']
      .map((name) => `${name} ${formatValue((raw as Record<string, number>)[name])}`)
      .join(', ');
  }
  const { x, y, low, high } = raw as RangedPoint;
  const isShare =
    (vScale?.options as { ticks?: { format?: object } } | undefined)?.ticks?.format !== undefined;
  const format = isShare ? formatShare : formatValue;
  const range =
    typeof low === 'number' && typeof high === 'number' ? ` (${format(low)} to ${format(high)})` : '';
  return `${dataset.label}: ${format((type === 'bar' ? x : y) ?? 0)}${range}`;
}

function swatch({ strokeStyle, lineDash }: LegendItem): SVGElement {
  const [svg, line] = ['svg', 'path'].map((tag) =>
    document.createElementNS('http://www.w3.org/2000/svg', tag),
  );
  line.setAttribute('d', 'M0 6h38');
  line.setAttribute('stroke', String(strokeStyle));
  line.setAttribute('stroke-dasharray', lineDash?.join(' ') || 'none');
  svg.append(line);
  return svg;
}

/** A legend of buttons, since the one that chart.js draws is out of the keyboard's reach. */
function legend(chart: Chart): HTMLElement {
  const buttons = legendItems(chart).map((item) => {
    const button = element('button', { type: 'button', ariaPressed: 'true' }, swatch(item), item.text);
    button.addEventListener('click', () => {
      const shown = button.ariaPressed === 'false';
      button.ariaPressed = String(shown);
      chart.data.datasets.forEach(({ label }, index) => {
        if (label === item.text) chart.setDatasetVisibility(index, shown);
      });
      chart.update();
    });
    return button;
  });
  return element('div', { className: 'legend', role: 'group', ariaLabel: 'Show or hide a line' }, ...buttons);
}

/** Fills a figure with a chart. Its title and legend become text, which wraps in a narrow window. */
export function showChart(figure: Element, { configuration, height }: Drawing): Chart {
  const { options = {}, ...rest } = structuredClone(configuration) as ChartConfiguration<'line'>;
  const [title, subtitle] = [options.plugins?.title?.text, options.plugins?.subtitle?.text].map(String);
  const canvas = element('canvas', { role: 'img', ariaLabel: `${title}. ${subtitle}` });
  const frame = element('div', { className: 'frame' }, canvas);
  frame.style.height = `${height - HEADING_HEIGHT}px`;
  figure.replaceChildren(
    element('figcaption', {}, element('h3', {}, title), element('p', {}, subtitle)),
    frame,
  );
  const hidden = { display: false };
  const tooltip = {
    callbacks: { label: tooltipLabel, ...((rest.type as ChartType) === 'matrix' && { title: () => '' }) },
  };
  const chart = new Chart(canvas, {
    ...rest,
    options: {
      ...options,
      maintainAspectRatio: false,
      interaction: { mode: 'nearest', intersect: rest.type !== 'line' },
      plugins: { ...options.plugins, title: hidden, subtitle: hidden, legend: hidden, tooltip },
    },
  });
  if (rest.type === 'line') figure.append(legend(chart as Chart));
  return chart as Chart;
}
