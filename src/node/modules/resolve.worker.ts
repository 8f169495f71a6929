import type { ResolveHook } from 'node:module';

/** A hook for Node's loader, which hands a module's digest down to the files that it imports. */
export const resolve: ResolveHook = (specifier, context, nextResolve) => {
  const [query] = context.parentURL?.match(/\?digest=\w+$/) ?? [];
  const isPlainFile = /^(\.{0,2}\/|file:)[^?#]*$/.test(specifier) && !context.conditions.includes('require');
  return nextResolve(query && isPlainFile ? specifier + query : specifier, context);
};
