import { z } from 'zod';
import { DECIMAL_MARKS } from './numbers.js';

/** The keys of a config that say how to read a file of data, beside its `file` and `target`. */
export const dataOptionsShape = {
  ignore: z.array(z.string().min(1)).optional().describe('Columns to leave out, by name.'),
  decimal: z
    .enum(DECIMAL_MARKS)
    .optional()
    .describe('The decimal mark, for a file in which a number such as 1,234 is ambiguous.'),
};
