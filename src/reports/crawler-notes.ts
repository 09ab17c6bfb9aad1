// What a reader must know about the figures of a crawler other than Google's.
import { resolveCrawlers } from "../crawlers/catalogue.js";
import type { CustomCrawler } from "../crawlers/known.js";
import { query } from "../store/queries.js";
import { countOf, formatCount, listOf } from "../wording.js";
import type { ChosenCrawlers } from "./crawlers.js";
import type { Scoped } from "./scope.js";

const NAMED = 5;

type Verdict = "verified" | "spoofed" | "unlisted" | "unjudged";
type Claims = Record<Verdict, number> & { crawler: string };

const LEFT_OUT: [Verdict, why: string][] = [
  ["unlisted", "no list of its addresses is at hand. Ingest once without --offline, or with --ranges"],
  ["unjudged", "the address is private or a proxy's. Log the forwarded address, and ingest with --trust-proxy"],
  ["spoofed", "the address is outside the published ranges"],
];

async function claimNotes(db: Scoped, { members }: ChosenCrawlers): Promise<string[]> {
  const claims = await db.all<Claims>(query("notes/crawlers"));
  const isByClaim = ({ crawler }: Claims): boolean =>
    members.some(({ name, publishesAddresses }) => name === crawler && !publishesAddresses);
  const namesOf = (rows: Claims[]): string =>
    listOf(
      rows.map(({ crawler }) => crawler),
      NAMED,
    );
  const byClaim = claims.filter(isByClaim);
  const leftOut = LEFT_OUT.flatMap(([verdict, why]) => {
    const rows = claims.filter((row) => row[verdict] > 0 && !isByClaim(row));
    const requests = countOf(
      rows.reduce((sum, row) => sum + row[verdict], 0),
      "request",
    );
    return rows.length === 0 ? [] : `Not counted: ${requests} in the name of ${namesOf(rows)}, since ${why}.`;
  });
  if (byClaim.length === 0) return leftOut;
  return [
    `No addresses are published for ${namesOf(byClaim)}, so requests are counted by the user agent's claim. They cannot be verified, and some may be impostors'.`,
    ...leftOut,
  ];
}

async function keptNotes(db: Scoped, { members }: ChosenCrawlers): Promise<string[]> {
  const choices = await db.all<{ crawlers: string | null; custom: string | null; logs: number }>(
    query("notes/kept-crawlers"),
  );
  const missed = new Set<string>();
  let without = 0;
  for (const choice of choices) {
    const custom: CustomCrawler[] = JSON.parse(choice.custom ?? "[]");
    const asked = ["google", ...JSON.parse(choice.crawlers ?? "[]"), ...custom.map(({ name }) => name)];
    const kept = resolveCrawlers(asked.join(), custom);
    const lacking = members.filter(({ name }) => !kept.includes(name));
    for (const { name } of lacking) missed.add(name);
    if (lacking.length > 0) without += choice.logs;
  }
  if (without === 0) return [];
  const all = choices.reduce((sum, { logs }) => sum + logs, 0);
  const logs =
    without === all
      ? "The logs were"
      : `${formatCount(without)} of ${countOf(all, "log")} ${without === 1 ? "was" : "were"}`;
  return [
    `${logs} read without keeping ${listOf([...missed], NAMED)}, so such requests are unknown, not zero. Ingest them again with --crawlers all.`,
  ];
}

export async function crawlerNotes(db: Scoped): Promise<string[]> {
  const { crawlers } = db;
  return crawlers ? [...(await keptNotes(db, crawlers)), ...(await claimNotes(db, crawlers))] : [];
}
