// Made-up tables like those of a laboratory or a textbook: few rows, repeats, outliers, and a model that is not quite true.
import { Random } from '../../src/engine/random.js';
import { errorOf, predictionsOf, type RegressionBest } from '../../src/problems/regression/answer.js';
import type { DataSet } from '../../src/problems/regression/data/data-set.js';
import { parseFormula, sizeOf } from '../../src/problems/regression/formula/formula.js';
import { OPERATORS } from '../../src/problems/regression/formula/operators.js';
import { spreadOf } from '../../src/problems/regression/setup.js';
import { madeData } from './made-data.js';
import { refitted } from './refitted.js';

/** A table, and the model that people would publish for it. One of noise has none. */
export interface SmallTable {
  name: string;
  data: DataSet;
  model?: { size: number; error: number; hasWave: boolean };
}

/** Over inputs from near 0 to 1. `2:5` is a number drawn from that range. The prices were tuned on the first set alone. */
const FORMS = {
  tuning: {
    line: '1:4 x * 0.2:3 +',
    falling: '5:8 1:4 x * -',
    power: '1:9 x 0.3:2.8 ^ *',
    saturation: '1:9 x * 0.05:0.5 x + /',
    rise: '2:9 1 -6:-1.5 x * exp - *',
    decay: '2:9 -6:-2 x * exp * 0.3:2 +',
    logistic: '2:9 1 2:5 6:11 x * - exp + /',
    peak: '2:9 -150:-20 x 0.35:0.65 - 2 ^ * exp *',
    parabola: '2:5 x * 2:5 x 2 ^ * - 2:4 +',
    plane: '1:4 x * 1:3 y * - 4:6 +',
    powers: '1:9 x 0.5:2.2 ^ * y 0.4:1.3 ^ *',
    wave: '1:3 9:20 x * 0:3 + sin * 4:6 +',
  },
  report: {
    proportion: '1:9 x *',
    growth: '1:3 1:5 x * exp *',
    logarithm: '1:3 x log * 14:20 +',
    hyperbola: '1:5 x 0.1:0.5 + /',
    hill: '2:9 1 0.2:0.5 x / 1.5:4 ^ + /',
    gompertz: '2:9 -6:-3 -7:-3 x * exp * exp *',
    surge: '5:20 x * -8:-3 x * exp *',
    resonance: '1:3 1 50:300 x 0.3:0.7 - 2 ^ * + /',
    arrhenius: '100:900 -20:-6 x 1.5:3 + / exp *',
    offsetPower: '2:9 x 1.3:3 ^ * 0.5:2 +',
    interaction: '2:5 x * y * 1:3 x * + 1:2 +',
    threeInputs: '1:4 x * 1:3 y * + 1:3 z * - 4:6 +',
  },
};
export type TableSet = keyof typeof FORMS;

const normal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());
const withOutliers = (random: Random): number => normal(random) * (random.chance(0.06) ? 5 : 1);

export function modelTable(set: TableSet, index: number): SmallTable {
  const random = new Random(`${set}/${index}`);
  const between = (low: number, high: number): number => low + (high - low) * random.fraction();
  const forms = Object.entries(FORMS[set]);
  const [form, template] = forms[index % forms.length];
  const rpn = template.replace(/(\S+):(\S+)/g, (_, low, high) => String(between(Number(low), Number(high))));
  const used = 1 + Number(/y/.test(rpn)) + Number(/z/.test(rpn));
  const needed = 3 * (template.split(':').length - 1) + (/peak|wave|resonance/.test(form) ? 10 : 0);
  const rows = random.pick([6, 7, 9, 12, 16, 24, 35, 60, 120, 300].filter((count) => count >= needed));
  const repeats = rows >= 3 * needed && random.chance(0.3) ? 3 : 1;
  const isGeometric = /power|saturation|logarithm|hill/.test(form) && random.chance(0.6);
  const columns = used + (used > 1 ? random.below(3) : 0);
  const settings = Array.from({ length: Math.ceil(rows / repeats) }, (_, row) =>
    Array.from({ length: columns }, (_, column) => {
      const place = column > 0 ? between(0.05, 1) : ((row + between(0.6, 1)) * repeats) / rows;
      return isGeometric ? 100 ** (place - 1) : place;
    }),
  );
  let row = 0;
  const data = madeData(rows, '', () => [...settings[Math.floor(row++ / repeats)], 0]);
  data.names = data.variables = [...'xyzuv'.slice(0, columns)];
  const formula = parseFormula(rpn, OPERATORS);
  const exact = predictionsOf(formula, data);

  const kind = random.pick(['even', 'even', 'outliers', 'growing', /peak/.test(form) ? 'even' : 'relative']);
  const level = 0.01 * (rows < 12 ? 15 : rows < 30 ? 30 : 60) ** random.fraction();
  const [spread, size] = [spreadOf(exact), spreadOf(exact, undefined, 0)];
  const [flaw, frequency, phase] = [random.pick([0, 0.5, 1]), between(5, 15), between(0, 6)];
  data.target = exact.map((value, row) => {
    const noise = kind === 'outliers' ? withOutliers(random) : normal(random);
    const miss =
      level * (noise + flaw * Math.sin((frequency * Math.floor(row / repeats) * repeats) / rows + phase));
    if (kind === 'relative') return value * Math.exp((miss * spread) / size);
    return value + miss * spread * (kind === 'growing' ? Math.sqrt(Math.abs(value) / size) : 1);
  });
  const fitted = refitted(formula, { ...data, loss: kind === 'relative' ? 'relative' : 'squared' });
  const model = { size: sizeOf(formula), error: errorOf(fitted, data), hasWave: rpn.includes('sin') };
  const unit = (): number => 10 ** between(-1, 3);
  const [inputs, scale] = [
    data.inputs.map((column) =>
      column.map(
        (
          (by) => (value: number) =>
            value * by
        )(unit()),
      ),
    ),
    unit(),
  ];
  return {
    name: `${form}, ${rows} rows, ${kind}`,
    data: { ...data, inputs, target: data.target.map((value) => value * scale) },
    model: { ...model, error: model.error * scale },
  };
}

const NOISES: Record<string, (random: Random) => number> = {
  normal,
  uniform: (random) => random.fraction(),
  'far from 0': (random) => 50 + 5 * normal(random),
  skewed: (random) => Math.exp(normal(random)),
  outliers: withOutliers,
};

export function noiseTable(set: TableSet, index: number): SmallTable {
  const random = new Random(`${set}/noise/${index}`);
  const [kind, noise] = Object.entries(NOISES)[index % 5];
  const [rows, columns] = [
    random.pick([12, 12, 16, 20, 30, 50, 100, 200]),
    random.pick([1, 1, 2, 3, 5, 8, 12]),
  ];
  const input = random.pick([normal, (random: Random) => 1 + 9 * random.fraction()]);
  const data = madeData(rows, `${set}/rows/${index}`, (random) => [
    ...Array.from({ length: columns }, () => input(random)),
    noise(random),
  ]);
  return { name: `${kind} noise, ${rows} rows of ${columns}`, data };
}

/** A constant for noise. Else no sine unless the model has one, at most six more nodes, and 1.5 times the error on all rows. */
export function isAsPublished({ rpn, size }: RegressionBest, { data, model }: SmallTable): boolean {
  if (!model) return size === 1 && Number.isFinite(Number(rpn));
  const error = errorOf(parseFormula(rpn, OPERATORS), data);
  return (
    (model.hasWave || !/\b(sin|cos)\b/.test(rpn)) && size <= model.size + 6 && error <= 1.5 * model.error
  );
}
