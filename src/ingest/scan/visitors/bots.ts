import { cacheByText } from "../../../crawlers/text-cache.js";

/** Cubot makes phones. A browser gives no address at which to complain. */
const BOT = new RegExp(
  [
    "(?<!cu)bots?(?![a-z])|crawl|spider|slurp|scrap|fetch|preview|archiver|scan|https?:|\\w@\\w+\\.",
    "monitor|uptime|health|probe|pingdom|synthetic|lighthouse|headless|phantomjs|externalhit|externalagent",
    "^(?:curl|wget|python|go-http|java|okhttp|axios|node|ruby|php|libwww|apache|postman|wordpress|whatsapp)",
    "google-|-google|googleother|google favicon|-user\\b",
  ].join("|"),
  "i",
);

const MAX_JUDGED_LENGTH = 500;

const saysBot = cacheByText((userAgent) => BOT.test(userAgent));

/** Whether a client is plainly a program. One that poses as a browser is not found out. */
export function isBot(userAgent: string | null | undefined): boolean {
  return userAgent === null || (userAgent !== undefined && saysBot(userAgent.slice(0, MAX_JUDGED_LENGTH)));
}
