import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { load, setUp } from "../support/logs.js";
import { SHARED } from "../support/shared.js";

const FOLDER = `${SHARED}/public/real-logs`;

function tally(cell: string): Record<string, number> {
  return Object.fromEntries([...cell.matchAll(/(\w+): (\d+)/g)].map(([, key, count]) => [key, Number(count)]));
}

/** The counts that an independent script found, from the table beside the logs. */
const LOGS = readFileSync(`${FOLDER}/SOURCES.md`, "utf8")
  .split("\n")
  .filter((row) => /^\| \S+\.gz \| \d+ \|/.test(row))
  .map((row) => row.split("|").map((cell) => cell.trim()))
  .map(([, file, , , verified, spoofed, , statuses, agents, withReferer]) => ({
    file,
    ...{ verified: Number(verified), spoofed: Number(spoofed), withReferer: Number(withReferer) },
    ...{ statuses: tally(statuses), agents: tally(agents) },
  }));

const AGENT = "CASE crawler WHEN 'Googlebot Smartphone' THEN 'mobile' ELSE lower(crawler[11:]) END";

test("the table lists five logs", () => expect(LOGS).toHaveLength(5));

test.each(LOGS)("$file gives the independent counts", async ({ file, ...expected }) => {
  for (const ranges of [[], [`${SHARED}/public/ranges`]]) {
    const { store } = await setUp();
    await load(store, `${FOLDER}/${file}`, {}, { ranges });
    const count = async (sql) => (await store.one(`SELECT count(*) AS n ${sql}`)).n;
    const googlebot = "FROM crawl WHERE crawler LIKE 'Googlebot%'";
    const by = async (key) =>
      Object.fromEntries(
        (await store.all(`SELECT ${key} AS k, count(*) AS n ${googlebot} GROUP BY k`)).map(({ k, n }) => [k, n]),
      );
    // A claim on a line that is cut short may be kept as a rejected line instead.
    const cutShort = await count("FROM rejected WHERE line ILIKE '%googlebot%'");
    expect(cutShort).toBeLessThanOrEqual(file.startsWith("elastic") ? 1 : 0);
    expect({
      verified: await count(googlebot),
      spoofed: cutShort + (await count("FROM requests WHERE crawler LIKE 'Googlebot%' AND verification = 'spoofed'")),
      withReferer: await count(`${googlebot} AND referer NOT NULL`),
      statuses: await by("status"),
      agents: await by(AGENT),
    }).toEqual(expected);
  }
});
