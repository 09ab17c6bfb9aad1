// key-url-failing: the home page, a sitemap or a configured URL, which matter however small their share.
import { DAY } from "../../time.js";
import { countOf, listOf } from "../../wording.js";
import { type RuleName, thresholdsOf } from "../catalogue.js";
import { IS_GOOD, IS_GOOGLEBOT, isOneOf, selectRequests } from "../evidence-sql.js";
import { evidenceOf, type Incident } from "../incident.js";
import { SETTLED } from "../losses.js";
import { periodOf } from "../signals.js";
import type { Site } from "../site.js";
import { MERGE_GAP } from "../spikes.js";
import { improbableRun } from "../statistics.js";
import { FAILURE_RULES } from "./failures.js";

/** A busy home page is fetched a million times a year, and must not alert on a run of bad luck. */
const CHANCE = 1e-7;

const LARGER_RULES: Record<string, RuleName[]> = {
  refused: ["blocked"],
  gone: ["pages-gone"],
  redirect: ["pages-redirected"],
};

interface Spell {
  url: string;
  times: number[];
  healed: number | null;
  usedToAnswer: boolean;
  answer: string;
  status: number | null;
  blips: number;
}

function isPage({ settings }: Site, url: string): boolean {
  return url === "/" || settings.keyUrls.includes(url);
}

function isFailure({ answer }: Spell): boolean {
  return LARGER_RULES[answer] === undefined;
}

/** Many hosts have no sitemap, or a home page that always redirects. A configured URL is expected to answer. */
function hasStopped(site: Site, spell: Spell): boolean {
  return spell.usedToAnswer || isFailure(spell) || site.settings.keyUrls.includes(spell.url);
}

/** Spells of one kind that begin together, or that follow each other closely, are one incident. */
function groupSpells(site: Site, spells: Spell[]): Spell[][] {
  const groups: Spell[][] = [];
  for (const spell of spells) {
    const started = spell.times[0] ?? 0;
    const goesWith = (other: Spell): boolean =>
      isPage(site, other.url) === isPage(site, spell.url) &&
      LARGER_RULES[other.answer] === LARGER_RULES[spell.answer] &&
      started < (other.healed ?? site.at) + MERGE_GAP &&
      (other.url === spell.url || started < (other.times[0] ?? 0) + DAY);
    const group = groups.findLast((spells) => spells.some(goesWith));
    if (group) group.push(spell);
    else groups.push([spell]);
  }
  return groups;
}

function consequenceOf(spell: Spell, isSitemap: boolean): string {
  if (isSitemap) return "Google cannot read the sitemap, so it finds new and changed pages late.";
  if (isFailure(spell)) return "Google keeps a failing URL at first, and drops it from the index after a few days.";
  return spell.answer === "redirect"
    ? "Google indexes what the redirect leads to instead, over the coming days."
    : "Google removes a URL with this answer from the index, starting now.";
}

function describe(site: Site, first: Spell, spells: Spell[]): Incident {
  const urls = [...new Set(spells.map(({ url }) => url))];
  const evidence = evidenceOf(
    spells.flatMap(({ times }) => times),
    urls,
  );
  const ended = spells.some(({ healed }) => healed === null) ? null : evidence.last;
  const isSitemap = !isPage(site, first.url);
  const names = listOf(
    urls.map((url) => (url === "/" ? "the home page" : url)),
    3,
  );
  const answer = first.answer === "timeout" ? "no complete answer" : String(first.status);
  const isMoved = first.status === 301 || first.status === 308;
  return {
    ...evidence,
    rule: "key-url-failing",
    subject: first.url,
    ended,
    severity: isSitemap || isMoved ? "warning" : "critical",
    risks: ["deindex"],
    headline: `${answer} on ${isSitemap ? (urls.length > 1 ? countOf(urls.length, "sitemap") : "a sitemap") : names}`,
    story: `${periodOf(site, evidence.started, ended)}, Googlebot got ${answer} from ${names}, ${countOf(evidence.requests, "time")} running.`,
    consequence:
      ended === null
        ? consequenceOf(first, isSitemap)
        : "Googlebot has had a good answer since, so any harm should pass within days.",
    action:
      ended === null
        ? 'Get it answering 200, and check it with "Test live URL" in Search Console. If the change is meant, list the URL under ignorePaths.'
        : "Find the cause, and check in Search Console that the URL is still in order.",
    sql: selectRequests(site, evidence, [
      isOneOf(urls),
      `(NOT ${IS_GOOD} OR status = ${first.status ?? "NULL"})`,
      IS_GOOGLEBOT,
    ]),
    isOutage: isFailure(first),
    partOf: LARGER_RULES[first.answer] ?? FAILURE_RULES,
    aside: `It hit ${names}.`,
  };
}

export async function keyUrls(site: Site): Promise<Incident[]> {
  const { failures } = thresholdsOf("key-url-failing", site.settings);
  if ((site.marks.get("key-url") ?? 0) < failures) return [];
  const spells = (await site.ask<Spell>("key-spells", { failures })).filter(
    (spell) =>
      hasStopped(site, spell) &&
      spell.times.length >= improbableRun(failures, spell.blips, CHANCE) &&
      (spell.healed !== null || site.at - (spell.times.at(-1) ?? 0) <= SETTLED),
  );
  return groupSpells(site, spells).flatMap((group) => (group[0] ? [describe(site, group[0], group)] : []));
}
