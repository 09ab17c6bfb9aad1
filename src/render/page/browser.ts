// The page's script. The build bundles it, and document.ts inlines it.

import { slicePanel } from "./breakdowns.js";
import { downloadTable, sortTable } from "./browser-tables.js";
import { watchCharts } from "./browser-tooltip.js";
import type { Breakdown, Page, Slice, Trend } from "./model.js";
import { tooltip } from "./trends.js";
import { pageFor, viewBody } from "./view.js";
import { datesOf, hashOf, titleOf } from "./words.js";

const main = document.querySelector("main") as HTMLElement;
const heading = document.querySelector("h1") as HTMLElement;
const dates = document.querySelector("#dates") as HTMLElement;
const panel = document.querySelector("dialog") as HTMLDialogElement;
const hostSwitch = document.querySelector("select");
const notice = document.querySelector(".unknown-host") as HTMLElement;
const whole: Page = JSON.parse(document.querySelector("#data")?.textContent ?? "");

let page = whole;
let view = page.views[0];
let slice: Slice | undefined;

/** The host is kept in the address, so that the Back button works and a link can name one. */
function showView(): void {
  const name = new URLSearchParams(location.hash.slice(1)).get("host");
  const named = whole.views.find((each) => each.name.toLowerCase() === name?.toLowerCase());
  const wanted = named ?? whole.views[0];
  const isListed = whole.hosts.some(({ host }) => host === name);
  const why = isListed ? `${name} has no charts of its own here` : `The host ${name} is unknown to this report`;
  notice.hidden = !name || named !== undefined;
  notice.textContent = notice.hidden ? "" : `${why}.${wanted ? ` Shown instead: ${wanted.name}.` : ""}`;
  if (!wanted || wanted === view || !hostSwitch) return;
  view = wanted;
  page = pageFor(whole, view);
  panel.close();
  hostSwitch.selectedIndex = page.views.indexOf(view);
  heading.textContent = view.name;
  dates.textContent = datesOf(page);
  document.title = titleOf(page, view);
  // What had the focus is about to be replaced.
  if (main.contains(document.activeElement)) hostSwitch.focus();
  main.innerHTML = viewBody(page, view).markup;
  scrollTo(0, 0);
}

function openRow(opener: HTMLElement): void {
  // Closing the panel returns the focus to where it was.
  opener.focus();
  if (opener instanceof HTMLAnchorElement) location.hash = opener.hash;
  slice = view?.breakdowns[opener.dataset.breakdown as Breakdown]?.[Number(opener.dataset.slice)];
  if (!view || !slice) return;
  panel.innerHTML = slicePanel(page, view, slice).markup;
  panel.showModal();
}

function showCard(event: Event, flag: Element): void {
  // Following the link would take the host out of the address.
  event.preventDefault();
  const card = main.querySelector<HTMLElement>(flag.getAttribute("href") ?? "");
  card?.closest("details")?.setAttribute("open", "");
  card?.focus();
}

function trendsOf(stack: Element): Trend[] | undefined {
  if (slice && panel.contains(stack)) return [{ name: "Requests", values: slice.trend }];
  return stack.closest(".segments") ? view?.segments : undefined;
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (!(target instanceof Element)) return;
  const sorter = target.closest("[data-sort]")?.closest("th");
  const download = target.closest("[data-csv]")?.closest("[data-table]")?.querySelector("table");
  const opener = target.closest("tr")?.querySelector<HTMLElement>(".open");
  const flag = target.closest(".flag");
  if (target === panel) panel.close();
  else if (sorter) sortTable(sorter);
  else if (download) downloadTable(download, [view?.name, panel.open ? slice?.label : undefined]);
  else if (opener) openRow(opener);
  else if (flag) showCard(event, flag);
});

hostSwitch?.addEventListener("change", () => {
  const chosen = page.views[hostSwitch.selectedIndex];
  if (chosen) location.hash = hashOf(chosen);
});
addEventListener("hashchange", showView);
showView();
watchCharts(
  () => page.steps.length,
  (index, stack) => (view ? tooltip(page, view, index, trendsOf(stack)).markup : ""),
);
document.documentElement.classList.add("live");
