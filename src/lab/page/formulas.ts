import { errorText, plural, r2Text, shortened } from '../../format.js';
import type { FitModel } from '../../problems/regression/fit-result.js';
import { isNumber, operatorsBeside, parseFormula } from '../../problems/regression/formula/formula.js';
import { notationsOf } from '../../problems/regression/formula/notation.js';
import { formulaCharts } from '../../report/charts/formula-charts.js';
import { copyButton, element, foldedCommand, note } from '../../report/page/browser/element.js';
import { LineChoice } from '../../report/page/browser/legend.js';
import { LiveChart } from '../../report/page/browser/live-chart.js';
import type { Fitted } from '../messages.js';
import { labelled } from './form.js';

const NOTATIONS = { text: 'Text', latex: 'LaTeX', python: 'Python', javascript: 'JavaScript' };
export const CHART_HEIGHT = 260;

function frontList({ front, best, rows }: FitModel): HTMLSelectElement {
  const options = front.map(({ rpn, expression, operations, error, r2, testR2, proven }) => {
    const fit = rows.test > 0 ? `test R² ${r2Text(testR2)}` : `R² ${r2Text(r2)}`;
    const selected = rpn === best.rpn;
    const facts = `${plural(operations, 'operation')}, error ${errorText(error)}, ${fit}${proven ? ', proven' : ''}`;
    const text = `${selected ? '★ Recommended: ' : ''}${facts}: ${shortened(expression, 100)}`;
    return element('option', { value: rpn, selected }, text);
  });
  return element('select', { id: 'front', size: 5 }, ...options);
}

function explanationOf({ front, rows, provenAmong }: FitModel): string {
  const among = provenAmong ? ` among ${provenAmong}` : '';
  const proof = front.some(({ proven }) => proven) ? ` Proven means the best of its length${among}.` : '';
  return `The error is the root mean square on the ${plural(rows.train, 'training row')}. A longer formula with less error may only follow their noise.${proof}`;
}

/** What `fit` finds: its front, and any formula of that in each notation and over the data. */
export class Formulas {
  readonly element = element('section', { className: 'formulas' });
  private readonly charts: LiveChart[] = [];

  clear(): void {
    for (const chart of this.charts.splice(0)) chart.destroy();
    this.element.replaceChildren();
  }

  show({ model, rows, verdicts, command }: Fitted): void {
    const list = frontList(model);
    const picked = element('div', { className: 'panel picked' });
    const figures = element('div', { className: 'charts' });
    const choice = new LineChoice();
    const showPicked = (): void => {
      const formula = parseFormula(list.value, operatorsBeside(model.variables));
      const written: Record<string, string> = notationsOf(formula, rows.train);
      const title = isNumber(model.best.rpn) ? 'No formula to use' : 'The formula to use';
      picked.replaceChildren(
        element('h2', {}, list.value === model.best.rpn ? title : 'Not the recommended formula'),
        ...verdicts.map(note),
        ...Object.entries(NOTATIONS).map(([notation, label]) => {
          const text = element('pre', { className: notation }, written[notation]);
          return element('div', { className: 'command' }, note(label), text, copyButton(text, `as ${label}`));
        }),
      );
      const drawings = Object.entries(formulaCharts(formula, rows, model.loss));
      for (const [index, [name, drawing]] of drawings.entries()) {
        const options = { name, choice, height: CHART_HEIGHT };
        this.charts[index]?.update(drawing);
        this.charts[index] ??= new LiveChart(figures.appendChild(element('figure', {})), drawing, options);
      }
    };
    list.addEventListener('change', showPicked);
    const where = 'Beside the data, it finds the same formulas, and gives standard errors.';
    this.element.replaceChildren(
      element(
        'div',
        { className: 'panel' },
        labelled('The best formula of each length. Pick any to see it.', list),
        note(explanationOf(model)),
        foldedCommand('Their command line', where, command),
      ),
      picked,
      figures,
      element('h2', {}, 'The race, on the same rows'),
    );
    showPicked();
    // The recommended row goes to the middle of the list.
    list.scrollTop = (list.scrollHeight * (list.selectedIndex - 2)) / list.length;
  }
}
