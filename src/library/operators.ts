import type { Crossover, Mutation, OperatorFactory, Selection } from '../engine/operators.js';
import type { OwnSearch } from '../experiment/own/search.js';

type Define<Operator> = <Options = Record<string, unknown>>(
  factory: OperatorFactory<Operator, Options>,
) => OperatorFactory<Operator, Options>;

/** Gives types to a crossover of your own, and returns it as it is. */
export const defineCrossover: Define<Crossover> = (factory) => factory;

/** Gives types to a mutation of your own, and returns it as it is. */
export const defineMutation: Define<Mutation> = (factory) => factory;

/** Gives types to a selection of your own, and returns it as it is. */
export const defineSelection: Define<Selection> = (factory) => factory;

/** Gives types to a search of your own, and returns it as it is. */
export function defineSearch<Options = Record<string, unknown>>(
  search: OwnSearch<Options>,
): OwnSearch<Options> {
  return search;
}
