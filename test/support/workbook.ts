import { readXlsx } from "hucre/xlsx";

/** A workbook's sheets by name, as another library reads them. */
export async function sheetsOf(bytes: Uint8Array) {
  return Object.fromEntries((await readXlsx(bytes)).sheets.map((sheet) => [sheet.name, sheet]));
}

/** What would make a spreadsheet compute, convert or refuse a cell that was not marked as text. */
export const HOSTILE = [
  "=1+1",
  "+1",
  "-1",
  "@SUM(A1)",
  "2026-11-02",
  "007",
  "1E5",
  "TRUE",
  "/a_x0041_<b>&\"'",
  "/日本語",
];
