import { defineSearch } from 'countdown-gp';

// MAP-Elites keeps the best program in each cell of a grid, here of length against depth, and breeds from
// all cells alike. Programs of every shape stay in play, however far ahead the best one is.
export default defineSearch(function* (context) {
  const { random, options, arityOf } = context;
  const { lengths = 16, depths = 8 } = options;
  const archive = context.createPopulation(lengths * depths);
  const placeOfCell = new Map();

  function depthOf({ genes }) {
    const stack = [];
    for (const gene of genes) {
      const operands = stack.splice(Math.max(0, stack.length - arityOf(gene)));
      stack.push(1 + Math.max(-1, ...operands));
    }
    return stack.at(-1);
  }

  function cellOf(population, member) {
    const length = Math.min(population.lengths[member], lengths - 1);
    const depth = Math.min(depthOf(population.genomeOf(member)), depths - 1);
    return length * depths + depth;
  }

  function file(population, member) {
    const error = population.errors[member];
    if (error === Infinity) return;
    const cell = cellOf(population, member);
    const place = placeOfCell.get(cell);
    if (place === undefined) {
      placeOfCell.set(cell, archive.size);
      archive.add(population, member);
    } else if (error <= archive.errors[place]) {
      // An equal newcomer wins, so that a cell can drift across a plateau.
      archive.replace(place, population, member);
    }
  }

  const batch = context.createPopulation();
  const anyElite = () => random.below(archive.size);
  const shouldRestart = context.restartRule();
  while (!context.finished) {
    batch.clear();
    if (archive.size === 0) context.fillWithRandom(batch);
    else context.fillWithChildren(batch, archive, anyElite);
    yield batch;
    for (let member = 0; member < batch.size; member++) file(batch, member);
    if (shouldRestart(batch)) {
      archive.clear();
      placeOfCell.clear();
    }
  }
});
