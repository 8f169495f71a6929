import { Html, html } from './html.js';

/** The built style sheet and script of a page. */
export interface Assets {
  style: string;
  script: string;
}

interface Page extends Assets {
  title: string;
  body: Html;
  /** Whether it starts a worker of its own making, which may run WebAssembly. */
  hasWorker?: boolean;
}

/** Nothing may be fetched, so that the page is the same offline and tells nobody that it was opened. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'unsafe-inline'";
const WORKER_POLICY = `${POLICY} 'wasm-unsafe-eval'; worker-src blob:`;

/** One file with its style and script inside. */
export function pageMarkup({ title, body, style, script, hasWorker }: Page): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${hasWorker ? WORKER_POLICY : POLICY}">
<title>${title} · countdown-gp</title>
<link rel="icon" href="data:,">
<style>${new Html(style)}</style>
</head>
<body>
${body}
<script>${new Html(script)}</script>
</body>
</html>
`.markup;
}
