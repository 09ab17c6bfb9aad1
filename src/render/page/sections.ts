// The parts of the audit for which a view has data.
import { formatCount } from "../../wording.js";
import { type Html, html } from "../html.js";
import { illustrated, shareBar } from "./breakdowns.js";
import { sparkline } from "./chart.js";
import type { List, Page, Section, View } from "./model.js";
import { tableCard } from "./table.js";
import { progressChart } from "./trends.js";

const NO_LABEL = { label: "" };

/** A list of few columns and no URL stands beside another, and fits a phone as it is. */
function isNarrow({ rows: [row = {}] }: List): boolean {
  return Object.keys(row).length <= 4 && !("url" in row || "host" in row || "section" in row);
}

function listCard(list: List): Html {
  const { name, rows, total, titles, trends, note } = list;
  const share = (column: string) => (text: string, index: number) =>
    illustrated(NO_LABEL, shareBar({ share: Number(rows[index]?.[column]) }), text);
  const requests = (text: string, index: number): Html => illustrated(NO_LABEL, sparkline(trends?.[index] ?? []), text);
  return tableCard(
    {
      name,
      heading: rows.length < total ? `${name}: ${formatCount(rows.length)} of ${formatCount(total)}` : name,
      rows,
      titles,
      wraps: isNarrow(list),
      cells: { share: share("share"), crawled_share: share("crawled_share"), ...(trends && { requests }) },
    },
    note,
  );
}

function section(page: Page, view: View, { title, lead, progress, lists, notes }: Section): Html {
  const cards = lists.map(
    (list) =>
      html`<div class="${isNarrow(list) && !list.trends && lists.filter(isNarrow).length > 1 ? "half" : "whole"}">${listCard(list)}</div>`,
  );
  return html`<section class="audit"><h2>${title}</h2><p class="lead">${lead}</p>${progress && progressChart(page, view, progress)}
<div class="pairs">${cards}</div>${notes.map((note) => html`<p class="footnote">${note}</p>`)}</section>`;
}

export function sections(page: Page, view: View): Html[] {
  return view.sections.map((each) => section(page, view, each));
}
