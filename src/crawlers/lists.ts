// The range lists that crawlers' operators publish.

export interface RangeList {
  /** The name of its file, without `.json`. */
  name: string;
  /** The class of crawler that it verifies. */
  class: string;
  url: string;
  /** Other names that its file goes by. */
  aliases: string[];
}

function google(name: string, crawlerClass: string, ...aliases: string[]): RangeList {
  return {
    name,
    class: crawlerClass,
    url: `https://developers.google.com/static/crawling/ipranges/${name}.json`,
    aliases,
  };
}

function other(name: string, url: string, ...aliases: string[]): RangeList {
  return { name, class: name, url, aliases };
}

export const GOOGLE_LISTS = [
  google("common-crawlers", "common", "googlebot"),
  google("special-crawlers", "special"),
  google("user-triggered-fetchers-google", "fetcher"),
  google("user-triggered-fetchers", "fetcher"),
  google("user-triggered-agents", "agent"),
];

export const RANGE_LISTS = [
  ...GOOGLE_LISTS,
  other("bingbot", "https://www.bing.com/toolbox/bingbot.json"),
  other("applebot", "https://search.developer.apple.com/applebot.json"),
  other("duckduckbot", "https://duckduckgo.com/duckduckbot.json"),
  other("gptbot", "https://openai.com/gptbot.json"),
  other("searchbot", "https://openai.com/searchbot.json", "oai-searchbot"),
  other("chatgpt-user", "https://openai.com/chatgpt-user.json"),
  other("claude", "https://claude.com/crawling/bots.json", "claudebot", "claude-searchbot", "bots"),
  other("perplexitybot", "https://www.perplexity.ai/perplexitybot.json"),
  other("perplexity-user", "https://www.perplexity.ai/perplexity-user.json"),
  other("duckassistbot", "https://duckduckgo.com/duckassistbot.json"),
  other("ccbot", "https://index.commoncrawl.org/ccbot.json"),
  other("amazonbot", "https://developer.amazon.com/amazonbot/ip-addresses/"),
  other("amzn-searchbot", "https://developer.amazon.com/amazonbot/searchbot-ip-addresses/"),
  other("amzn-user", "https://developer.amazon.com/amazonbot/live-ip-addresses/"),
  other("mistralai-user", "https://mistral.ai/mistralai-user-ips.json"),
  other("mistralai-index", "https://mistral.ai/mistralai-index-ips.json"),
];

/** Google's retired crawlers are older than the lists, and came from any of its own addresses. */
const RETIRED_LISTS = ["common-crawlers", "special-crawlers", "user-triggered-fetchers-google"];

/** The published lists that verify a class of crawlers. */
export function listsOfClass(crawlerClass: string): string[] {
  if (crawlerClass === "retired") return RETIRED_LISTS;
  return RANGE_LISTS.filter((list) => list.class === crawlerClass).map((list) => list.name);
}

/** The list that a file's name stands for. People add dates and numbers to copies, so the longest name in it wins. */
export function listOfFile(fileName: string): RangeList | undefined {
  const words = `-${fileName.toLowerCase().replace(/[^a-z]+/g, "-")}-`;
  // "bots" is too common a word to count as part of a longer name.
  const isNamed = (name: string): boolean =>
    name === "bots" ? /^-+bots-json-/.test(words) : words.includes(`-${name}-`);
  return RANGE_LISTS.flatMap((list) => [list.name, ...list.aliases].filter(isNamed).map((name) => ({ name, list })))
    .sort((a, b) => b.name.length - a.name.length)
    .at(0)?.list;
}
