// An episode or a finding, in the words and the look of the HTML report.
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { UNNAMED_HOST } from "../../app/explore/terms.js";
import type { Level, LevelCounts } from "../../render/page/model.js";
import { LEVELS, RISKS, siteName } from "../../render/page/words.js";
import { adviceOf, headlineOf } from "../../render/problem.js";
import { printable, printableLines } from "../../render/text.js";
import { type Problem, problemOf } from "../../reports/problem.js";
import { isoTime, MINUTE } from "../../time.js";
import { countOf, formatTime } from "../../wording.js";
import { type Params, params, searchOf } from "../address.js";
import { type Answer, api, type explore, json, useLoad } from "../api.js";
import { shortTime } from "../format.js";
import { hostName, type Site, useSite } from "../site.js";
import { isOneHost } from "./cells.js";
import { Sketch } from "./sketch.js";
import { sqlHref } from "./sql-tools.js";
import { PlainTable, Scroll } from "./table.js";

export type Episode = Answer<typeof explore.episodes>["episodes"][number];

export function levelOf({ state, severity }: Episode): Level {
  return state === "open" ? severity : "recovered";
}

export function countLevels(levels: Level[]): LevelCounts {
  const count = (level: Level): number => levels.filter((each) => each === level).length;
  return {
    critical: count("critical"),
    warning: count("warning"),
    notice: count("notice"),
    recovered: count("recovered"),
  };
}

/** An episode is about a whole host, so no other filter goes along. */
function wholeHost({ choices }: Site, host: string | null): Params {
  return { host: host ?? (choices.hosts.length > 1 ? UNNAMED_HOST : undefined) };
}

interface CardProps {
  problem: Problem;
  level: Level;
  id?: string;
  state?: string;
  isBrief?: boolean;
  facts?: ComponentChildren;
}

export function ProblemCard({ problem, level, id, state = LEVELS[level], isBrief, facts }: CardProps) {
  const site = useSite();
  const card = useRef<HTMLElement>(null);
  const isAsked = id !== undefined && params().problem === id;
  useEffect(() => void (isAsked && card.current?.focus()), [isAsked]);
  const { host, visits, evidence, sql } = problem;
  const headline = printable(headlineOf(problem));
  const advice = (
    <>
      {adviceOf({ ...problem, visits: null }).map(([lead, text]) => (
        <p key={lead}>
          <b>{lead}.</b> {printable(text)}
        </p>
      ))}
      {(evidence.length > 0 || sql) && (
        <details open={isAsked}>
          <summary>Evidence</summary>
          {evidence.length > 0 && (
            <PlainTable
              name={`Evidence of ${headline} on ${siteName(host)}`}
              rows={evidence.map((row) => ({ ...row, host }))}
              names={Object.keys(evidence[0] ?? {})}
              first={10}
            />
          )}
          {sql && (
            <div class="query">
              <a href={sqlHref(sql, { ...wholeHost(site, host), crawler: facts ? undefined : params().crawler })}>
                Open in the SQL editor
              </a>
              <Scroll>
                <pre>{printableLines(sql)}</pre>
              </Scroll>
            </div>
          )}
        </details>
      )}
    </>
  );
  const isUnfolded = isAsked || (!isBrief && (level === "critical" || level === "warning"));
  return (
    <article class={`card issue ${level}`} tabIndex={-1} ref={card}>
      <div class="story">
        <div class="issue-head">
          <h3>{headline}</h3>
          <span class="pill">{state}</span>
          {Boolean(visits) && <span class="stake">{countOf(visits ?? 0, "visit")} at stake</span>}
          {!isOneHost(site) && <span class="quiet">{siteName(hostName(host))}</span>}
        </div>
        <p>{printable(problem.summary)}</p>
        {isUnfolded ? (
          advice
        ) : (
          <details class="more">
            <summary>Details</summary>
            {advice}
          </details>
        )}
      </div>
      {facts}
    </article>
  );
}

function Acknowledge({ episode: { id, host, isAcknowledged } }: { episode: Episode }) {
  const [isAsked, setAsked] = useState(false);
  const query = host === UNNAMED_HOST ? { host } : {};
  // It has to write, and so waits for a load or a long query to end.
  const sent = useLoad(isAsked && !isAcknowledged ? id : undefined, () =>
    json(api.alerts[":id"].ack.$post({ param: { id }, query })),
  );
  const isDone = isAcknowledged || sent.data !== undefined;
  const failure = sent.error?.code === "busy" ? undefined : sent.error?.error;
  return (
    <div class="acknowledge">
      {!isDone && (
        <button type="button" class="tool" onClick={() => (isAsked ? failure && sent.retry() : setAsked(true))}>
          Acknowledge
        </button>
      )}
      <p class="footnote" role="status">
        {isDone && "Acknowledged: no more reminders. You will still hear if it worsens or recovers."}
        {!isDone && isAsked && (failure ?? "Waiting for the database…")}
      </p>
    </div>
  );
}

function Timeline({ episode: { timeline, host } }: { episode: Episode }) {
  const site = useSite();
  const [first, second] = timeline.map(({ from }) => Date.parse(from));
  if (first === undefined || second === undefined) return null;
  const [since, until] = [first, first + (second - first) * timeline.length].map(
    (time) => Math.round(time / MINUTE) * MINUTE,
  ) as [number, number];
  const zone = site.head.timezone;
  return (
    <a
      class="timeline"
      href={`/${searchOf({ ...wholeHost(site, host), start: isoTime(since), end: isoTime(until) })}`}
      title="Show it on the charts"
    >
      <Sketch values={timeline.map(({ requests }) => requests)} bad={timeline.map(({ affected }) => affected)} />
      <span class="footnote">
        <span>{shortTime(since, zone)}</span> <span>{shortTime(until, zone)}</span>
      </span>
    </a>
  );
}

export function EpisodeCard({ episode, cause = "", isBrief }: { episode: Episode; cause?: string; isBrief?: boolean }) {
  const site = useSite();
  const { id, host, state, started, ended, requests, urls, risks } = episode;
  const [level, problem] = [levelOf(episode), problemOf(episode)];
  const evidence = `/requests${searchOf({ ...wholeHost(site, host), episode: id })}`;
  const facts = (
    <div class="facts">
      <Timeline episode={episode} />
      <dl>
        <dt>Began</dt>
        <dd>{formatTime(started, site.head.timezone)}</dd>
        {ended !== null && <dt>Ended</dt>}
        {ended !== null && <dd>{formatTime(ended, site.head.timezone)}</dd>}
        {urls > 0 && <dt>Affected</dt>}
        {urls > 0 && (
          <dd>
            <a class="count" href={evidence}>
              {countOf(requests, "request")}
            </a>
            , {countOf(urls, "URL")}
          </dd>
        )}
        {!isBrief && risks.length > 0 && <dt>Risk</dt>}
        {!isBrief && risks.length > 0 && <dd>{risks.map((risk) => RISKS[risk]).join(", ")}</dd>}
      </dl>
      {state === "open" && !isBrief && <Acknowledge episode={episode} />}
    </div>
  );
  return (
    <ProblemCard
      {...{ id, level, facts, isBrief }}
      problem={{ ...problem, summary: `${problem.summary} ${cause}` }}
      state={state === "open" ? `${LEVELS[level]}, still open` : undefined}
    />
  );
}
