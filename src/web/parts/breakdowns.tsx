// How the requests divide: by section, and by the labels of Crawl Stats.
import { isErrorLabel, meaningOf } from "../../render/page/meanings.js";
import { BREAKDOWNS, type Breakdown } from "../../render/page/model.js";
import { BREAKDOWN_TITLES, capitalised } from "../../render/page/words.js";
import { formatShare } from "../../wording.js";
import { type Name, type Params, to } from "../address.js";
import type { Answer, explore, Loaded } from "../api.js";
import { readable } from "../format.js";
import { errorsOnly, inSection } from "../site.js";
import { type Column, counted } from "./cells.js";
import type { Stats } from "./crawl-charts.js";
import { Waiting } from "./states.js";
import { Card, Table } from "./table.js";

type SectionTable = Answer<typeof explore.sections>;
type Section = SectionTable["rows"][number];
type Share = Stats["breakdowns"][Breakdown]["rows"][number];

const FILTER_NAMES: Record<Breakdown, Name> = {
  response: "response",
  file_type: "fileType",
  purpose: "purpose",
  googlebot_type: "googlebotType",
};

export function withLabel(breakdown: Breakdown, label: string | null): Params {
  return { [FILTER_NAMES[breakdown]]: label ?? "Unknown" };
}

function shareColumn<T extends { share: number }>(isBad: (row: T) => boolean): Column<T> {
  const cell = (row: T) => (
    <span class={isBad(row) ? "portion bad" : "portion"}>
      {formatShare(row.share)}
      <svg class="share" aria-hidden="true">
        <rect width={`${100 * row.share}%`} height="100%" />
      </svg>
    </span>
  );
  return { name: "share", isNumeric: true, cell };
}

export function sectionName(section: string): string {
  return section === "/" ? "/ (in no folder)" : readable(section);
}

export function Sections({ table }: { table: SectionTable }) {
  const columns: Column<Section>[] = [
    {
      name: "section",
      cell: ({ section }) => (
        <a class="url" href={to("/urls", inSection(section))}>
          {sectionName(section)}
        </a>
      ),
    },
    counted<Section>("requests", ({ section }) => inSection(section)),
    shareColumn(() => false),
    counted<Section>("errors", ({ section }) => ({ ...inSection(section), ...errorsOnly() })),
  ];
  if (table.rows.some((row) => row.avg_response_ms !== null))
    columns.push({ name: "avg_response_ms", title: "Response time (ms)", isNumeric: true });
  return (
    <Card
      title="By section"
      about={table.more ? `the ${table.rows.length} busiest top-level folders` : "top-level folders"}
      sql={table.sql}
    >
      <Table name="By section" rows={table.rows} columns={columns} first={8} />
    </Card>
  );
}

/** `whole` brings the breakdown by purpose, where `stats` lacks it. */
export function Breakdowns({ stats, whole }: { stats: Stats; whole: Loaded<Stats> }) {
  return (
    <div class="pairs">
      {BREAKDOWNS.map((breakdown) => {
        const source =
          breakdown === "purpose" && stats.lacksPurpose ? (whole.isLoading ? undefined : whole.data) : stats;
        if (source === undefined)
          return <Waiting key={breakdown} loaded={whole} text="Telling discovery from refresh" />;
        const { rows, sql } = source.breakdowns[breakdown];
        const name = `By ${BREAKDOWN_TITLES[breakdown]}`;
        const label = (row: Share) => (
          <a href={to("/urls", withLabel(breakdown, row.label))} title={meaningOf(row.label ?? "")}>
            {row.label ?? "Unknown"}
          </a>
        );
        const columns: Column<Share>[] = [
          { name: "label", title: capitalised(BREAKDOWN_TITLES[breakdown]), cell: label },
          counted<Share>("requests", (row) => withLabel(breakdown, row.label)),
          shareColumn((row) => isErrorLabel(row.label ?? "")),
        ];
        return (
          <Card key={breakdown} title={name} sql={sql}>
            <Table name={name} rows={rows} columns={columns} />
          </Card>
        );
      })}
    </div>
  );
}
