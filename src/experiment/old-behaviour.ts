/** The options that a stored algorithm may lack, each with the value that keeps its runs the same. */
export const OLD_BEHAVIOUR = {};
