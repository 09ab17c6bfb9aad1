// The crawlers that we know: who runs each, what for, and what its user agent says.

export const PURPOSES = ["search", "training", "user fetch", "other"] as const;
export type Purpose = (typeof PURPOSES)[number];

export interface Crawler {
  /** Null in a log without user agents. Names that start with `Googlebot` count as Googlebot's own. */
  name: string | null;
  /** Decides the lists that verify it: `common`, `special`, `fetcher`, `agent`, `retired`, or another operator's list. */
  class: string;
  /** The Googlebot type in Crawl Stats. Null for other operators' crawlers. */
  agentType: string | null;
}

/** An entry of the configuration's `customCrawlers`. */
export interface CustomCrawler {
  name: string;
  /** What its user agent says, in any letter case, and what robots.txt calls it. */
  token: string;
  /** Prefixes, or the one file or URL of a list in Google's shape. */
  ranges?: string[];
  operator?: string;
  purpose?: Purpose;
}

export interface Known {
  crawler: Crawler & { name: string };
  operator: string;
  purpose: Purpose;
  robotsToken: string;
  claim: RegExp;
  /** Lower-case text that every claim holds. Each costs a pass over the log, so siblings share one. */
  searchToken: string;
}

/** Feed readers and the like compare themselves to a crawler in order to be let in, without posing as it. */
function claimOf(pattern: string): RegExp {
  return new RegExp(`(?<!\\b(?:like|following|fake|not)[ +-])(?:${pattern})`, "i");
}

const OTHER_AGENT = "Other agent type";

function google(name: string, kind: string, purpose: Purpose, agentType = OTHER_AGENT, pattern = name): Known {
  return {
    crawler: { name, class: kind, agentType },
    operator: "Google",
    purpose,
    robotsToken: name.replace(/ (?:Desktop|Smartphone)$/, "").replace(" ", "-"),
    claim: claimOf(pattern),
    searchToken: "google",
  };
}

export const DESKTOP = google("Googlebot Desktop", "common", "search", "Desktop", "google[ _-]?bot");
/** Told from the desktop crawler by the phone in its user agent, so it is in no list of claims. */
export const SMARTPHONE = google("Googlebot Smartphone", "common", "search", "Smartphone");

/** The first match wins, so a token stands before any that it contains. Each must contain "google". */
export const GOOGLE = [
  google("Googlebot Image", "common", "search", "Image", "googlebot-image"),
  google("Googlebot Video", "common", "search", "Video", "googlebot-video"),
  google("Googlebot News", "common", "search", OTHER_AGENT, "googlebot-news"),
  DESKTOP,
  google("Storebot-Google", "common", "search", "StoreBot"),
  google("Google-InspectionTool", "common", "user fetch"),
  google("GoogleOther-Image", "common", "other"),
  google("GoogleOther-Video", "common", "other"),
  google("GoogleOther", "common", "other"),
  google("Google-CloudVertexBot", "common", "other"),
  google("AdsBot-Google-Mobile-Apps", "special", "other", "AdsBot"),
  google("AdsBot-Google-Mobile", "special", "other", "AdsBot"),
  google("AdsBot-Google", "special", "other", "AdsBot"),
  google("Mediapartners-Google", "special", "other"),
  google("APIs-Google", "special", "other"),
  google("Google-Safety", "special", "other"),
  google("DuplexWeb-Google", "special", "other"),
  // These mostly came through the proxies that are now listed as the fetchers'.
  google("Google Favicon", "retired", "other"),
  google("googleweblight", "retired", "user fetch"),
  google("FeedFetcher-Google", "fetcher", "user fetch"),
  google("Google-Read-Aloud", "fetcher", "user fetch", OTHER_AGENT, "google-read-aloud|google-speakr"),
  google("Google-Site-Verification", "fetcher", "user fetch"),
  google("GoogleProducer", "fetcher", "user fetch"),
  google("Google-CWS", "fetcher", "user fetch"),
  google("GoogleMessages", "fetcher", "user fetch"),
  google("Google-NotebookLM", "fetcher", "user fetch", OTHER_AGENT, "google-notebooklm|google-gemininotebook"),
  google("Google-Pinpoint", "fetcher", "user fetch"),
  google("Google-Agent", "agent", "user fetch"),
];

/** `list` is the name of its range list, if its operator publishes one. */
function other(
  name: string,
  operator: string,
  purpose: Purpose,
  own: { list?: string; search?: string; pattern?: string } = {},
): Known {
  const lower = name.toLowerCase();
  return {
    crawler: { name, class: own.list ?? lower, agentType: null },
    operator,
    purpose,
    robotsToken: name,
    claim: claimOf(own.pattern ?? name),
    searchToken: own.search ?? lower,
  };
}

export const SEARCH_ENGINES = [
  other("Bingbot", "Microsoft", "search"),
  other("Applebot", "Apple", "search"),
  other("DuckDuckBot", "DuckDuckGo", "search"),
  other("YandexBot", "Yandex", "search"),
  other("Baiduspider", "Baidu", "search"),
  other("PetalBot", "Huawei", "search"),
  other("SeznamBot", "Seznam", "search"),
  // Without its version, the word is too common.
  other("Yeti", "Naver", "search", { pattern: String.raw`(?<![a-z])yeti/\d` }),
];

/** ClaudeBot and Amazonbot stand after their siblings, whose contact address can hold their name. */
export const AI = [
  other("OAI-SearchBot", "OpenAI", "search", { list: "searchbot" }),
  other("ChatGPT-User", "OpenAI", "user fetch"),
  other("GPTBot", "OpenAI", "training"),
  other("Claude-User", "Anthropic", "user fetch", { list: "claude", search: "claude" }),
  other("Claude-SearchBot", "Anthropic", "search", { list: "claude", search: "claude" }),
  other("ClaudeBot", "Anthropic", "training", { list: "claude", search: "claude" }),
  other("Perplexity-User", "Perplexity", "user fetch", { search: "perplexity" }),
  other("PerplexityBot", "Perplexity", "search", { search: "perplexity" }),
  other("DuckAssistBot", "DuckDuckGo", "user fetch"),
  other("CCBot", "Common Crawl", "training"),
  other("meta-externalagent", "Meta", "training", { search: "meta-" }),
  other("meta-webindexer", "Meta", "search", { search: "meta-" }),
  other("meta-externalfetcher", "Meta", "user fetch", { search: "meta-" }),
  other("Amzn-SearchBot", "Amazon", "search", { search: "amzn-" }),
  other("Amzn-User", "Amazon", "user fetch", { search: "amzn-" }),
  other("Amazonbot", "Amazon", "training"),
  other("MistralAI-User", "Mistral", "user fetch", { search: "mistralai-" }),
  other("MistralAI-Index", "Mistral", "search", { search: "mistralai-" }),
  other("MistralAI-Training", "Mistral", "training", { search: "mistralai-" }),
  other("Bytespider", "ByteDance", "training"),
  other("YouBot", "You.com", "search"),
];

export const OTHERS = [...SEARCH_ENGINES, ...AI];

/** The name of a custom crawler's class, and of its range list. */
export function customClass(name: string): string {
  return `custom:${name.toLowerCase()}`;
}

/** The longest run of letters and digits, which no log escapes. */
export function longestWord(token: string): string {
  return token.split(/[^a-z\d]+/i).reduce((longest, word) => (word.length > longest.length ? word : longest));
}

export function fromCustom({ name, token, operator = name, purpose = "other" }: CustomCrawler): Known {
  return {
    crawler: { name, class: customClass(name), agentType: null },
    operator,
    purpose,
    robotsToken: token,
    claim: claimOf(token.replace(/[^\w -]/g, "\\$&")),
    // The search passes over a token that a dot follows, as one would in `example.com`.
    searchToken: longestWord(token).slice(0, -1).toLowerCase(),
  };
}
