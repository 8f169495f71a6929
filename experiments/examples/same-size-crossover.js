import { defineCrossover } from 'countdown-gp';

// Trades a subtree for one of about its size, so that children neither bloat nor collapse.
export default defineCrossover(({ random, subtreeStart, options }) => {
  const { tries = 4 } = options;

  const randomSubtree = (parent) => {
    const root = random.below(parent.length);
    const start = subtreeStart(parent, root);
    return { start, end: root + 1, size: root + 1 - start };
  };

  return (mother, father, child) => {
    const cut = randomSubtree(mother);
    let gift = randomSubtree(father);
    for (let tried = 1; tried < tries; tried++) {
      const other = randomSubtree(father);
      if (Math.abs(other.size - cut.size) < Math.abs(gift.size - cut.size)) gift = other;
    }
    child.splice(mother, cut.start, cut.end, father, gift.start, gift.end);
  };
});
