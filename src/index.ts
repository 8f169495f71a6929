export { InputError } from './errors.js';
export { defineProblem } from './problems/custom/definition.js';
