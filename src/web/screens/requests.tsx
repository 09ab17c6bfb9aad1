// The requests behind any number.
import { REQUEST_SORTS } from "../../app/explore/terms.js";
import { countOf } from "../../wording.js";
import { FILTERS, filter, LIST_FILTERS, pick, REQUEST_FILTERS, to } from "../address.js";
import { explore, get, useLoad } from "../api.js";
import { AnswerPill, type AnyRow, type Column, isOneHost } from "../parts/cells.js";
import { Typed } from "../parts/fields.js";
import { addressSorting, Exports, List } from "../parts/list.js";
import { Empty, Load } from "../parts/states.js";
import { Card } from "../parts/table.js";
import { Title } from "../parts/title.js";
import { useHead, useSite } from "../site.js";

const WIDE = "minmax(240px, 1fr)";
const COLUMNS: Record<string, Omit<Column<AnyRow>, "name">> = {
  ts: { width: "160px" },
  host: { width: "160px" },
  url: { width: "minmax(260px, 2fr)" },
  path: { width: WIDE },
  line: { width: "minmax(400px, 3fr)" },
  status: {
    title: "Answer",
    width: "160px",
    cell: ({ answer, status }) => (answer ? <AnswerPill {...{ answer, status }} /> : String(status ?? "none")),
  },
  crawler: { width: "180px" },
  bytes: { title: "Size", width: "80px", isNumeric: true },
  duration_ms: { title: "Response (ms)", width: "124px", isNumeric: true },
  ip: { title: "Address", width: "140px" },
  location: { title: "Redirects to", width: "minmax(160px, 1fr)" },
};

export function Requests() {
  const site = useSite();
  const query = pick([...FILTERS, ...LIST_FILTERS, ...REQUEST_FILTERS, "sort", "order"]);
  const key = JSON.stringify(query);
  const loaded = useLoad(key, async (signal) => ({ ...(await get(explore.requests, query, signal)), query, key }));
  useHead(loaded.data?.head);
  const isEvidence = query.episode !== undefined;
  const isCrawl = Object.keys(pick(REQUEST_FILTERS)).length === 0;
  const hidden = ["answer", "referer", "verification", "file_type", isOneHost(site) && "host"];
  return (
    <>
      <Title about={isEvidence ? "The evidence of one problem, whatever the filters say" : undefined}>Requests</Title>
      {!isEvidence && (
        <div class="fields toolbar">
          <Typed label="Search" name="search" hint="Any part of a URL" />
          {isCrawl && (
            <p class="onward">
              See them <a href={to("/urls")}>by URL</a>
              {Object.keys(pick(LIST_FILTERS)).length === 0 && (
                <>
                  {" "}
                  or <a href={to("/")}>by section and over time</a>
                </>
              )}
            </p>
          )}
        </div>
      )}
      <Load loaded={loaded}>
        {({ total, sql, query: asked, key: listed, ...data }) => {
          if (total === 0) {
            const why = filter().fileType
              ? " As in Search Console, a request that got an error has no file type but “Unknown”."
              : "";
            return <Empty>No request matches all of these filters.{why}</Empty>;
          }
          const rows = data.rows as AnyRow[];
          // The first page tells which columns the logs have. An export has them all.
          const isShown = (name: string): boolean => rows.some((row) => row[name] !== null);
          const columns = Object.keys(rows[0] ?? {})
            .filter((name) => !hidden.includes(name) && isShown(name))
            .map((name) => ({ name, width: "160px", unknown: "–", ...COLUMNS[name] }));
          const load = async (offset: number, signal: AbortSignal) =>
            (await get(explore.requests, { ...asked, offset: String(offset) }, signal)).rows as AnyRow[];
          return (
            <Card title={countOf(total, "request")} sql={sql} tools={<Exports route="requests" query={asked} />}>
              <List
                key={listed + total}
                name="Requests"
                count={total}
                {...{ columns, rows, load }}
                sorting={addressSorting("ts", isEvidence ? ["ts"] : REQUEST_SORTS)}
              />
            </Card>
          );
        }}
      </Load>
    </>
  );
}
