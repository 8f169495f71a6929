import { DECIMAL_MARKS } from '../../problems/regression/data/numbers.js';
import { choiceFlag } from './flags.js';

export const decimalFlag = {
  ...choiceFlag('decimal', '', DECIMAL_MARKS),
  describe: 'The decimal mark, . or , where a number such as 1,234 is ambiguous',
};
