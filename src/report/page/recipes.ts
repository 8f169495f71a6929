import { fileNameOf, withModulePaths } from '../../experiment/module-references.js';
import type { Experiment } from '../../experiment/records.js';
import { type Html, html } from './html.js';

const MAX_LISTING_CHARACTERS = 200_000;

function listing(title: string, text: string): Html {
  const cut = text.length > MAX_LISTING_CHARACTERS ? ' (only its start)' : '';
  return html`<details><summary>${title}${cut}</summary><pre>${text.slice(0, MAX_LISTING_CHARACTERS)}</pre></details>`;
}

/** How to make an experiment's results again, from the text of its experiment.json. */
export function experimentRecipe(config: string): Html {
  return html`<p>In the folder that holds this page:</p>
<pre># Make every run again, in a new folder
countdown-gp run experiment.json --out again
# Rebuild the tables, the charts and this page from the stored runs
countdown-gp report .
# Draw one chart for a paper
countdown-gp plot . --chart convergence --out convergence.svg --no-title</pre>
${listing('The config, experiment.json', config)}`;
}

export function comparisonRecipe({ algorithms }: Experiment): Html {
  // A page gets passed on, and a module's whole path tells of its author's machine.
  const lines = algorithms.map((algorithm) => JSON.stringify(withModulePaths(algorithm, fileNameOf)));
  return html`<p>Each folder in the title holds its own config, experiment.json. To make this page from them:</p>
<pre>countdown-gp compare FOLDER… --out DIR</pre>
${listing("The algorithms' options", lines.join('\n'))}`;
}
