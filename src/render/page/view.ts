// One position of the host switch. The same code draws the first one into the file and the others in the browser.

import { type Html, html } from "../html.js";
import { attention } from "./attention.js";
import { breakdowns } from "./breakdowns.js";
import type { Page, View } from "./model.js";
import { sections } from "./sections.js";
import { shownOf, table, tableCard } from "./table.js";
import { crawlCharts, segmentCharts } from "./trends.js";
import { hashOf, STATUS_LEVELS, STATUS_SCOPE } from "./words.js";

const METHOD = [
  "They come from the site’s access logs. Only Google’s crawlers count, each request verified against Google’s published addresses.",
  "Search Console’s figures will differ: it also counts fetches that never reached the site, and its days may begin at another hour.",
];

function statusText(status: string): Html {
  const level = STATUS_LEVELS[status] ?? /critical|warning/.exec(status)?.[0] ?? "unknown";
  return html`<span class="status ${level}">${status}</span>`;
}

function hostStatus({ status }: View): Html {
  const tiles = status.map(
    ({ category, status, detail }) =>
      html`<div class="card"><h3>${category}</h3><p>${statusText(status)}</p><p class="footnote">${detail}</p></div>`,
  );
  return html`<section><h2>Host status</h2><div class="tiles">${tiles}</div><p class="footnote">${STATUS_SCOPE}</p></section>`;
}

function hosts(page: Page): Html {
  const link = (name: string): Html | string => {
    const view = page.views.find((each) => !each.combined && each.name === name);
    return view ? html`<a class="open" href="${hashOf(view)}">${name}</a>` : name;
  };
  const statusColumns = Object.keys(page.hosts[0] ?? {}).filter(
    (column) => column !== "host" && !(column in (page.views[0]?.totals ?? {})),
  );
  const card = tableCard(
    {
      name: "Hosts",
      heading: shownOf(page.hosts.length, page.hostCount, "host"),
      rows: page.hosts,
      titles: { bytes: "Download size", avg_response_ms: "Response time (ms)" },
      cells: { host: link, ...Object.fromEntries(statusColumns.map((column) => [column, statusText])) },
    },
    `${STATUS_SCOPE} DNS resolution is not observable: a request that fails there never reaches a log. See Search Console.`,
  );
  return html`<section class="hosts"><h2>Host status</h2>${card}</section>`;
}

function failingUrls({ failing, failingCount }: View): Html {
  const card =
    failing.length === 0
      ? html`<p class="card">No URL’s last answer was an error.</p>`
      : tableCard({
          name: "Failing URLs",
          heading: `${shownOf(failing.length, failingCount, "URL")} whose last answer was an error, the most requested first`,
          rows: failing,
        });
  return html`<section><h2>Failing URLs</h2>${card}</section>`;
}

function about(page: Page, { checks }: View): Html {
  const list = (items: string[]): Html => html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
  return html`<section class="about"><h2>About these figures</h2>
${list(page.crawler ? [`They come from the site’s access logs. Only the requests of ${page.crawler} count.`] : METHOD)}
${page.leftOut.length > 0 && html`<h3>Left out of this page</h3>${list(page.leftOut)}`}
${checks.length > 0 && html`<details class="screen"><summary>Checks that found nothing, or that these logs cannot support</summary>${table({ name: "Other checks", rows: checks })}</details>`}</section>`;
}

/** The page as a host with a zone of its own sees it. */
export function pageFor(page: Page, view?: View): Page {
  if (!view?.clock) return page;
  const { spans, ...clock } = view.clock;
  const cards = page.cards.map(({ episode, ...card }) => ({
    ...card,
    episode: episode && { ...episode, span: spans[episode.id] ?? episode.span },
  }));
  return { ...page, ...clock, cards };
}

export function viewBody(page: Page, view?: View): Html {
  if (!view || !page.views.some(({ totals }) => totals.requests > 0)) {
    // With no crawl to draw, the notes say why.
    return html`${attention(page, view)}${page.notes.map((note) => html`<p class="card reason">${note}</p>`)}`;
  }
  return html`${attention(page, view)}${crawlCharts(page, view)}${segmentCharts(page, view)}${view.combined ? hosts(page) : hostStatus(view)}
${view.totals.requests > 0 && [breakdowns(page, view), failingUrls(view)]}${sections(page, view)}${about(page, view)}`;
}
