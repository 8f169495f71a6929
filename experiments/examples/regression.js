// Symbolic regression: find the formula behind twenty points.
const points = Array.from({ length: 20 }, (_, index) => -1 + (2 * index) / 19);
const quartic = (x) => x ** 4 + x ** 3 + x ** 2 + x;

export default {
  variables: ['x'],
  primitives: {
    '+': (a, b) => a + b,
    '-': (a, b) => a - b,
    '*': (a, b) => a * b,
    '/': (a, b) => a / b,
    sin: (a) => Math.sin(a),
    cos: (a) => Math.cos(a),
  },
  score(program) {
    let total = 0;
    for (const x of points) total += Math.abs(program(x) - quartic(x));
    const error = total / points.length;
    // Rounding noise counts as 0, so that the shorter of two right formulas wins.
    return error < 1e-9 ? 0 : error;
  },
  optimum: { error: 0 },
  maxSize: 31,
};
