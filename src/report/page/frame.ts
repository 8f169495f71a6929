import { readFileSync } from 'node:fs';
import { builtFile } from '../../node/built-file.js';
import { Html, html, jsonForScript } from './html.js';
import type { PageData } from './page-data.js';

export interface Section {
  id: string;
  title: string;
  body: Html;
}

interface Page {
  title: string;
  /** What stands between the title and the first section. */
  lead: Html;
  sections: Section[];
  data: PageData;
}

/** Nothing may be fetched, so that the page is the same offline and tells nobody that it was opened. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

function inlined(name: string): Html {
  return new Html(readFileSync(builtFile(name), 'utf8'));
}

/** One file with its style, script and data inside. */
export function pageMarkup({ title, lead, sections, data }: Page): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${title} · countdown-gp</title>
<link rel="icon" href="data:,">
<style>${inlined('style.css')}</style>
</head>
<body>
<header>
<h1>${title}</h1>
${lead}
<nav aria-label="Sections">${sections.map(({ id, title }) => html`<a href="#${id}">${title}</a>`)}</nav>
</header>
<main>
${sections.map(({ id, title, body }) => html`<section id="${id}"><h2>${title}</h2>${body}</section>\n`)}
</main>
<script type="application/json" id="data">${jsonForScript(data)}</script>
<script>${inlined('report.browser.js')}</script>
</body>
</html>
`.markup;
}
