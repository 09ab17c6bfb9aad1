// The crawlers that we know, and how a user agent claims to be one.
import { UsageError } from "../errors.js";

export interface Crawler {
  /** Null in a log without user agents. Names that start with `Googlebot` count as Googlebot's own. */
  name: string | null;
  /** Decides the lists that verify it: `common`, `special`, `fetcher`, `agent`, or another operator's list. */
  class: string;
  /** The Googlebot type in Crawl Stats. Null for other operators' crawlers. */
  agentType: string | null;
}

interface Known {
  crawler: Crawler & { name: string };
  /** What the user agent says, as a regular expression in lower case. */
  token: string;
  claim: RegExp;
}

/** Feed readers and the like compare themselves to a crawler in order to be let in, without posing as it. */
const NOT_A_COMPARISON = "(?<!\\b(?:like|following|fake|not)[ +-])";

/** A product that gives its own name and comment first and only then drops Googlebot's. */
const NAME_DROPPED = /^(?!mozilla|google)[^\s/]+\/\S+ \([^()]*\) googlebot$/i;

function known(name: string, crawlerClass: string, agentType: string | null, token = name.toLowerCase()): Known {
  return {
    crawler: { name, class: crawlerClass, agentType },
    token,
    claim: new RegExp(`${NOT_A_COMPARISON}(?:${token})`, "i"),
  };
}

const OTHER_AGENT = "Other agent type";

const DESKTOP = known("Googlebot Desktop", "common", "Desktop", "google[ _-]?bot");
const SMARTPHONE = { name: "Googlebot Smartphone", class: "common", agentType: "Smartphone" };
const PHONE = /mobile|android|iphone/i;

/** The first match wins, so a token stands before any that it contains. Each must contain "google". */
const GOOGLE = [
  known("Googlebot Image", "common", "Image", "googlebot-image"),
  known("Googlebot Video", "common", "Video", "googlebot-video"),
  known("Googlebot News", "common", OTHER_AGENT, "googlebot-news"),
  DESKTOP,
  known("Storebot-Google", "common", "StoreBot"),
  known("Google-InspectionTool", "common", OTHER_AGENT),
  known("GoogleOther-Image", "common", OTHER_AGENT),
  known("GoogleOther-Video", "common", OTHER_AGENT),
  known("GoogleOther", "common", OTHER_AGENT),
  known("Google-CloudVertexBot", "common", OTHER_AGENT),
  known("AdsBot-Google-Mobile-Apps", "special", "AdsBot"),
  known("AdsBot-Google-Mobile", "special", "AdsBot"),
  known("AdsBot-Google", "special", "AdsBot"),
  known("Mediapartners-Google", "special", OTHER_AGENT),
  known("APIs-Google", "special", OTHER_AGENT),
  known("Google-Safety", "special", OTHER_AGENT),
  known("DuplexWeb-Google", "special", OTHER_AGENT),
  known("Google Favicon", "special", OTHER_AGENT),
  known("googleweblight", "special", OTHER_AGENT),
  known("FeedFetcher-Google", "fetcher", OTHER_AGENT),
  known("Google-Read-Aloud", "fetcher", OTHER_AGENT, "google-read-aloud|google-speakr"),
  known("Google-Site-Verification", "fetcher", OTHER_AGENT),
  known("GoogleProducer", "fetcher", OTHER_AGENT),
  known("Google-CWS", "fetcher", OTHER_AGENT),
  known("GoogleMessages", "fetcher", OTHER_AGENT),
  known("Google-NotebookLM", "fetcher", OTHER_AGENT, "google-notebooklm|google-gemininotebook"),
  known("Google-Pinpoint", "fetcher", OTHER_AGENT),
  known("Google-Agent", "agent", OTHER_AGENT),
];

const SEARCH_ENGINES = [
  known("Bingbot", "bingbot", null),
  known("Applebot", "applebot", null),
  known("DuckDuckBot", "duckduckbot", null),
];

/** ClaudeBot stands after its siblings, whose contact address can hold its name. */
const AI = [
  known("OAI-SearchBot", "searchbot", null),
  known("ChatGPT-User", "chatgpt-user", null),
  known("GPTBot", "gptbot", null),
  known("Claude-User", "claude", null),
  known("Claude-SearchBot", "claude", null),
  known("ClaudeBot", "claude", null),
  known("Perplexity-User", "perplexity-user", null),
  known("PerplexityBot", "perplexitybot", null),
  known("DuckAssistBot", "duckassistbot", null),
  known("CCBot", "ccbot", null),
];

const OTHERS = [...SEARCH_ENGINES, ...AI];

function othersNamed(name: string): Known[] {
  const wanted = name.trim().toLowerCase();
  if (["", "google", "googlebot"].includes(wanted)) return [];
  if (wanted === "all") return OTHERS;
  if (wanted === "ai") return AI;
  const found = OTHERS.filter(({ token }) => token === wanted);
  if (found.length > 0) return found;
  const names = OTHERS.map(({ crawler }) => crawler.name).join(", ");
  throw new UsageError(`there is no optional crawler "${name}"; Google's are always kept, or name ai, all, ${names}`);
}

function chooseOthers(others: string[]): Known[] {
  const chosen = others.flatMap((names) => names.split(",")).flatMap(othersNamed);
  return OTHERS.filter((other) => chosen.includes(other));
}

/** The crawler that a user agent claims to be. Matching is loose, because impostors and some logs are careless. */
export function identifyCrawler(userAgent: string, others: string[]): Crawler | undefined {
  const claimed = ({ claim }: Known): boolean => claim.test(userAgent);
  const match = GOOGLE.find(claimed) ?? chooseOthers(others).find(claimed);
  if (match !== DESKTOP) return match?.crawler;
  if (NAME_DROPPED.test(userAgent)) return undefined;
  return PHONE.test(userAgent) ? SMARTPHONE : DESKTOP.crawler;
}

/** Lower-case text of which every claim holds at least one, in some case. Refuses an unknown name in `others`. */
export function searchTokens(others: string[]): string[] {
  return ["google", ...chooseOthers(others).map(({ token }) => token)];
}

/** The classes of Google's crawlers and of the chosen others. */
export function crawlerClasses(others: string[]): string[] {
  return [...new Set([...GOOGLE, ...chooseOthers(others)].map(({ crawler }) => crawler.class))];
}

export function crawlerNames(crawlerClass: string): string[] {
  const all = [SMARTPHONE, ...[...GOOGLE, ...OTHERS].map(({ crawler }) => crawler)];
  return all.filter((crawler) => crawler.class === crawlerClass).map(({ name }) => name);
}

const URL_FIELD = /(?<=^|[\s"',|])(?:https?:)?\\?\/[^\s"',|;]*/gi;

/** Whether a line that did not parse names a crawler. A visitor who reads /what-is-googlebot must not be kept. */
export function namesCrawler(line: string, others: string[]): boolean {
  return identifyCrawler(line.replace(URL_FIELD, ""), others) !== undefined;
}
