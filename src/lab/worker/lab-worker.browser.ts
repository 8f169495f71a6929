import './no-eval.js';
import type { Reply, Request } from '../messages.js';
import { DEFAULTS, type Settings } from '../settings.js';
import { faultsIn } from './config.js';
import { advanceFit } from './fitting.js';
import { frameOf } from './frame.js';
import { advance, dealRound, prepareRace, type Race, SLICE_MS } from './race.js';

let race: Race;
let settings: Settings = DEFAULTS;

async function answer(request: Request): Promise<Reply> {
  if (request.kind === 'fit') return { fit: advanceFit(SLICE_MS) };
  if (request.kind === 'advance') {
    advance(race, request.generations);
    return { frame: frameOf(race) };
  }
  settings = request.settings;
  if (request.kind === 'deal') return { round: await dealRound(settings, request.seed) };
  race = await prepareRace(settings, request.file);
  return { prepared: race.prepared, fit: race.fit, frame: frameOf(race) };
}

addEventListener('message', async ({ data }: MessageEvent<Request>) => {
  postMessage(await answer(data).catch((error): Reply => ({ faults: faultsIn(error, settings) })));
});
