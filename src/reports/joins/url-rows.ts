// Brings a file's URLs into its view, with their hosts and their spelling as the logs have them.
import type { JoinedFile } from "../../config/joined-files.js";
import { fillIn, query } from "../../store/queries.js";
import { countOf, listOf } from "../../wording.js";
import type { Join } from "./join.js";
import type { ListedUrl } from "./listed-url.js";

const BATCH_ROWS = 20_000;
const NAMED_HOSTS = 5;

export interface UrlRows<Row extends ListedUrl> {
  file: JoinedFile;
  /** The SQL type of each further column. queries/joins/finish-VIEW.sql finds them in `placed_rows`. */
  types: Record<Exclude<keyof Row, keyof ListedUrl>, string>;
  /** A query in queries/joins that knows better than the default which host a bare path belongs to. */
  placing?: string;
  read(location: string): AsyncIterable<Row>;
}

async function hostNotes({ db, host }: Join, { view, title }: JoinedFile, isWhole: boolean): Promise<string[]> {
  const hosts = await db.all<{ host: string | null; urls: number; has_logs: boolean }>(query("joins/hosts"), { view });
  if (hosts.length === 0) return isWhole ? [`The ${title} lists no URLs.`] : [];
  const unknown = hosts.filter(({ has_logs }) => !has_logs);
  const isSelected = hosts.some((listed) => listed.host === (host ?? listed.host));
  if (unknown.length === 0) return isSelected ? [] : [`The ${title} lists no URL on ${host}.`];
  const counts = unknown.map((listed) => `${countOf(listed.urls, "URL")} on ${listed.host ?? "no host"}`);
  return [
    `The ${title} lists ${listOf(counts, NAMED_HOSTS)}, for which there are no logs, so nothing is known of them. ` +
      "Load that host's logs, or check that it is spelled as in the logs (with or without www).",
  ];
}

export async function loadUrlRows<Row extends ListedUrl>(join: Join, rows: UrlRows<Row>): Promise<void> {
  const { db, files, messages } = join;
  const problems = messages.problems.length;
  const structure = JSON.stringify([{ host: "VARCHAR", url: "VARCHAR", ...rows.types }]);
  await db.run(query("joins/begin-rows"), { structure });
  for (const { location, owner } of files) {
    const host = owner === "*" ? (join.host ?? null) : owner;
    const batch: Row[] = [];
    const flush = (): Promise<unknown> =>
      db.run(query("joins/add-rows"), { rows: JSON.stringify(batch.splice(0)), structure, host });
    for await (const row of rows.read(location)) if (batch.push(row) === BATCH_ROWS) await flush();
    await flush();
  }
  if (rows.placing) await db.run(query(`joins/${rows.placing}`));
  await db.run(fillIn("joins/place-rows", query(`joins/finish-${rows.file.view.replaceAll("_", "-")}`)));
  messages.notes.push(...(await hostNotes(join, rows.file, messages.problems.length === problems)));
}
