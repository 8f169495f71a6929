import { readFile } from 'node:fs/promises';
import { InputError } from '../errors.js';
import { builtAssets, builtFile } from '../node/built-file.js';
import { saveFile } from '../node/user-files.js';
import { type Assets, html, jsonForScript, pageMarkup } from '../report/page/html.js';
import { defineCommand } from './command.js';
import { textFlag } from './flags/flags.js';
import { openInBrowser, print, printJson } from './output/output.js';

/** The lab as one file. The page starts its worker from the script that it carries as text. */
function labMarkup(assets: Assets, workerScript: string): string {
  const body = html`<header class="row">
<p class="eyebrow">countdown-gp</p>
<h1>The lab</h1>
<p class="note">Watch programs evolve, and hold them against a proven optimum. All of it runs in this page, and nothing leaves it.</p>
</header>
<noscript><p>The lab needs JavaScript.</p></noscript>
<main class="lab"></main>
<script type="application/json" id="worker">${jsonForScript(workerScript)}</script>`;
  return pageMarkup({ title: 'The lab', body, ...assets, hasWorker: true });
}

/** Not in the system's temporary folder, which a sandboxed browser may not read. */
const USUAL_FILE = 'results/lab.html';

export default defineCommand({
  flags: { out: textFlag('Only write the page, to this .html file') },
  examples: ['lab', 'lab --out lab.html'],
  async handler({ out, json }) {
    const file = out ?? USUAL_FILE;
    if (!/\.html?$/i.test(file)) throw new InputError(`--out must name an .html file, not ${file}.`);
    const worker = await readFile(builtFile('lab-worker.browser.js'), 'utf8');
    await saveFile(file, labMarkup(builtAssets('lab.css', 'lab.browser.js'), worker));
    if (json) printJson({ file });
    else print(`The lab is in ${file}. It works offline, so you can mail it or put it on any web host.`);
    if (out === undefined) await openInBrowser(file);
  },
});
