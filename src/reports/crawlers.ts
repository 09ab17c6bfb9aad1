// The crawlers that a scope puts in place of Google's, and how sentences name them.
import { type CrawlerFacts, listCrawlers, resolveCrawlers } from "../crawlers/catalogue.js";
import type { CustomCrawler } from "../crawlers/known.js";
import { UsageError } from "../errors.js";
import { CHANNELS } from "../ingest/channels.js";

export interface CrawlerScope {
  /** A crawler, an operator or a group, whose requests count in place of Google's crawl. */
  readonly crawler?: string;
  readonly customCrawlers?: CustomCrawler[];
}

export interface ChosenCrawlers {
  members: CrawlerFacts[];
  /** Stands where a sentence would say "Googlebot". */
  label: string;
  /** Whether what Google documents holds for them. */
  areGoogles: boolean;
}

function labelOf(given: string, members: CrawlerFacts[]): string {
  const [{ name = given, operator = given } = {}] = members;
  if (members.length === 1) return name;
  if (given.toLowerCase() === operator.toLowerCase()) return operator;
  return given.toLowerCase() === "googlebot" ? "Googlebot" : `the group "${given}"`;
}

/** Undefined for Google's crawl, which is also what `google` means here. Refuses an unknown name. */
export function chosenCrawlers({ crawler, customCrawlers }: CrawlerScope): ChosenCrawlers | undefined {
  const given = crawler?.trim();
  if (given === undefined || given.toLowerCase() === "google") return undefined;
  const names = resolveCrawlers(given, customCrawlers);
  if (names.length === 0)
    throw new UsageError("--crawler needs a name, such as bingbot, or a group, such as ai", "crawler");
  const members = listCrawlers(customCrawlers).filter(({ name }) => names.includes(name));
  return {
    members,
    label: labelOf(given, members),
    areGoogles: members.every(({ operator }) => operator === "Google"),
  };
}

/** See queries/scope/bind.sql. */
export function crawlerVariables(scope: CrawlerScope): Record<string, string | null> {
  const members = chosenCrawlers(scope)?.members;
  const channels = CHANNELS.filter(({ operator }) => members?.some((member) => member.operator === operator));
  const facts = listCrawlers(scope.customCrawlers).map((known) => ({
    crawler: known.name,
    operator: known.operator,
    purpose: known.purpose,
    robots_token: known.robotsToken,
    is_ai: known.isAi,
    is_by_claim: !known.publishesAddresses,
  }));
  return {
    crawlers: members ? JSON.stringify(members.map(({ name }) => name)) : null,
    channels: members ? JSON.stringify(channels.map(({ name }) => name)) : null,
    crawler_facts: JSON.stringify(facts),
    channel_facts: JSON.stringify(CHANNELS.map(({ name, ...channel }) => ({ channel: name, ...channel }))),
  };
}

/** A word of its own, and so no part of a URL. */
const CRAWLER = /(^|\. )?(?<!\S)Googlebot\b/g;
const CRAWLER_OR_OPERATOR = /(^|\. )?(?<!\S)Google(?:bot\b|\b(?!-))/g;

function rename(text: string, words: RegExp, chosen: ChosenCrawlers | undefined): string {
  if (chosen === undefined) return text;
  return text.replace(words, (_, start?: string) =>
    start === undefined ? chosen.label : start + chosen.label.replace(/^the /, "The "),
  );
}

/** A sentence on what the logs show of Google, said of the chosen crawlers. */
export function saidOf(chosen: ChosenCrawlers | undefined, text: string): string {
  return rename(text, CRAWLER_OR_OPERATOR, chosen);
}

/** The same for a note, in which "Google" is the search engine and what it does. */
export function notedOf(chosen: ChosenCrawlers | undefined, text: string): string {
  return rename(text, CRAWLER, chosen);
}
