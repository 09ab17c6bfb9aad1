// The four breakdowns, and the panel that a click on one of their rows opens.
import { countOf, formatCount, formatShare } from "../../wording.js";
import { type Html, html } from "../html.js";
import { sparkline } from "./chart.js";
import { isErrorLabel, meaningOf } from "./meanings.js";
import { BREAKDOWNS, type Breakdown, type Page, type Slice, type View } from "./model.js";
import { tableCard } from "./table.js";
import { sliceChart } from "./trends.js";
import { BREAKDOWN_TITLES, capitalised } from "./words.js";

const URLS_NOTE = "Requests are those of this row. The last status and crawl are the URL’s own, whatever it got.";

/** A figure with a small drawing before it. */
export function illustrated({ label }: Pick<Slice, "label">, drawing: Html, text: string): Html {
  return html`<span class="illustrated ${isErrorLabel(label) && "bad"}">${drawing}<span>${text}</span></span>`;
}

export function shareBar({ share }: Pick<Slice, "share">): Html {
  return html`<svg class="share" aria-hidden="true"><rect width="${Math.max(2, share * 100).toFixed(1)}%" height="100%"/></svg>`;
}

function breakdownCard({ crawler }: Page, view: View, breakdown: Breakdown): Html {
  const slices = view.breakdowns[breakdown];
  const title = crawler && breakdown === "googlebot_type" ? "crawler" : BREAKDOWN_TITLES[breakdown];
  const cell = (draw: (slice: Slice) => Html) => (text: string, index: number) =>
    slices[index] && illustrated(slices[index], draw(slices[index]), text.replace(/^\d+(?=%)/, "$&.0"));
  return tableCard(
    {
      name: `By ${title}`,
      rows: slices.map(({ label, requests, share }) => ({ label, requests, share })),
      wraps: true,
      titles: { label: capitalised(title) },
      cells: {
        label: (text, index) =>
          html`<button type="button" class="open" aria-haspopup="dialog" data-breakdown="${breakdown}" data-slice="${index}">${text}</button>`,
        requests: cell(({ trend }) => sparkline(trend)),
        share: cell(shareBar),
      },
    },
    // The caveat must stand beside the figure that it weakens.
    breakdown === "purpose" ? view.purposeNote : undefined,
  );
}

export function breakdowns(page: Page, view: View): Html {
  const cards = BREAKDOWNS.map((breakdown) => breakdownCard(page, view, breakdown));
  return html`<section><h2>Crawl requests in detail <small class="scripted">Choose a row for its trend and URLs</small></h2><div class="pairs">${cards}</div></section>`;
}

export function slicePanel(page: Page, view: View, slice: Slice): Html {
  const { label, requests, share, urls, urlCount } = slice;
  // What a label means is what it means to Google.
  const meaning = page.crawler ? undefined : meaningOf(label);
  const name =
    urls.length < urlCount
      ? `The ${formatCount(urls.length)} most requested of ${countOf(urlCount, "URL")}`
      : countOf(urlCount, "URL");
  return html`<div class="panel"><form method="dialog" class="card-head"><div><h2 id="panel-title">${label}</h2>
<p class="quiet">${view.name} · ${countOf(requests, "request")} · ${formatShare(share)} of all</p></div><button class="tool">Close</button></form>
${meaning && html`<p class="meaning">${meaning}</p>`}
${sliceChart(page, view, slice, isErrorLabel(label))}${tableCard({ name: "URLs", heading: name, rows: urls }, URLS_NOTE)}</div>`;
}
