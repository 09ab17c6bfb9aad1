// Sorting and downloading, for any table on the page.
import { spreadsheetText } from "../text.js";

function exactValue(cell: HTMLElement | undefined): string {
  return cell?.dataset.value ?? cell?.textContent ?? "";
}

export function sortTable(heading: HTMLTableCellElement): void {
  const body = heading.closest("table")?.tBodies[0];
  const numeric = heading.classList.contains("number");
  const descending = heading.ariaSort === null ? numeric : heading.ariaSort === "ascending";
  for (const other of heading.parentElement?.children ?? []) other.ariaSort = null;
  heading.ariaSort = descending ? "descending" : "ascending";
  const rows = [...(body?.rows ?? [])].sort((first, second) => {
    const [a, b] = [exactValue(first.cells[heading.cellIndex]), exactValue(second.cells[heading.cellIndex])];
    // An unknown is neither small nor large, so it stays last.
    if (a === "" || b === "") return Number(a === "") - Number(b === "");
    return (numeric ? Number(a) - Number(b) : a.localeCompare(b, "en", { numeric: true })) * (descending ? -1 : 1);
  });
  body?.append(...rows);
}

export function downloadTable(table: HTMLTableElement, context: (string | undefined)[]): void {
  const field = (cell: HTMLElement): string =>
    `"${spreadsheetText(cell.dataset.name ?? exactValue(cell)).replaceAll('"', '""')}"`;
  const lines = [...table.rows].map((row) => `${[...row.cells].map(field).join(",")}\r\n`);
  const name =
    [...context, table.ariaLabel]
      .join(" ")
      .toLowerCase()
      .match(/[a-z\d.]+/g) ?? [];
  const link = document.createElement("a");
  // Without the byte order mark, Excel misreads UTF-8.
  link.href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  link.download = `${name.join("-")}.csv`;
  link.click();
  URL.revokeObjectURL(link.href);
}
