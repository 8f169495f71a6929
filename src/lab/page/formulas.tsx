import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { errorText, plural, r2Text, shortened } from '../../format.js';
import type { FitModel } from '../../problems/regression/fit-result.js';
import { isNumber, operatorsBeside, parseFormula } from '../../problems/regression/formula/formula.js';
import { notationsOf } from '../../problems/regression/formula/notation.js';
import { formulaCharts } from '../../report/charts/formula-charts.js';
import { LiveChart } from '../../report/page/browser/live-chart.js';
import { Copyable, FoldedCommand } from '../../report/page/browser/widgets.js';
import type { Fitted } from '../messages.js';
import { Field } from './form.js';

const NOTATIONS = { text: 'Text', latex: 'LaTeX', python: 'Python', javascript: 'JavaScript' };
export const CHART_HEIGHT = 260;

function frontOptions({ front, best, rows }: FitModel): VNode[] {
  return front.map(({ rpn, expression, operations, error, r2, testR2, proven }) => {
    const fit = rows.test > 0 ? `test R² ${r2Text(testR2)}` : `R² ${r2Text(r2)}`;
    const facts = `${plural(operations, 'operation')}, error ${errorText(error)}, ${fit}${proven ? ', proven' : ''}`;
    const text = `${rpn === best.rpn ? '★ Recommended: ' : ''}${facts}: ${shortened(expression, 100)}`;
    return <option value={rpn}>{text}</option>;
  });
}

function explanationOf({ front, rows, provenAmong }: FitModel): string {
  const among = provenAmong ? ` among ${provenAmong}` : '';
  const proof = front.some(({ proven }) => proven) ? ` Proven means the best of its length${among}.` : '';
  return `The error is the root mean square on the ${plural(rows.train, 'training row')}. A longer formula with less error may only follow their noise.${proof}`;
}

/** What `fit` finds: its front, and any formula of that in each notation and over the data. */
export function Formulas({ model, rows, verdicts, command }: Fitted): VNode {
  const [picked, pick] = useState(model.best.rpn);
  const [written, drawings] = useMemo(() => {
    const formula = parseFormula(picked, operatorsBeside(model.variables));
    return [
      notationsOf(formula, rows.train) as Record<string, string>,
      formulaCharts(formula, rows, model.loss),
    ];
  }, [picked]);
  const list = useRef<HTMLSelectElement>(null);
  useLayoutEffect(() => {
    // The recommended row goes to the middle of the list.
    const { scrollHeight, selectedIndex, length } = list.current as HTMLSelectElement;
    list.current?.scrollTo(0, (scrollHeight * (selectedIndex - 2)) / length);
  }, []);
  const title = isNumber(model.best.rpn) ? 'No formula to use' : 'The formula to use';
  const where = 'Beside the data, it finds the same formulas, and gives standard errors.';
  const notations = Object.entries(NOTATIONS).map(([notation, label]) => [
    <p class="note">{label}</p>,
    <Copyable text={written[notation]} what={`as ${label}`} />,
  ]);
  const charts = Object.entries(drawings).map(([name, drawing]) => (
    <LiveChart name={name} drawing={drawing} height={CHART_HEIGHT} />
  ));
  return (
    <section class="formulas">
      <div class="panel">
        <Field name="front" label="The best formula of each length. Pick any to see it.">
          <select
            id="front"
            size={5}
            ref={list}
            value={picked}
            onInput={(event) => pick(event.currentTarget.value)}
          >
            {frontOptions(model)}
          </select>
        </Field>
        <p class="note">{explanationOf(model)}</p>
        <FoldedCommand title="Their command line" where={where} command={command} />
      </div>
      <div class="panel picked">
        <h2>{picked === model.best.rpn ? title : 'Not the recommended formula'}</h2>
        {verdicts.map((verdict) => (
          <p class="note">{verdict}</p>
        ))}
        <div class="notations">{notations}</div>
      </div>
      <div class="charts">{charts}</div>
      <h2>The race, on the same rows</h2>
    </section>
  );
}
