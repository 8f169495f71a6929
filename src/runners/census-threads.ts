import { range } from 'd3-array';
import { Piscina } from 'piscina';
import { builtFile } from '../built-file.js';
import { mergeSurveys } from '../problems/countdown/census/census.js';
import { type CensusJob, sharesTables } from '../problems/countdown/census/job.js';
import type { Survey } from '../problems/countdown/census/survey.js';
import { everySet } from '../problems/countdown/deck.js';
import { defaultWorkers } from './workers.js';

/** Enough for a smooth bar and an even load, and few enough that neighbouring sets stay together. */
const BATCHES = 100;

/** Every thread builds its own copy of the shared tables, so more of them would cost memory and gain little. */
const MOST_THREADS_WITH_TABLES = 4;
const MOST_THREADS = 8;

export async function surveyOnThreads(
  job: CensusJob,
  onProgress: (done: number, total: number) => void,
  workers = Math.min(defaultWorkers(), sharesTables(job) ? MOST_THREADS_WITH_TABLES : MOST_THREADS),
): Promise<Survey> {
  const sets = [...everySet(job.rules, job.size)];
  const batchSize = Math.ceil(sets.length / BATCHES);
  const batches = range(0, sets.length, batchSize).map((start) => sets.slice(start, start + batchSize));
  const threads = Math.min(workers, batches.length);
  const pool = new Piscina({
    filename: builtFile('census.worker.js'),
    workerData: job,
    minThreads: threads,
    maxThreads: threads,
    execArgv: [],
  });
  let done = 0;
  onProgress(done, sets.length);
  try {
    const surveys = batches.map(async (batch): Promise<Survey> => {
      const survey = await pool.run(batch);
      done += batch.length;
      onProgress(done, sets.length);
      return survey;
    });
    return (await Promise.all(surveys)).reduce(mergeSurveys);
  } finally {
    await pool.destroy();
  }
}
