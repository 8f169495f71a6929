/** The job that every library gets: textbook tree GP on a hard round, with no early stop. */
export const NUMBERS = [25, 50, 75, 100, 3, 6];
export const TARGET = 952;
export const POPULATION = 500;
export const GENERATIONS = 100;
