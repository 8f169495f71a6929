import { signal } from '@preact/signals';
import { Chart } from 'chart.js';
import type { RenderableProps, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { configurationOf, setUpCharts } from '../../charts/canvas/configuration.js';
import { type Drawing, type Listed, relabelled, subtitleOf } from '../../charts/drawing.js';
import { heightFor, laidOut, lowerPanelsHeight } from '../../charts/layout.js';
import { DARK, LIGHT } from '../../charts/style.js';
import { numbersOf } from '../../charts/values.js';
import { csvText } from '../../tables/csv.js';
import { hiddenNames, isShown, Legend } from './legend.js';
import { Readout } from './readout.js';
import { Button, download, useWidth } from './widgets.js';

const { fontFamily } = getComputedStyle(document.body);
setUpCharts({ regular: fontFamily, bold: fontFamily });

const darkScheme = matchMedia('(prefers-color-scheme: dark)');
const isDark = signal(darkScheme.matches);
darkScheme.addEventListener('change', () => {
  isDark.value = darkScheme.matches;
});

const PIXEL_RATIO = 2;

const canvasOf = ({ width, height }: Record<'width' | 'height', number>): HTMLCanvasElement =>
  Object.assign(document.createElement('canvas'), { width, height });

/** A chart as in the PNG files: on white, with its title and legend. */
function pictureOf(drawing: Drawing): HTMLCanvasElement {
  const layout = laidOut(drawing);
  const configuration = configurationOf(drawing, { ...layout, theme: LIGHT }, PIXEL_RATIO);
  const chart = new Chart(canvasOf(layout), configuration);
  // Destroying a chart clears its canvas.
  const picture = canvasOf(chart.canvas);
  const context = picture.getContext('2d') as CanvasRenderingContext2D;
  context.fillStyle = LIGHT.paper;
  context.fillRect(0, 0, picture.width, picture.height);
  context.drawImage(chart.canvas, 0, 0);
  chart.destroy();
  return picture;
}

/** What a picture spends on its heading, which here is text above the canvas. */
const HEADING_HEIGHT = 100;

/** `asked` is the height of a line chart's first panel. */
function plotHeight(drawing: Drawing, width: number, asked: number | undefined): number {
  const height = asked ?? Math.min(420, Math.max(0.62 * width, 330));
  if (drawing.kind === 'lines') return Math.round(height + lowerPanelsHeight(drawing));
  return heightFor(drawing, width, 'none') - HEADING_HEIGHT;
}

/** The bare plot, which follows the window's width and colour scheme. */
function Plot({ drawing, heightAt }: { drawing: Drawing; heightAt(width: number): number }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const width = useWidth(box);
  const [drawn, setDrawn] = useState<{ chart: Chart; drawing: Drawing }>();
  const [height, theme] = [heightAt(width), isDark.value ? DARK : LIGHT];
  useLayoutEffect(() => {
    if (width === 0) return;
    const canvas = Object.assign(box.current?.firstChild as HTMLCanvasElement, { width, height });
    const bare = { ...drawing, title: '', subtitle: '' };
    const look = { width, legend: 'none', theme } as const;
    const chart = new Chart(canvas, configurationOf(bare, look, devicePixelRatio));
    setDrawn({ chart, drawing });
    return () => chart.destroy();
  }, [drawing, width, height, theme]);
  return (
    <div class="plot" ref={box} style={{ height: `${height}px` }}>
      <canvas />
      {drawn && <Readout {...drawn} />}
    </div>
  );
}

/**
 * A chart in a page. Its title and legend are text, its values can be read by pointer or keyboard, and it prints
 * as its picture. Its saved files are called `name`, and its children stand beside the buttons that save them.
 */
export function LiveChart(props: RenderableProps<{ drawing: Listed; name: string; height?: number }>): VNode {
  const { drawing, name, height, children } = props;
  const shown = useMemo(
    () => relabelled(drawing, (label) => isShown(drawing, label) && label),
    [drawing, hiddenNames.value],
  );
  const printed = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // A canvas keeps its size on the screen when the page is laid out for paper.
    const print = (): void => printed.current?.replaceChildren(pictureOf(shown));
    addEventListener('beforeprint', print);
    return () => removeEventListener('beforeprint', print);
  }, [shown]);
  const savePicture = (): void => pictureOf(shown).toBlob((png) => png && download(`${name}.png`, png));
  const saveNumbers = (): void => download(`${name}.csv`, csvText(numbersOf(shown)));
  return (
    <figure class="chart" data-name={name}>
      <figcaption>
        <h3>{shown.title}</h3>
        <p class="note">{subtitleOf(shown)}</p>
      </figcaption>
      <Plot drawing={shown} heightAt={(width) => plotHeight(drawing, width, height)} />
      <Legend drawing={drawing} />
      <div class="row tools">
        <Button label="Save picture" onClick={savePicture} class="small" />
        <Button label="Save numbers" onClick={saveNumbers} class="small" />
        {children}
      </div>
      <div class="printed" ref={printed} />
    </figure>
  );
}
