// The table of pages in Search Console's Performance export, or the same from its API or Looker Studio.
import { JOINED_FILES } from "../../config/joined-files.js";
import { Failure } from "../../errors.js";
import { formatCount } from "../../wording.js";
import { toCount } from "../search-console/tables.js";
import { loadExports } from "./exports.js";
import type { Join } from "./join.js";
import type { ListedUrl } from "./listed-url.js";
import { type Columns, columnsHolding, countIn, holds, namedColumns, type Table } from "./table.js";

type Field = "clicks" | "impressions";

interface PerformanceRow extends ListedUrl, Record<Field, number | null> {
  table_number: number;
}

/** A comparison has each metric twice, with its period in the name. The first is the newer. */
const NAMES = {
  url: [/^(top|landing)?(pages?|urls?)$|^address$/],
  clicks: [/^(url)?clicks$/, /clic|klic?k|cliques|[kк]лики|クリック数/],
  impressions: [/^impressions$/, /impres|показы|表示回数/],
};

/** People search for addresses too. */
const QUERIES = /quer(y|ies)|reque?tes|consultas|suchanfragen|запрос|クエリ/;

/** The most rows that Search Console's own download holds. */
const ROW_LIMIT = 1000;

function columnsOf(table: Table): Columns<Field | "url"> | undefined {
  const { header } = table;
  const urls = columnsHolding(table, (cell) => /^(https?:\/)?\//i.test(cell));
  const named = namedColumns(header, NAMES, (field, column) => field !== "url" || urls.includes(column));
  const url = named.url ?? urls.find((column) => !QUERIES.test(header[column] ?? ""));
  if (url === undefined) return undefined;
  if (named.clicks !== undefined) return { ...named, url };
  // In any language a page is followed by its clicks and impressions, and perhaps by CTR and position.
  const periods = header.length === 9 ? 2 : 1;
  const [clicks, impressions] = [url + 1, url + 1 + periods];
  const isCount = (column: number): boolean => holds(table, column, (cell) => toCount(cell) !== undefined);
  const isRate = holds(table, impressions + periods, (cell) => /%$|^(0([.,]\d+)?|1)$/.test(cell));
  const fits =
    url === 0 && named.impressions !== clicks && header.length <= 9 && isCount(clicks) && isCount(impressions);
  return fits && isRate ? { url, clicks, impressions } : undefined;
}

export function load(join: Join): Promise<void> {
  return loadExports<Field, PerformanceRow>(join, {
    file: JOINED_FILES.searchPerformance,
    types: { clicks: "BIGINT", impressions: "BIGINT", table_number: "INTEGER" },
    names: NAMES,
    expected: "pages and their clicks; in Search Console open Performance, press Export, and give that file",
    columnsOf,
    rowOf({ url, clicks = "", impressions }, { table }) {
      if (/\p{L}/u.test(clicks) && toCount(clicks) === undefined) {
        throw new Failure(`"${clicks}" in the row of ${url} is not a count; use the file as it was exported`);
      }
      return { clicks: countIn(clicks, url), impressions: countIn(impressions, url), table_number: table };
    },
    notesOf: (_, rows, name) =>
      rows === ROW_LIMIT
        ? [`${name} stops at Search Console's ${formatCount(rows)} rows, so a page that it lacks may have clicks too.`]
        : [],
  });
}
