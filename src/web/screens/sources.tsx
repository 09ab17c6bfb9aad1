// What the logs cover and lack, and how the runs went.
import { printable } from "../../render/text.js";
import { formatDuration } from "../../wording.js";
import { filter } from "../address.js";
import { type Answer, api, explore, useGet } from "../api.js";
import { exactTime } from "../format.js";
import type { AnyRow, Column } from "../parts/cells.js";
import { Load } from "../parts/states.js";
import { Card, PlainTable } from "../parts/table.js";
import { Title } from "../parts/title.js";
import { useHead } from "../site.js";

type Logs = Answer<typeof explore.sources>;

const AS_TEXT: Column<AnyRow>[] = [
  { name: "example", cell: ({ example }) => <code>{printable(String(example))}</code> },
  {
    name: "problem",
    title: "Result",
    cell: ({ problem }) => (
      <span class={`status wraps ${problem === "ok" ? "recovered" : "critical"}`}>{String(problem)}</span>
    ),
  },
];

function Rows({
  title,
  about,
  rows,
  sql,
  none,
}: {
  title: string;
  about?: string;
  rows: unknown[];
  sql?: string;
  none: string;
}) {
  return (
    <Card {...{ title, about, sql }}>
      {rows.length === 0 ? (
        <p class="quiet">{none}</p>
      ) : (
        <PlainTable name={title} rows={rows as AnyRow[]} own={AS_TEXT} first={10} />
      )}
    </Card>
  );
}

function Coverage({ covered, head, gapHours }: Logs) {
  const [since, until] = [Date.parse(head.since ?? ""), Date.parse(head.until ?? "")];
  const percent = (time: string): number =>
    Math.max(0, Math.min(100, (100 * (Date.parse(time) - since)) / (until - since)));
  const sources = [...new Set(covered.rows.map(({ source }) => source))];
  const gaps = covered.rows.flatMap(({ source, ended }, index) => {
    const next = covered.rows[index + 1];
    if (next?.source !== source || percent(next.started) === percent(ended)) return [];
    return {
      source,
      last_line_before: ended,
      first_line_after: next.started,
      lasted: formatDuration(Date.parse(next.started) - Date.parse(ended)),
    };
  });
  return (
    <>
      <Card title="Coverage" about="when each source has lines, from anybody" sql={covered.sql}>
        {sources.length === 0 && <p class="quiet">No log has been read.</p>}
        {sources.map((name) => {
          const own = covered.rows.filter(({ source }) => source === name);
          const ends = [own[0]?.started, own.at(-1)?.ended].map((time) =>
            exactTime(time ?? 0, head.timezone).slice(0, 16),
          );
          return (
            <div key={name} class="coverage">
              <p>
                <b>{printable(name)}</b> <span class="quiet">{ends.join(" to ")}</span>
              </p>
              <svg aria-hidden="true">
                {own.map(({ started, ended }) => (
                  <rect
                    key={started}
                    x={`${percent(started)}%`}
                    width={`${percent(ended) - percent(started)}%`}
                    height="100%"
                  />
                ))}
              </svg>
            </div>
          );
        })}
      </Card>
      <Rows
        title="Gaps"
        about={`over ${gapHours} hours without a line`}
        rows={gaps.reverse()}
        sql={covered.sql}
        none="None in this period."
      />
    </>
  );
}

export function Sources() {
  const logs = useGet(explore.sources, filter());
  const status = useGet(api.status, {});
  useHead(logs.data?.head);
  return (
    <>
      <Title>Sources</Title>
      <Load loaded={logs}>
        {(data) => (
          <>
            <Coverage {...data} />
            <Rows
              title="Logs"
              about={data.logs.more ? "the newest" : undefined}
              {...data.logs}
              none="No log covers this period."
            />
            <Rows
              title="Rejected lines"
              about="they name a crawler and could not be read"
              {...data.rejected}
              none="None."
            />
          </>
        )}
      </Load>
      {logs.error === undefined && (
        <Load loaded={status}>
          {({ sources, runs, waiting, ranges }) => (
            <>
              <Rows title="Last read" rows={sources} sql={logs.data?.statusSql.sources} none="No log has been read." />
              <Rows
                title="Last runs"
                sql={logs.data?.statusSql.runs}
                rows={runs.map((run) => ({ ...run, problem: run.problem ?? "ok" }))}
                none="None yet."
              />
              <Rows title="Waiting to be sent" rows={waiting} none="Nothing." />
              <Rows title="IP ranges" rows={ranges} none="None." />
            </>
          )}
        </Load>
      )}
    </>
  );
}
