// All hosts with those in trouble first, or one host's problems and Crawl Stats.
import { siteName, verdict } from "../../render/page/words.js";
import { headlineOf } from "../../render/problem.js";
import { printable } from "../../render/text.js";
import { isProblem, problemOf } from "../../reports/problem.js";
import { fromWallClock } from "../../time.js";
import { countOf } from "../../wording.js";
import { filter, here, NO_PERIOD, params, to } from "../address.js";
import { type Answer, explore, type Loaded, useGet } from "../api.js";
import { shortTime, stepUnit } from "../format.js";
import { Breakdowns, Sections } from "../parts/breakdowns.js";
import { isOneHost } from "../parts/cells.js";
import type { Mark } from "../parts/chart-notes.js";
import { CrawlCharts, type Stats } from "../parts/crawl-charts.js";
import { HostStatus, Hosts } from "../parts/hosts.js";
import { countLevels, type Episode, EpisodeCard, levelOf } from "../parts/problem.js";
import { ReportCard } from "../parts/report.js";
import { Empty, Load, Notes } from "../parts/states.js";
import { Card } from "../parts/table.js";
import { Title } from "../parts/title.js";
import { hostName, useHead, useSite } from "../site.js";
import { type Findings, problemFilter } from "./problems.js";

type Episodes = Answer<typeof explore.episodes>;

/** More would push the charts out of sight. */
const OPEN_CARDS = 3;

function marksOf({ annotations, head }: Stats, judged: Episodes | undefined, namesHost: boolean): Mark[] {
  const zone = head.timezone;
  const isInPeriod = ({ started, ended }: Episode): boolean =>
    started < (head.until ?? "") && (ended ?? "9") >= (head.since ?? "");
  const episodes = (judged?.episodes ?? []).filter(isInPeriod);
  return [
    ...episodes
      .sort((a, b) => a.started.localeCompare(b.started))
      .map((episode, index) => ({
        sign: String(index + 1),
        level: levelOf(episode),
        label: `${printable(headlineOf(problemOf(episode)))}${namesHost ? ` on ${siteName(episode.host)}` : ""}, ${shortTime(episode.started, zone)}`,
        href: to("/problems", { problem: episode.id }),
        since: Date.parse(episode.started),
        until: Date.parse(episode.ended ?? judged?.at ?? episode.started),
      })),
    ...annotations.map(({ day, label }, index) => {
      const since = fromWallClock(Date.parse(day), zone);
      return {
        sign: String.fromCharCode(65 + (index % 26)).repeat(1 + index / 26),
        level: "notice",
        label,
        since,
        until: since,
      };
    }),
  ];
}

function Attention({ judged, found }: { judged: Loaded<Episodes>; found: Loaded<Findings> }) {
  const site = useSite();
  return (
    <Load loaded={judged} text="Looking for problems">
      {({ episodes, requests, note }) => {
        const open = episodes.filter(({ state }) => state === "open");
        const findings = found.isLoading ? [] : (found.data?.findings.filter(isProblem) ?? []);
        const pressing = findings.filter(({ severity }) => severity !== "notice");
        const levels = countLevels([...episodes.map(levelOf), ...findings.map(({ severity }) => severity)]);
        const [level, headline] = verdict(levels, requests);
        const isChecked = found.data !== undefined && !found.isLoading;
        return (
          <section>
            <div class={`verdict ${level}`}>
              <h2>{open.length === 0 && !isChecked && note === undefined ? "No alert is open" : headline}</h2>
              <p class="quiet" aria-busy={found.isLoading}>
                {levels.recovered > 0 && `${countOf(levels.recovered, "episode has", "episodes have")} recovered. `}
                {levels.notice > 0 && `${countOf(levels.notice, "finding is", "findings are")} worth a look. `}
                {!isChecked && (found.error ? "The checks failed. " : "The checks are still running. ")}
                <a href={to("/problems")}>All problems</a>
              </p>
            </div>
            {isOneHost(site) &&
              open
                .slice(0, OPEN_CARDS)
                .map((episode) => (
                  <EpisodeCard key={episode.id} episode={episode} cause={found.data?.causes[episode.id]} isBrief />
                ))}
            {isOneHost(site) && pressing.length > 0 && (
              <ul class="findings">
                {pressing.map((finding) => (
                  <li key={finding.check + finding.headline} class={`status ${finding.severity}`}>
                    <a href={to("/problems", { problem: finding.check })}>{printable(headlineOf(finding))}</a>
                  </li>
                ))}
              </ul>
            )}
          </section>
        );
      }}
    </Load>
  );
}

export function Overview() {
  const site = useSite();
  const stats = useGet(explore.overview, filter());
  // The slower parts wait, so that the figures have the processor to themselves.
  const sections = useGet(explore.sections, stats.isLoading ? undefined : filter());
  const lacksPurpose = !stats.isLoading && stats.data?.lacksPurpose;
  const whole = useGet(explore.overview, lacksPurpose ? { ...filter(), withPurpose: "true" } : undefined);
  const judged = useGet(explore.episodes, stats.isLoading ? undefined : problemFilter());
  const isBusy = judged.isLoading || sections.isLoading || (lacksPurpose && whole.isLoading);
  const found = useGet(explore.findings, isBusy ? undefined : problemFilter());
  // The next click is often on the URLs, which the server sums once.
  useGet(explore.urls, found.isLoading ? undefined : { ...filter(), limit: "0" });
  useHead(stats.data?.head);
  const isZoomed =
    stats.data?.head.since !== site.choices.head.since || stats.data?.head.until !== site.choices.head.until;
  const isOne = isOneHost(site);
  const { host = site.choices.hosts[0] } = params();
  const hasSegments =
    site.choices.segments.length > 0 ||
    site.choices.ownSettings.some((own) => isOne && own.host === host && own.segments.length > 0);
  return (
    <>
      <Title>{isOne && host !== undefined ? printable(siteName(hostName(host))) : "All hosts"}</Title>
      {stats.error === undefined && stats.data !== undefined && (
        <div class="attention">
          <Attention judged={judged} found={found} />
        </div>
      )}
      <Load loaded={stats}>
        {(data) => {
          if (data.totals.requests === 0) {
            return (
              <Empty>
                <strong>No crawl requests</strong>
                <Notes notes={data.notes} />
              </Empty>
            );
          }
          return (
            <>
              {!isOne && <Hosts stats={data} episodes={judged.data?.episodes} findings={found.data?.findings} />}
              <Card
                title={`Crawl requests by ${stepUnit(data.series.minutes)}`}
                sql={data.series.sql}
                about={isZoomed && <a href={here(NO_PERIOD)}>Back to the default period</a>}
              >
                <CrawlCharts name="Crawl Stats" stats={data} marks={marksOf(data, judged.data, !isOne)} />
              </Card>
              <Load loaded={sections}>{(table) => <Sections table={table} />}</Load>
              {hasSegments && !stats.isLoading && <ReportCard name="segments" title="By segment" isBrief />}
              <Breakdowns stats={data} whole={whole} />
              {isOne && <HostStatus stats={data} episodes={judged.data?.episodes} />}
              <Notes notes={data.notes} />
            </>
          );
        }}
      </Load>
    </>
  );
}
