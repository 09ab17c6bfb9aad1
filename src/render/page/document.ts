// The HTML report as one file that needs nothing else.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { packageFile } from "../../package-files.js";
import { html, trustedHtml } from "../html.js";
import type { Page } from "./model.js";
import { trimPage } from "./trim.js";
import { viewBody } from "./view.js";
import { datesOf, nameOf, titleOf } from "./words.js";

/** Small enough to attach to an email. */
export const MAX_PAGE_BYTES = 3_000_000;

function hashSource(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

function toDocument(page: Page): string {
  const script = readFileSync(packageFile("dist/page/browser.js"), "utf8");
  const style = readFileSync(packageFile("dist/page/style.css"), "utf8");
  // Should a stranger's text ever get past the escaping, it can neither run nor make a request.
  const policy = `default-src 'none'; script-src ${hashSource(script)}; style-src ${hashSource(style)}; base-uri 'none'; form-action 'none'`;
  // A "<" in the data could end its script element.
  const data = JSON.stringify(page).replaceAll("<", "\\u003c");
  const [view] = page.views;
  const hostSwitch =
    page.views.length > 1 &&
    html`<label class="scripted">Host <select autocomplete="off">${page.views.map((each) => html`<option>${each.name}</option>`)}</select></label>`;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="color-scheme" content="light dark"><meta name="viewport" content="width=device-width, initial-scale=1"><meta name="robots" content="noindex">
<title>${titleOf(page, view)}</title>
<style>${trustedHtml(style)}</style></head>
<body><header><div><p class="eyebrow">${nameOf(page)}</p><h1>${view?.name ?? "No crawl data"}</h1>
<p class="quiet" id="dates">${datesOf(page)}</p>${page.filter && html`<p>${page.filter}</p>`}</div>${hostSwitch}</header>
<p class="card unknown-host" role="alert" hidden></p>
<main>${viewBody(page, view)}</main>
<footer>Made with crawlwatch.</footer>
<dialog aria-labelledby="panel-title"></dialog>
<script type="application/json" id="data">${trustedHtml(data)}</script>
<script>${trustedHtml(script)}</script></body></html>
`.markup;
}

/**
 * Escaping can make text six times longer, so the size is measured, and the page is cut until it fits. That ends:
 * at its smallest it has one view and a few rows of short texts.
 */
export function renderPage(page: Page): string {
  for (let scale = 1; ; scale /= 2) {
    const document = toDocument(trimPage(page, scale));
    if (Buffer.byteLength(document) < MAX_PAGE_BYTES) return document;
  }
}
