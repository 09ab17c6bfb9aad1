// A report by its name, with the counts that lead to their requests.
import { useMemo } from "preact/hooks";
import { titleOf } from "../../render/cells.js";
import { countOf } from "../../wording.js";
import { filter, fromFirstToLast, type Params, params, pick, to } from "../address.js";
import { api, explore, json, useGet, useLoad } from "../api.js";
import { readable } from "../format.js";
import { daysHead, errorsOnly, inSection, onHost, pinned, type Site, SiteContext, useHead, useSite } from "../site.js";
import { type AnyRow, type Column, counted } from "./cells.js";
import { SqlDownloads } from "./sql-tools.js";
import { Load, Notes } from "./states.js";
import { Card, PlainTable } from "./table.js";

const ROWS = 1000;
const NO_SEGMENT = "(no segment)";

type Drills = Record<string, (row: Record<string, string>) => Params | undefined>;

const ofUrl: Drills = { requests: ({ url }) => ({ url }), errors: ({ url }) => ({ url, ...errorsOnly() }) };
/** These reports count Googlebot's own requests. */
const ofPage: Drills = { requests: ({ url }) => ({ url, crawler: params().crawler ?? "googlebot" }) };
const ofClaim =
  (verification: string): Drills[string] =>
  ({ crawler, layer }) => ({ claim: crawler ?? "Unknown", layer, verification });

/** By report and column, the filters that choose the requests which a number counts. */
const DRILLS: Record<string, Drills> = {
  most_crawled: ofUrl,
  least_crawled: ofUrl,
  orphans: ofPage,
  active_pages: { requests: ({ url }) => ({ page: url, crawler: params().crawler ?? "googlebot" }) },
  parameters: { requests: ({ parameter }) => (parameter ? { parameter } : undefined) },
  response_times: {
    requests: ({ file_type }) => ({ isTimed: "true", ...(file_type !== "All" && { fileType: file_type }) }),
  },
  sitemap_urls: ofPage,
  sitemap_unlisted: ofPage,
  sections: { requests: ({ section = "/" }) => inSection(section) },
  segments: { requests: ({ segment }) => (segment === NO_SEGMENT ? undefined : { segment }) },
  redirects: {
    requests: ({ url, status, location }) => ({ url, status: String(status), location: location ?? "none" }),
  },
  ai_crawlers: { requests: ({ crawlers }) => ({ crawler: crawlers }) },
  robots_blocked: {
    requests: ({ url, crawlers }) => (crawlers?.includes(",") ? { url, crawler: crawlers } : { url, claim: crawlers }),
  },
  robots_fetches: { fetches: (row) => ({ isRobots: "true", ...fromFirstToLast(row.first_fetch, row.last_fetch) }) },
  impostors: { requests: ({ ip }) => ({ ip, verification: "spoofed" }) },
  crawlers: {
    ...Object.fromEntries(["verified", "spoofed", "unknown"].map((verdict) => [verdict, ofClaim(verdict)])),
    errors: (row) => ({ ...ofClaim("verified")(row), ...errorsOnly() }),
  },
};

function ownColumns(site: Site, table: string): Column<AnyRow>[] {
  const under = (row: AnyRow): Params => ({ ...pinned(site.head), ...onHost(site, row.host) });
  const columns = Object.entries(DRILLS[table] ?? {}).map(([name, drill]) =>
    counted<AnyRow>(name, (row) => {
      const narrower = drill(row as Record<string, string>);
      return narrower && { ...under(row), ...narrower };
    }),
  );
  const name = table.slice(0, -1);
  if (name === "section" || name === "segment") {
    const cell = (row: AnyRow) => {
      const text = readable(String(row[name]));
      const narrower = DRILLS[table]?.requests?.(row as Record<string, string>);
      return narrower ? <a href={to("/urls", { ...under(row), ...narrower })}>{text}</a> : text;
    };
    columns.push({ name, cell });
  }
  return columns;
}

interface ReportCardProps {
  name: string;
  title?: string;
  /** For a report within another screen. */
  isBrief?: boolean;
  showsNotes?: boolean;
}

export function ReportCard({ name, title, isBrief, showsNotes = !isBrief }: ReportCardProps) {
  const site = useSite();
  const files = useGet(explore.reports, {}).data;
  const query = { ...filter(), ...(!isBrief && pick(["against"])), limit: String(ROWS) };
  const loaded = useLoad(JSON.stringify([name, query]), (signal) =>
    json(api.reports[":name"].$get({ param: { name }, query }, { init: { signal } })),
  );
  const report = loaded.data;
  const head = useMemo(() => report && daysHead(report), [report]);
  useHead(head, !isBrief);
  const own = { ...site, head: head ?? site.head };
  return (
    <SiteContext.Provider value={own}>
      <Load loaded={loaded}>
        {({ tables, shown, notes, description }) => (
          <>
            {Object.entries(tables as Record<string, AnyRow[]>).map(([table, rows], index) => {
              const file = files?.find((each) => each.name === table.replaceAll("_", "-"));
              const under = { crawler: file?.crawler, ...filter(), ...pinned(own.head), against: query.against };
              const heading = (index === 0 && title) || titleOf(table);
              const count =
                rows.length < ROWS
                  ? countOf(rows.length, "row")
                  : `the first ${countOf(ROWS, "row")}; a download has all`;
              const tools = file && (
                <SqlDownloads
                  name={heading}
                  sql={file.sql}
                  filter={under}
                  formats={isBrief ? ["csv"] : ["csv", "xlsx"]}
                />
              );
              return (
                <Card key={table} title={heading} about={count} sql={file?.sql} sqlFilter={under} tools={tools}>
                  {index === 0 && !isBrief && description && <p class="lead quiet">{description}</p>}
                  {rows.length === 0 ? (
                    <p class="state quiet">Nothing to list under these filters.</p>
                  ) : (
                    <PlainTable
                      name={heading}
                      rows={rows}
                      names={index === 0 ? shown : undefined}
                      own={ownColumns(own, table)}
                      first={isBrief ? 8 : 100}
                    />
                  )}
                </Card>
              );
            })}
            {showsNotes && <Notes notes={notes.filter((note) => !note.includes("--limit all"))} />}
          </>
        )}
      </Load>
    </SiteContext.Provider>
  );
}
