// One URL: what each crawler got, where it leads, who visited, and what the joined files say.
import type { ComponentChildren } from "preact";
import { siteName } from "../../render/page/words.js";
import { printable } from "../../render/text.js";
import { HOUR } from "../../time.js";
import { formatCount, formatDuration } from "../../wording.js";
import { filter, fromFirstToLast, type Params, params, pick, searchOf, to } from "../address.js";
import { type Answer, explore, useGet } from "../api.js";
import { exactTime, readable, stepUnit } from "../format.js";
import { type AnyRow, Count, counted } from "../parts/cells.js";
import { Charts, type Panel } from "../parts/charts.js";
import { Empty, Load, Notes } from "../parts/states.js";
import { Card, PlainTable } from "../parts/table.js";
import { Title } from "../parts/title.js";
import { errorsOnly, hostName, onHost, pinned, useHead, useSite } from "../site.js";

type Crawl = Answer<typeof explore.url>;
type Answers = Crawl["timeline"]["rows"];

function Summary({ row, url }: { row: Crawl["summary"]["rows"][number]; url: string }) {
  const site = useSite();
  const zone = site.head.timezone;
  const narrower = { ...onHost(site, row.host), url };
  const pace = row.hours_between_crawls && `one every ${formatDuration(row.hours_between_crawls * HOUR)}`;
  const level = row.failing ? "critical" : row.last_response.startsWith("Moved") ? "warning" : "recovered";
  const tile = (name: string, figure: ComponentChildren, note: ComponentChildren) => (
    <div>
      <p class="quiet">{name}</p>
      <p class="figure">{figure}</p>
      <p class="footnote">{note}</p>
    </div>
  );
  return (
    <div class="card summary">
      {tile("Last answer", <span class={`status ${level}`}>{row.last_status ?? "None"}</span>, row.last_response)}
      {tile(
        "Last crawl",
        exactTime(row.last_crawl, zone).slice(0, 16),
        `first on ${exactTime(row.first_crawl, zone).slice(0, 10)}`,
      )}
      {tile("Requests", <Count value={row.requests} narrower={narrower} />, pace || "")}
      {tile(
        "Errors",
        <Count value={row.errors} narrower={{ ...narrower, ...errorsOnly() }} />,
        row.failing &&
          `last good answer: ${row.last_good_answer ? exactTime(row.last_good_answer, zone).slice(0, 16) : "none in this period"}`,
      )}
      {tile(
        "Host",
        <span class="name">{printable(siteName(hostName(row.host)))}</span>,
        row.segment && `segment: ${row.segment}`,
      )}
    </div>
  );
}

function sum(rows: Answers): number {
  return rows.reduce((total, { requests }) => total + requests, 0);
}

function Timeline({ timeline: { steps, minutes, rows, sql }, url }: { timeline: Crawl["timeline"]; url: string }) {
  const during = (some: Answers, key: number | undefined): Answers =>
    some.filter(({ step }) => Date.parse(step) === key);
  const panels = [...new Set(rows.map(({ crawler }) => crawler))]
    .map((crawler) => rows.filter((row) => row.crawler === crawler))
    .sort((a, b) => Number(a[0]?.is_other) - Number(b[0]?.is_other) || sum(b) - sum(a))
    .map((own): Panel => {
      const { crawler = "", is_other } = own[0] ?? {};
      const narrower: Params = is_other ? { url, crawler } : { url, claim: crawler };
      const layer = (colour: string, without: string[]) => {
        const some = own.filter(({ answer }) => !without.includes(answer));
        return { colour, values: steps.map(({ key }) => sum(during(some, key))) };
      };
      return {
        ...{ name: crawler, height: 56, format: formatCount },
        figure: (
          <p class="figure">
            <Count value={sum(own)} narrower={narrower} />
          </p>
        ),
        layers: [
          { ...layer("--requests", []), narrower },
          { ...layer("--redirects", ["good"]), narrower: { ...narrower, answer: "redirect" } },
          { ...layer("--errors", ["good", "redirect"]), narrower: { ...narrower, ...errorsOnly() } },
        ],
      };
    });
  const describe = (index: number): [string, string][] =>
    during(rows, steps[index]?.key).map(({ crawler, answer, requests }) => [
      `${crawler}: ${answer}`,
      formatCount(requests),
    ]);
  return (
    <Card
      title={`Answers by crawler and ${stepUnit(minutes)}`}
      about="blue is good, amber a redirect, red an error"
      sql={sql}
    >
      <Charts
        name="Answers by crawler"
        {...{ minutes, panels, describe }}
        steps={steps.map((step) => ({ ...step, isPart: step.isPart && !step.isGap }))}
        narrower={{ url }}
      />
    </Card>
  );
}

function RedirectPath({ path }: { path: Crawl["path"] }) {
  const { head, choices } = useSite();
  return (
    <Card title="Redirect path" about="by each URL’s last answer">
      <ol class="hops">
        {path.map(({ host, url, answer, isRepeat }, index) => {
          const isLogged = choices.hosts.includes(host) || host === params().host;
          const name = readable(`${hostName(host) ?? ""}${url}`);
          const level =
            { success: "recovered", "not-modified": "recovered", redirect: "warning" }[answer?.outcome ?? ""] ??
            "critical";
          const href = `/url${searchOf({ ...pick(["crawler", "timezone", "start", "end"]), ...pinned(head), host: host ?? undefined, url })}`;
          return (
            <li key={index}>
              {index > 0 && isLogged ? (
                <a class="url" href={href}>
                  {name}
                </a>
              ) : (
                <span class="url">{name}</span>
              )}{" "}
              {answer && <span class={`pill ${level}`}>{answer.status ?? "timeout"}</span>}{" "}
              <span class="quiet">
                {isRepeat &&
                  (index === 1 ? "the same URL, as from http to https; the logs do not tell the two apart" : "a loop")}
                {!isRepeat && !answer && (isLogged ? "not requested in these logs" : "there are no logs of this host")}
                {answer?.outcome === "redirect" && answer.location === null && "the logs do not record where it leads"}
              </span>
            </li>
          );
        })}
      </ol>
    </Card>
  );
}

function Rows(props: {
  title: string;
  table: { rows: unknown[]; sql: string } | null;
  none: string;
  missing?: string;
}) {
  const { title, table, none, missing } = props;
  const rows = (table?.rows ?? []) as AnyRow[];
  const site = useSite();
  const own = [
    { name: "location", unknown: "–" },
    { name: "channel", unknown: "any" },
    counted<AnyRow>("requests", (row) => ({ ...onHost(site, row.host), ...requestsOf(row) })),
  ];
  return (
    <Card title={title} sql={table?.sql}>
      {rows.length > 0 ? (
        <PlainTable name={title} rows={rows} own={own} first={10} />
      ) : (
        <p class="quiet">{table ? none : missing}</p>
      )}
    </Card>
  );
}

/** Of a similar URL, or of a run of like answers. */
function requestsOf({ url = params().url, first_seen, last_seen }: AnyRow): Params {
  return { url: String(url), ...(last_seen !== undefined && fromFirstToLast(first_seen, last_seen)) };
}

function notGiven(file: string, key: string): string {
  return `Unknown. Name ${file} under “${key}” for this host in the configuration.`;
}

export function OneUrl() {
  const { url } = params();
  const loaded = useGet(explore.url, { ...filter(), url });
  const listings = useGet(explore.url.listings, loaded.isLoading ? undefined : { ...filter(), url });
  useHead(loaded.data?.head);
  return (
    <>
      <p class="back">
        <a href={to("/urls")}>All URLs</a>
      </p>
      <Title>
        <span class="url">{readable(url ?? "URL")}</span>
      </Title>
      {url !== undefined && readable(url) !== url && <p class="footnote url">As logged: {printable(url)}</p>}
      <Load loaded={loaded}>
        {({ summary, timeline, answers, path, visits }) => (
          <>
            {summary.rows.length === 0 && <Empty>This URL has no request under these filters.</Empty>}
            {summary.rows.map((row) => (
              <Summary key={row.host} row={row} url={url ?? ""} />
            ))}
            {path.length > 0 && <RedirectPath path={path} />}
            {timeline.rows.length > 0 && <Timeline timeline={timeline} url={url ?? ""} />}
            {answers.rows.length > 0 && <Rows title="How the answer changed" table={answers} none="" />}
            <Rows
              title={url?.includes("?") ? "Visits to its path, with any query" : "Visits"}
              table={visits}
              none="Unknown. Load the logs with --visits."
            />
            <Load loaded={listings} text="Reading the sitemap, robots.txt and site crawl">
              {({ sitemap, robots, siteCrawl, clicks, variants, notes }) => (
                <>
                  <div class="pairs">
                    <Rows
                      title="Sitemap"
                      table={sitemap}
                      none="This host has no sitemap."
                      missing={notGiven("a sitemap", "sitemap")}
                    />
                    <Rows
                      title="robots.txt"
                      table={robots}
                      none="This host has no robots.txt."
                      missing={notGiven("the file", "robots")}
                    />
                    {siteCrawl && <Rows title="Site crawl" table={siteCrawl} none="The site crawl did not reach it." />}
                    {clicks && <Rows title="Search Console" table={clicks} none="The export does not list it." />}
                  </div>
                  <Rows
                    title="Similar URLs"
                    table={variants}
                    none="None differs from it only in query, letter case or final slash."
                  />
                  <Notes notes={notes} />
                </>
              )}
            </Load>
          </>
        )}
      </Load>
    </>
  );
}
