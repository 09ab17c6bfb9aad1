// Two periods side by side. Each is the overview of its own period.
import { BREAKDOWNS } from "../../render/page/model.js";
import { BREAKDOWN_TITLES, capitalised, METRIC_TITLES } from "../../render/page/words.js";
import { addDays, DAY, fromWallClock, toWallClock } from "../../time.js";
import { formatBytes, formatCount } from "../../wording.js";
import { filter, go, here, NO_PERIOD, type Params, params, periodOf, to } from "../address.js";
import { explore, get, useLoad } from "../api.js";
import { formatMs, periodName } from "../format.js";
import { sectionName, withLabel } from "../parts/breakdowns.js";
import { type Column, Count } from "../parts/cells.js";
import { CrawlCharts, type Stats } from "../parts/crawl-charts.js";
import { RowsDownload } from "../parts/sql-tools.js";
import { Empty, Load } from "../parts/states.js";
import { Card, Table } from "../parts/table.js";
import { Title } from "../parts/title.js";
import { errorsOnly, inSection, useHead, useSite } from "../site.js";

const DEFAULT_DAYS = 7;
const SIDES = ["before", "after"] as const;

type Side = Awaited<ReturnType<typeof readSide>>;
type Sides = Record<(typeof SIDES)[number], Side>;

interface Row extends Record<(typeof SIDES)[number], number | null> {
  label: string;
  /** From -1 up. */
  change: number | null;
  narrower?: Params;
  format?(value: number): string;
}

async function readSide(period: Params, signal: AbortSignal) {
  const query = { ...filter(), ...period };
  const [stats, sections] = await Promise.all([
    get(explore.overview, { ...query, withPurpose: "true" }, signal),
    get(explore.sections, query, signal),
  ]);
  return { period, stats, sections };
}

/** As long as the later one. It ends where that begins, or starts on the day `against` at the same time of day. */
function earlier({ from, to: last, since, until, timezone }: Stats["head"]): Params {
  const [start, end] = [since, until].map((time) => toWallClock(Date.parse(time ?? ""), timezone)) as [number, number];
  const {
    against = filter().start
      ? undefined
      : addDays(from ?? "", -1 - (Date.parse(last ?? "") - Date.parse(from ?? "")) / DAY),
  } = params();
  const shift =
    against === undefined || Number.isNaN(Date.parse(against))
      ? end - start
      : Date.parse(from ?? "") - Date.parse(against);
  return periodOf(fromWallClock(start - shift, timezone), fromWallClock(end - shift, timezone), timezone);
}

/** A side without logs is unknown. Sums are compared by the day, since the logs may cover fewer days of one side. */
function rowOf(
  sides: Sides,
  label: string,
  read: (side: Side) => number | null | undefined,
  more: Partial<Row> & { isMean?: boolean } = {},
): Row {
  const [before = null, after = null] = SIDES.map((name) => {
    const value = read(sides[name]);
    return sides[name].stats.totals.days === 0 || value === null ? null : (value ?? 0);
  });
  const days = more.isMean || filter().start ? 1 : sides.after.stats.totals.days / sides.before.stats.totals.days;
  return { label, before, after, change: before && after !== null ? after / days / before - 1 : null, ...more };
}

function Comparison({
  sides,
  name,
  title,
  rows,
  sql,
}: {
  sides: Sides;
  name: string;
  title: string;
  rows: Row[];
  sql?: string;
}) {
  const side = (key: (typeof SIDES)[number]): Column<Row> => ({
    name: key,
    isNumeric: true,
    cell: (row) => (
      <Count
        value={row[key]}
        text={row.format?.(row[key] ?? 0)}
        narrower={row.narrower && { ...sides[key].period, ...row.narrower }}
      />
    ),
  });
  function change({ change: share, before, after }: Row) {
    if (share === null) return <span class="quiet">{before === 0 && after ? "new" : "–"}</span>;
    const percent = Math.round(100 * share);
    return (
      <span
        class={Math.abs(percent) >= 25 ? "stake" : undefined}
      >{`${["−", "", "+"][Math.sign(percent) + 1]}${formatCount(Math.abs(percent))}%`}</span>
    );
  }
  const columns = [
    { name: "label" as const, title },
    ...SIDES.map(side),
    { name: "change" as const, isNumeric: true, cell: change },
  ];
  const [before_period, after_period] = [periodName(sides.before.stats.head), periodName(sides.after.stats.head)];
  const plainRows = rows.map(({ label, before, after, change }) => ({
    label,
    before,
    after,
    change,
    before_period,
    after_period,
  }));
  return (
    <Card title={name} sql={sql} tools={<RowsDownload name={name} rows={plainRows} />}>
      <Table name={name} rows={rows} columns={columns} first={10} />
    </Card>
  );
}

function byMovement(a: Row, b: Row): number {
  const movement = ({ before, after }: Row): number => Math.abs((after ?? 0) - (before ?? 0));
  return movement(b) - movement(a);
}

function Tables({ sides }: { sides: Sides }) {
  const union = <T,>(read: (side: Side) => T[]): T[] => [...new Set(SIDES.flatMap((name) => read(sides[name])))];
  const totals = [
    rowOf(sides, "Days with logs", ({ stats }) => stats.totals.days, { isMean: true }),
    rowOf(sides, METRIC_TITLES.requests, ({ stats }) => stats.totals.requests, { narrower: {} }),
    rowOf(sides, "Errors", ({ stats }) => stats.totals.errors, { narrower: errorsOnly() }),
    rowOf(sides, "Of them failures", ({ stats }) => stats.totals.failures, { narrower: { outcome: "failure" } }),
    rowOf(sides, METRIC_TITLES.bytes, ({ stats }) => stats.totals.bytes, { format: formatBytes }),
    rowOf(sides, METRIC_TITLES.avg_response_ms, ({ stats }) => stats.totals.avg_response_ms, {
      format: formatMs,
      isMean: true,
    }),
  ];
  const sections = union((side) => side.sections.rows.map(({ section }) => section)).map((name) => {
    // Past the busiest sections, one that is not listed is unknown.
    const read = ({ sections: { rows, more } }: Side) =>
      rows.find(({ section }) => section === name)?.requests ?? (more ? null : 0);
    return rowOf(sides, sectionName(name), read, { narrower: inSection(name) });
  });
  return (
    <div class="pairs">
      <Comparison sides={sides} name="Totals" title="Measure" rows={totals} sql={sides.after.stats.totalsSql} />
      <Comparison
        sides={sides}
        name="By section"
        title="Section"
        rows={sections.sort(byMovement)}
        sql={sides.after.sections.sql}
      />
      {BREAKDOWNS.map((breakdown) => {
        const shares = ({ stats }: Side) => stats.breakdowns[breakdown].rows;
        const rows = union((side) => shares(side).map(({ label }) => label)).map((name) =>
          rowOf(sides, name ?? "Unknown", (side) => shares(side).find(({ label }) => label === name)?.requests, {
            narrower: withLabel(breakdown, name),
          }),
        );
        const title = BREAKDOWN_TITLES[breakdown];
        return (
          <Comparison
            key={breakdown}
            sides={sides}
            name={`By ${title}`}
            title={capitalised(title)}
            rows={rows.sort(byMovement)}
            sql={sides.after.stats.breakdowns[breakdown].sql}
          />
        );
      })}
    </div>
  );
}

export function Compare() {
  const { to: newest } = useSite().choices.head;
  const { from, to: last = from ? undefined : (newest ?? undefined), start, end, against } = params();
  const period = start || end ? { start, end } : { from: from ?? (last && addDays(last, 1 - DEFAULT_DAYS)), to: last };
  const loaded = useLoad(JSON.stringify([filter(), period, against]), async (signal) => {
    const after = await readSide({ ...NO_PERIOD, ...period }, signal);
    return {
      after,
      before: after.stats.head.from === null ? after : await readSide(earlier(after.stats.head), signal),
    };
  });
  useHead(loaded.data?.after.stats.head);
  return (
    <>
      <Title about="The period above, beside an earlier one of the same length">Compare</Title>
      <div class="fields toolbar">
        <label class={against ? "field set" : "field"}>
          <span>The earlier period starts on</span>
          <input
            type="date"
            value={against ?? loaded.data?.before.stats.head.from ?? ""}
            onChange={({ currentTarget: { value } }) =>
              (value === "" || value >= "1990") && go(here({ against: value }))
            }
          />
        </label>
        <p class="onward">
          <a href={to("/reports", { name: "status-changes", ...period })}>URLs whose status changed</a>
        </p>
      </div>
      <Load loaded={loaded}>
        {(sides) => {
          if (SIDES.every((name) => sides[name].stats.totals.requests === 0))
            return <Empty>Neither period has a request under these filters.</Empty>;
          return (
            <>
              <div class="pairs sides">
                {SIDES.map((name, index) => {
                  const { stats, period: own } = sides[name];
                  return (
                    <Card
                      key={name}
                      title={capitalised(name)}
                      about={periodName(stats.head)}
                      sql={stats.series.sql}
                      sqlFilter={{ ...filter(), ...own }}
                    >
                      {stats.totals.days === 0 ? (
                        <p class="state quiet">No log covers this period.</p>
                      ) : (
                        <CrawlCharts
                          name={capitalised(name)}
                          stats={stats}
                          period={own}
                          beside={sides[SIDES[1 - index] ?? name].stats}
                          zoom={(zoomed) => to("/", zoomed)}
                        />
                      )}
                    </Card>
                  );
                })}
              </div>
              <Tables sides={sides} />
              <p class="footnote">
                A change is by the day with logs. Rows that moved most come first. A table’s SQL gives the later period.
              </p>
            </>
          );
        }}
      </Load>
    </>
  );
}
