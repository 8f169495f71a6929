// Program synthesis over lists: from six examples, find the sum of the squares of a list.
const sumOfSquares = (list) => list.reduce((sum, item) => sum + item * item, 0);
const casesOf = (lists) => lists.map((list) => ({ inputs: [list], output: sumOfSquares(list) }));
const unseen = Array.from({ length: 100 }, (_, seed) =>
  Array.from({ length: seed % 9 }, (_, index) => ((seed * 37 + index * index * 11) % 41) - 20),
);

// The fold's body is a value of its own type: a function of the total so far and of the item.
const inBody = (combine) => ({
  takes: ['body', 'body'],
  returns: 'body',
  run: (left, right) => (total, item) => combine(left(total, item), right(total, item)),
});

export default {
  variables: { list: 'list' },
  returns: 'int',
  primitives: {
    0: { returns: 'int', run: () => 0 },
    1: { returns: 'int', run: () => 1 },
    fold: {
      takes: ['body', 'int', 'list'],
      returns: 'int',
      run: (body, start, list) => list.reduce(body, start),
    },
    total: { returns: 'body', run: () => (total) => total },
    item: { returns: 'body', run: () => (_, item) => item },
    '+': inBody((a, b) => a + b),
    '-': inBody((a, b) => a - b),
    '*': inBody((a, b) => a * b),
    max: inBody(Math.max),
  },
  cases: casesOf([[], [3], [1, 2], [-4, 5], [2, 0, 7], [6, -1, 1, 2]]),
  testCases: casesOf(unseen),
  maxSize: 21,
};
