// Every crawler that came, and those who only said that they were one.
import { filter, type Params, params, to } from "../address.js";
import { type Answer, explore, useGet } from "../api.js";
import { type Column, counted } from "../parts/cells.js";
import { ReportCard } from "../parts/report.js";
import { Empty, Load, Notes } from "../parts/states.js";
import { Card, Table } from "../parts/table.js";
import { Title } from "../parts/title.js";
import { errorsOnly, useHead, useSite } from "../site.js";

type Bot = Answer<typeof explore.bots>["rows"][number];

const NOTES = [
  "Verified requests came from the addresses that the operator publishes, and spoofed ones from others. Unknown ones could not be judged: the operator publishes none, or the address is private or a proxy’s.",
  "Errors and sizes are those of the verified requests, or of all where the operator publishes no addresses. Where both a CDN and its origin are logged, each has its own row.",
  "Crawlers other than Google’s are kept only if the logs were loaded with --crawlers, as in --crawlers all.",
];

function claims(verification: string): (bot: Bot) => Params {
  return ({ crawler, layer }) => ({ claim: crawler, layer, verification });
}

const COLUMNS: Column<Bot>[] = [
  {
    name: "crawler",
    cell: ({ crawler, operator }) => (operator === null ? crawler : <a href={to("/", { crawler })}>{crawler}</a>),
  },
  { name: "operator" },
  { name: "purpose" },
  { name: "layer" },
  counted("verified", claims("verified")),
  counted("spoofed", claims("spoofed")),
  counted("unknown", claims("unknown")),
  counted<Bot>("errors", (bot) => ({ ...claims(bot.is_by_claim ? "unknown" : "verified")(bot), ...errorsOnly() })),
  { name: "bytes", title: "Download size", isNumeric: true },
  { name: "last_seen" },
];

export function Bots() {
  const { choices } = useSite();
  const loaded = useGet(explore.bots, filter());
  useHead(loaded.data?.head);
  const hasAi = choices.crawlers.some(({ isAi }) => isAi) && (params().crawler ?? "ai") === "ai";
  return (
    <>
      <Title>Bots</Title>
      <Load loaded={loaded}>
        {({ rows, sql }) => (
          <>
            {rows.length === 0 ? (
              <Empty>No crawler came under these filters.</Empty>
            ) : (
              <Card title="Crawlers" sql={sql}>
                <Table name="Crawlers" rows={rows} columns={COLUMNS} />
              </Card>
            )}
            <Notes notes={NOTES} />
            {hasAi && <ReportCard name="ai-crawlers" isBrief />}
            {rows.some(({ spoofed }) => spoofed > 0) && <ReportCard name="impostors" isBrief showsNotes />}
          </>
        )}
      </Load>
    </>
  );
}
