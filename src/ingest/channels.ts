// The search engines and AI assistants that visits come from.

export interface Channel {
  /** The value of `visits.channel`. */
  name: string;
  kind: "search" | "assistant";
  /** Spelt as for the operator's crawlers. */
  operator: string;
}

/** A country's domain, such as de, co.uk or com.br. */
const ANY_COUNTRY = "{country}";

/** Each with the referers' hosts, or an Android app's id. `*.` stands for any subdomains, and `www.` may always come first. */
const KNOWN: [name: string, kind: Channel["kind"], operator: string, hosts: string][] = [
  [
    "google",
    "search",
    "Google",
    "google.{country} encrypted.google.com images.google.{country} news.google.{country} com.google.android.googlequicksearchbox",
  ],
  ["bing", "search", "Microsoft", "bing.com cn.bing.com m.bing.com"],
  ["duckduckgo", "search", "DuckDuckGo", "*.duckduckgo.com"],
  ["yahoo", "search", "Yahoo", "*.search.yahoo.com *.search.yahoo.co.jp"],
  ["yandex", "search", "Yandex", "yandex.{country} m.yandex.{country} ya.ru"],
  ["baidu", "search", "Baidu", "baidu.com m.baidu.com"],
  ["ecosia", "search", "Ecosia", "ecosia.org"],
  ["brave", "search", "Brave", "search.brave.com"],
  ["naver", "search", "Naver", "*.search.naver.com"],
  ["seznam", "search", "Seznam", "search.seznam.cz"],
  ["chatgpt", "assistant", "OpenAI", "chatgpt.com chat.openai.com"],
  ["gemini", "assistant", "Google", "gemini.google.com"],
  ["perplexity", "assistant", "Perplexity", "perplexity.ai"],
  ["copilot", "assistant", "Microsoft", "copilot.microsoft.com copilot.com"],
  ["claude", "assistant", "Anthropic", "claude.ai"],
  ["mistral", "assistant", "Mistral", "chat.mistral.ai"],
  ["deepseek", "assistant", "DeepSeek", "chat.deepseek.com"],
  ["grok", "assistant", "xAI", "grok.com"],
  ["meta", "assistant", "Meta", "meta.ai"],
  ["duckai", "assistant", "DuckDuckGo", "duck.ai"],
];

export const CHANNELS: Channel[] = KNOWN.map(([name, kind, operator]) => ({ name, kind, operator }));

function patternOf(hosts: string): RegExp {
  const choices = hosts
    .replaceAll(".", "\\.")
    .replaceAll("*\\.", "(?:[\\w-]+\\.)*")
    .replaceAll(ANY_COUNTRY, "(?:com|cat|(?:com?\\.)?[a-z]{2})")
    .replaceAll(" ", "|");
  return new RegExp(`^(?:www\\.)?(?:${choices})\\.?$`, "i");
}

const PATTERNS = KNOWN.map(([name, kind, , hosts]) => ({ name, kind, pattern: patternOf(hosts) }));

/** What assistants put in `utm_source` besides a host. */
const SOURCES = new Map([
  ["chatgpt", "chatgpt"],
  ["openai", "chatgpt"],
  ["perplexity", "perplexity"],
]);

/**
 * Text of which every line with a visit holds one, in some case: a word of a host with its dot, or the start of a tag.
 * A word has at least three characters, so Yandex's short one comes with each that can stand before it.
 */
export const VISIT_TOKENS = [
  ..."google bing duckduckgo yahoo yandex /ya .ya fya baidu ecosia brave naver seznam".split(" "),
  ..."chatgpt openai perplexity copilot claude mistral deepseek grok meta duck".split(" "),
]
  .map((word) => `${word}.`)
  .concat("utm_");

/** Browsers always send the scheme. Scanners that fake a referer often do not. */
const REFERER = /^(?:https?|android-app):\/\/([^/?#:]+)(?::\d+)?(?:$|[/?#])(aclk|aclick|pagead)?/i;

/** The channel that a referer names, unless it is the click on an advertisement. */
export function channelOfReferer(referer: string): string | null {
  const [, host, advertisement] = REFERER.exec(referer) ?? [];
  if (host === undefined || advertisement !== undefined) return null;
  return PATTERNS.find(({ pattern }) => pattern.test(host))?.name ?? null;
}

/** The assistant that tagged a link. Their apps often send no referer, but a tag stays when the link is put on a page. */
export function channelOfTag(query: string, referer: string | null | undefined): string | null {
  const source = /(?:^|&)utm_source=([^&#]+)/i.exec(query)?.[1]?.toLowerCase();
  if (source === undefined || /^https?:/i.test(referer ?? "")) return null;
  const tagged = PATTERNS.find(({ kind, pattern }) => kind === "assistant" && pattern.test(source));
  return tagged?.name ?? SOURCES.get(source) ?? null;
}

/** `srsltid` and `ysclid` mark clicks that are not paid for. */
const PAID =
  /(?:^|&)(?:(?:gclid|gclsrc|gbraid|wbraid|gad_source|gad_campaignid|dclid|msclkid|yclid)=|utm_medium=(?:cp[cm]|ppc|paid))/i;

export function isPaid(query: string): boolean {
  return PAID.test(query);
}
