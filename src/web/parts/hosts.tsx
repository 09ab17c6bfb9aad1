// The table of hosts, and one host's status.
import type { LevelCounts } from "../../render/page/model.js";
import { capitalised, STATUS_LEVELS, STATUS_SCOPE, siteName, statusBeside } from "../../render/page/words.js";
import { headlineOf } from "../../render/problem.js";
import { printable } from "../../render/text.js";
import { type Finding, isProblem, problemOf } from "../../reports/problem.js";
import { countOf } from "../../wording.js";
import { to } from "../address.js";
import { errorsOnly, onHost, useSite } from "../site.js";
import { type Column, Count, counted } from "./cells.js";
import type { Stats } from "./crawl-charts.js";
import { countLevels, type Episode, levelOf } from "./problem.js";
import { Sketch } from "./sketch.js";
import { RowsDownload } from "./sql-tools.js";
import { Card, Table } from "./table.js";

interface HostsProps {
  stats: Stats;
  /** Undefined while they are being looked for. */
  episodes?: Episode[];
  findings?: Finding[];
}

/** The worst first. */
const STATUSES = ["Problems last week", "Problems in the past", "No problems"];

function Status({ status, levels }: { status: string; levels: LevelCounts }) {
  const text = statusBeside(status, levels);
  return <span class={`status ${STATUS_LEVELS[text] ?? "unknown"}`}>{text}</span>;
}

export function Hosts({ stats, episodes, findings = [] }: HostsProps) {
  const site = useSite();
  const open = [
    ...(episodes ?? []).filter(({ state }) => state === "open").map(problemOf),
    ...findings.filter(isProblem).filter(({ severity }) => severity !== "notice"),
  ].sort((a, b) => a.severity.localeCompare(b.severity));
  // A host whose logs have stopped has no figures, and is in the most trouble.
  const silent = [...new Set(open.map(({ host }) => host))]
    .filter((host) => !stats.hosts.rows.some((row) => row.host === host))
    .map((host) => ({ host, requests: null, errors: null, bytes: null, avg_response_ms: null, status: [], trend: [] }));
  const rows = [...stats.hosts.rows, ...silent]
    .map((row) => {
      const own = open.filter(({ host }) => host === row.host);
      const levels = countLevels(own.map(({ severity }) => severity));
      const worst = STATUSES.find((name) => row.status.some(({ status }) => status === name)) ?? "Unknown";
      const trouble = levels.critical * 1e4 + levels.warning * 10 + Number(worst === STATUSES[0]);
      return { ...row, own, levels, worst, trouble };
    })
    .sort((a, b) => b.trouble - a.trouble);
  type Row = (typeof rows)[number];
  function problems({ host, own: [first, ...others] }: Row) {
    if (first === undefined) return <span class="quiet">{episodes ? "None" : "…"}</span>;
    return (
      <a class={`status ${first.severity}`} href={to("/problems", onHost(site, host))}>
        {printable(headlineOf(first))}
        {others.length > 0 && ` and ${others.length} more`}
      </a>
    );
  }
  const columns: Column<Row>[] = [
    { name: "host", cell: ({ host }) => <a href={to("/", onHost(site, host))}>{printable(siteName(host))}</a> },
    { name: "trouble", title: "Open problems", cell: problems },
    { name: "worst", title: "Host status", cell: ({ worst, levels }) => <Status status={worst} levels={levels} /> },
    {
      name: "requests",
      isNumeric: true,
      cell: ({ host, requests, trend }) => (
        <span class="illustrated">
          <Sketch values={trend} />
          <span>
            <Count value={requests} narrower={onHost(site, host)} />
          </span>
        </span>
      ),
    },
    counted<Row>("errors", ({ host }) => ({ ...onHost(site, host), ...errorsOnly() })),
    { name: "bytes", title: "Download size", isNumeric: true },
    { name: "avg_response_ms", title: "Response time (ms)", isNumeric: true },
  ];
  const plainRows = rows.map(({ host, requests, errors, bytes, avg_response_ms }) => ({
    host,
    requests,
    errors,
    bytes,
    avg_response_ms,
  }));
  return (
    <Card
      title="Hosts"
      about={`${countOf(rows.length, "host")}, those in trouble first`}
      sql={stats.hosts.sql}
      tools={<RowsDownload name="Hosts" rows={plainRows} />}
    >
      <Table name="Hosts" rows={rows} columns={columns} first={12} />
    </Card>
  );
}

export function HostStatus({ stats, episodes = [] }: HostsProps) {
  const levels = countLevels(episodes.map(levelOf));
  return (
    <Card title="Host status" sql={stats.statusSql}>
      <div class="tiles">
        {stats.hosts.rows[0]?.status.map(({ category, status, detail, failures }) => (
          <div key={category}>
            <h3>{category}</h3>
            <Status status={status} levels={levels} />
            <p class="footnote">
              {capitalised(detail)}.{" "}
              {Boolean(failures) && (
                <Count
                  value={failures}
                  text={countOf(failures ?? 0, "failure")}
                  narrower={{ outcome: "failure", isRobots: String(category.startsWith("robots")) }}
                />
              )}
            </p>
          </div>
        ))}
      </div>
      <p class="footnote">{STATUS_SCOPE}</p>
    </Card>
  );
}
