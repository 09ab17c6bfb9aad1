import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { groupBy } from "../../src/lists.js";
import { withStore } from "../../src/store/open.js";
import { query } from "../../src/store/queries.js";
import { listOf } from "../../src/wording.js";

type Column = Record<"view" | "about" | "name" | "type" | "meaning", string>;

/** The others follow by name. */
const FIRST = ["requests", "crawl", "urls"];

async function publicColumns(): Promise<Column[]> {
  const folder = mkdtempSync(join(tmpdir(), "crawlwatch-docs-"));
  try {
    return await withStore(join(folder, "empty.duckdb"), { access: "write" }, (store) =>
      store.all<Column>(query("sql/dictionary")),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The data dictionary. A column that means the same as in an earlier view is only named. */
export async function views(): Promise<string[]> {
  const byView = groupBy(await publicColumns(), ({ view }) => view);
  const lineOf = ({ name, type, meaning }: Column): string => `- \`${name}\` (${type}): ${meaning}`;
  const shown = new Set<string>();
  return [...new Set([...FIRST, ...byView.keys()])].flatMap((view) => {
    const columns = byView.get(view) ?? [];
    const repeated = columns.filter((column) => shown.has(lineOf(column))).map(({ name }) => `\`${name}\``);
    const lines = columns.map(lineOf).filter((line) => !shown.has(line));
    for (const line of lines) shown.add(line);
    const shared = view === "crawl" ? "the columns of `requests`" : listOf(repeated);
    return [`### \`${view}\``, "", `${columns[0]?.about}${shared && ` It has ${shared}, and:`}`, "", ...lines, ""];
  });
}
