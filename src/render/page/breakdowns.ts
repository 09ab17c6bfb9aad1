// The four breakdowns, and the panel that a click on one of their rows opens.

import { countOf, formatCount, formatShare } from "../../wording.js";
import { type Html, html } from "../html.js";
import { BREAKDOWNS, type Breakdown, type Page, type Slice, type View } from "./model.js";
import { tableCard } from "./table.js";
import { sliceChart } from "./trends.js";

const TITLES: Record<Breakdown, string> = {
  response: "Response",
  file_type: "File type",
  purpose: "Purpose",
  googlebot_type: "Googlebot type",
};
/** Labels under which Google got no usable answer. */
const BAD =
  /^(Server error|Too many|Page timeout|robots\.txt not|Not found|Unauthorized|Other client|Unknown \(failed)/;

function shareBar(slice: Slice | undefined, text: string): Html {
  return html`<span class="share"><svg aria-hidden="true" class="${BAD.test(slice?.label ?? "") && "bad"}"><rect width="${Math.max(1, (slice?.share ?? 0) * 100).toFixed(1)}%" height="100%"/></svg><span>${text.replace(/^\d+(?=%)/, "$&.0")}</span></span>`;
}

export function breakdowns(page: Page, view: View): Html {
  const cards = BREAKDOWNS.map((breakdown) => {
    const slices = view.breakdowns[breakdown];
    return tableCard(
      {
        name: `By ${breakdown === "googlebot_type" ? TITLES[breakdown] : TITLES[breakdown].toLowerCase()}`,
        rows: slices.map(({ label, requests, share }) => ({ label, requests, share })),
        titles: { label: TITLES[breakdown] },
        cells: {
          label: (text, index) =>
            html`<button type="button" class="open" aria-haspopup="dialog" data-breakdown="${breakdown}" data-slice="${index}">${text}</button>`,
          share: (text, index) => shareBar(slices[index], text),
        },
      },
      // The caveat must stand beside the figure that it weakens.
      breakdown === "purpose"
        ? (page.notes.find((note) => note.includes("Discovery")) ??
            "Discovery is a URL’s first request in these logs; Refresh is any later one.")
        : undefined,
    );
  });
  return html`<section><h2>Crawl requests in detail <small class="scripted">Choose a row for its trend and URLs</small></h2><div class="pairs">${cards}</div></section>`;
}

export function slicePanel(page: Page, view: View, slice: Slice): Html {
  const { label, requests, share, urls, urlCount } = slice;
  const footnote =
    urls.length < urlCount
      ? `The ${formatCount(urls.length)} most requested of ${countOf(urlCount, "URL")}.`
      : undefined;
  return html`<div class="panel"><form method="dialog" class="card-head"><div><h2 id="panel-title">${label}</h2>
<p class="quiet">${view.name} · ${countOf(requests, "request")} · ${formatShare(share)} of all</p></div><button class="tool">Close</button></form>
${sliceChart(page, view, slice, BAD.test(label))}${tableCard({ name: "URLs", rows: urls }, footnote)}</div>`;
}
