import { type Assets, pageMarkup } from '../report/page/frame.js';
import { html, jsonForScript } from '../report/page/html.js';

/** The lab as one file. The page starts its worker from the script that it carries as text. */
export function labMarkup(assets: Assets, workerScript: string): string {
  const body = html`<header>
<p class="eyebrow">countdown-gp</p>
<h1>The lab</h1>
<p class="lead">Watch programs evolve, and hold them against a proven optimum. All of it runs in this page, and nothing leaves it.</p>
</header>
<noscript><p>The lab needs JavaScript.</p></noscript>
<main class="lab"></main>
<script type="application/json" id="worker">${jsonForScript(workerScript)}</script>`;
  return pageMarkup({ title: 'The lab', body, ...assets, hasWorker: true });
}
