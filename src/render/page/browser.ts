// The page's script. The build bundles it, and document.ts inlines it.

import { slicePanel } from "./breakdowns.js";
import { downloadTable, sortTable } from "./browser-tables.js";
import { watchCharts } from "./browser-tooltip.js";
import type { Breakdown, Page, Slice } from "./model.js";
import { tooltip } from "./trends.js";
import { viewBody } from "./view.js";

const main = document.querySelector("main") as HTMLElement;
const heading = document.querySelector("h1") as HTMLElement;
const panel = document.querySelector("dialog") as HTMLDialogElement;
const hostSwitch = document.querySelector("select");
const page: Page = JSON.parse(document.querySelector("#data")?.textContent ?? "");

let view = page.views[0];
let slice: Slice | undefined;

function showView(index: number): void {
  view = page.views[index];
  if (!view || !hostSwitch) return;
  hostSwitch.selectedIndex = index;
  heading.textContent = view.name;
  main.innerHTML = viewBody(page, view).markup;
}

function openRow(button: HTMLElement): void {
  const { view: index, breakdown, slice: position } = button.dataset;
  if (index !== undefined) {
    showView(Number(index));
    hostSwitch?.focus({ preventScroll: true });
    scrollTo(0, 0);
    return;
  }
  slice = view?.breakdowns[breakdown as Breakdown][Number(position)];
  if (!view || !slice) return;
  // Closing the panel returns the focus to where it was.
  button.focus();
  panel.innerHTML = slicePanel(page, view, slice).markup;
  panel.showModal();
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const sorter = target.closest("[data-sort]")?.closest("th");
  const download = target.closest("[data-csv]")?.closest("[data-table]")?.querySelector("table");
  const opener = target.closest("tr")?.querySelector<HTMLElement>(".open");
  if (target === panel) panel.close();
  else if (sorter) sortTable(sorter);
  else if (download) downloadTable(download, [view?.name, panel.open ? slice?.label : undefined]);
  else if (opener) openRow(opener);
});

hostSwitch?.addEventListener("change", () => showView(hostSwitch.selectedIndex));
watchCharts(page.days.length, (index) =>
  view ? tooltip(page, view, index, panel.open ? slice : undefined).markup : "",
);
document.documentElement.classList.add("live");
