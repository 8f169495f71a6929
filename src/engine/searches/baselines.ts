import type { Generations, SearchContext } from './search.js';

// These searches keep no population. Their "generation" is the last `population` programs that they tried.

type WalkContext = SearchContext<{ temperature: number; cooling: number; preferShorter: boolean }>;

export function* randomSearch(context: SearchContext<unknown>): Generations {
  for (const tried = context.createPopulation(); ; tried.clear()) {
    context.fillWithRandom(tried);
    yield tried;
  }
}

/** Mutates one program, and moves to the child if it is no worse or, while hot, by chance. */
function* walk(context: WalkContext, startTemperature: number): Generations {
  const { options, random } = context;
  const shouldRestart = context.restartRule();
  const tried = context.createPopulation();
  const current = context.createPopulation(1);
  let temperature = startTemperature;

  const accepts = (member: number): boolean => {
    const [held, error] = [current.errors[0], tried.errors[member]];
    const isLonger = options.preferShorter && tried.lengths[member] > current.lengths[0];
    if (error < held || (error === held && !isLonger)) return true;
    // Errors span orders of magnitude, so a step up is measured as a ratio.
    return temperature > 0 && random.chance(((1 + held) / (1 + error)) ** (1 / temperature));
  };
  const consider = (member: number): void => {
    if (current.size === 0) current.add(tried, member);
    else if (accepts(member)) current.replace(0, tried, member);
  };

  for (; ; tried.clear()) {
    while (tried.size < tried.capacity && !context.finished) {
      if (current.size === 0) context.addRandom(tried);
      else if (!context.addSuggestion(tried)) context.addMutant(tried, current, 0);
      consider(tried.size - 1);
    }
    const migrants = yield tried;
    migrants?.forEach(consider);
    temperature *= options.cooling;
    if (shouldRestart(tried)) {
      current.clear();
      temperature = startTemperature;
    }
  }
}

export function hillClimbing(context: WalkContext): Generations {
  return walk(context, 0);
}

export function simulatedAnnealing(context: WalkContext): Generations {
  return walk(context, context.options.temperature);
}
