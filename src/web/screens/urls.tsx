// Every URL, as one list or as a tree of folders.
import type { UrlGroup } from "../../app/explore/terms.js";
import { countOf } from "../../wording.js";
import { FILTERS, here, LIST_FILTERS, params, pick } from "../address.js";
import { type Answer, explore, get, useLoad } from "../api.js";
import { AnswerPill, type Column, Count, counted, isOneHost } from "../parts/cells.js";
import { Choice, Typed } from "../parts/fields.js";
import { addressSorting, Exports, List } from "../parts/list.js";
import { Empty, Load, Notes } from "../parts/states.js";
import { Card } from "../parts/table.js";
import { Title } from "../parts/title.js";
import { Tree } from "../parts/tree.js";
import { errorsOnly, onHost, type Site, useHead, useSite } from "../site.js";

type UrlList = Answer<typeof explore.urls>;
type Row = UrlList["rows"][number];

const SEARCH_PAUSE_MS = 250;
const GROUPS: [UrlGroup, string][] = [
  ["failing", "Last answer was an error"],
  ["redirecting", "Last answer was a redirect"],
  ["visited", "With visits or clicks"],
];
const SITE_CRAWL_GROUPS: [UrlGroup, string][] = [
  ["indexable", "Indexable"],
  ["not-indexable", "Not indexable"],
  ["unlisted", "Not in the site crawl"],
  ["unrequested", "In the site crawl, never requested"],
  ["all", "Requested or in the site crawl"],
];

/** Unknown is common in these columns, where the word would drown the figures. */
function figure(name: keyof Row, width: string, title?: string): Column<Row> {
  return { name, title, width, isNumeric: true, unknown: "–" };
}

function columnsOf(site: Site, { known, hosts }: UrlList["totals"]): Column<Row>[] {
  const ofRow = ({ host, url }: Row) => ({ ...onHost(site, host), url });
  const optional: Column<Row>[] = [
    figure("avg_response_ms", "124px", "Response (ms)"),
    figure("visits", "68px"),
    figure("clicks", "68px"),
    figure("depth", "68px"),
    figure("inlinks", "72px"),
    { name: "indexability", width: "164px", unknown: "–" },
  ];
  return [
    { name: "url", width: "minmax(240px, 1fr)" },
    ...(hosts > 1 && !isOneHost(site) ? [{ name: "host" as const, width: "160px" }] : []),
    { ...counted("requests", ofRow), width: "92px" },
    { ...counted<Row>("errors", (row) => ({ ...ofRow(row), ...errorsOnly() })), width: "72px" },
    {
      name: "last_status",
      title: "Last answer",
      width: "156px",
      cell: (row) => <AnswerPill answer={row.last_answer} status={row.last_status} />,
    },
    { name: "last_crawl", width: "160px" },
    ...optional.filter(({ name }) => known.includes(name)),
  ];
}

export function Urls() {
  const site = useSite();
  const query = pick([...FILTERS, ...LIST_FILTERS, "show", "sort", "order"]);
  const key = JSON.stringify(query);
  const loaded = useLoad(key, async (signal) => ({ ...(await get(explore.urls, query, signal)), query, key }));
  useHead(loaded.data?.head);
  const isTree = params().view === "tree";
  const groups = [...GROUPS, ...(site.choices.joined.includes("site_crawl") ? SITE_CRAWL_GROUPS : [])];
  const isNarrowed =
    Object.keys(pick(["answer", "fileType", "status", "response", "outcome", "purpose", "googlebotType"])).length > 0;
  return (
    <>
      <Title>URLs</Title>
      <div class="fields toolbar">
        <Typed label="Search" name="search" hint="Any part of a URL" pauseMs={SEARCH_PAUSE_MS} />
        <Choice label="Show" name="show" any="All that were requested" options={groups} />
        <nav class="switch" aria-label="View">
          <a href={here({ view: undefined, open: undefined })} aria-current={!isTree}>
            List
          </a>
          <a href={here({ view: "tree" })} aria-current={isTree}>
            Folders
          </a>
        </nav>
      </div>
      <Load loaded={loaded} text="Summing the requests of each URL">
        {({ totals, rows, sql, notes, query: asked, key: listed }) => {
          if (totals.urls === 0) {
            return (
              <Empty>
                <strong>No URL matches</strong>
                <Notes notes={notes} />
              </Empty>
            );
          }
          const tools = <Exports route="urls" query={asked} />;
          // The list of requests knows nothing of a URL's state, so it could not give the same count.
          const narrower = asked.show === undefined || asked.show === "all" ? {} : undefined;
          const about = (
            <Count value={totals.requests} narrower={narrower} text={countOf(totals.requests, "request")} />
          );
          const card = { title: countOf(totals.urls, "URL"), about, tools };
          const load = async (offset: number, signal: AbortSignal) =>
            (await get(explore.urls, { ...asked, offset: String(offset) }, signal)).rows;
          return (
            <>
              {isTree ? (
                <Tree
                  card={card}
                  query={asked}
                  leadsToRequests={narrower !== undefined}
                  hasVisits={totals.known.includes("visits")}
                />
              ) : (
                <Card {...card} sql={sql}>
                  <List
                    key={listed + totals.urls}
                    name="URLs"
                    count={totals.urls}
                    columns={columnsOf(site, totals)}
                    {...{ rows, load }}
                    sorting={addressSorting("requests")}
                  />
                </Card>
              )}
              <Notes
                notes={[
                  ...(isNarrowed
                    ? ["A URL’s last answer and crawl are those of the requests that the filters select."]
                    : []),
                  ...notes,
                ]}
              />
            </>
          );
        }}
      </Load>
    </>
  );
}
