// What `alerts --test` sends. A short message would pass where every real one is refused for its size.
import type { Config } from "../config/config.js";
import { type Letter, MAX_IN_FULL, seal } from "./letter.js";
import type { Topic } from "./topic.js";

function example(number: number): Topic {
  const host = `site-${number}.example`;
  const steps = Array.from({ length: 24 }, (_, step) => ({ from: "", requests: 40, affected: step < 16 ? 0 : 30 }));
  const sql = [
    "SELECT ts, url, status, crawler",
    "FROM crawl",
    `WHERE host = '${host}'`,
    "  AND ts BETWEEN '2026-01-01 16:00:00' AND '2026-01-01 23:59:59'",
    "  AND status >= 500",
    "ORDER BY ts",
  ];
  return {
    label: "Example",
    tone: "quiet",
    title: `${host}: a made-up alert`,
    paragraphs: [
      {
        text:
          "None of this happened. A real alert begins with what Google got in place of your pages: since when, for " +
          "how many requests and URLs, and how that compares with an ordinary day on the same host.",
      },
      {
        lead: "Whether it is over",
        text: "Next it says whether the logs show a recovery yet. You hear again if it gets worse, and when it ends.",
      },
      {
        lead: "What Google will do",
        text:
          "Then comes the consequence, and how soon to expect it. Google may crawl less, stop crawling the host, or " +
          "drop pages from its index, depending on the answers that it gets and on how long they last.",
      },
      {
        lead: "What to do",
        text:
          "Nothing, this time. A real alert names the first thing to check. The evidence follows: the requests over " +
          "time, the URLs that were hit hardest, and a query that selects every request that the alert counts.",
      },
    ],
    timeline: { steps, from: "2026-01-01 00:00 UTC", to: "2026-01-01 23:00 UTC" },
    list: {
      title: "Worst URLs",
      items: [1, 2, 3, 4, 5].map((page) => `/products/outdoor/tents-and-shelters?colour=green&sort=price&page=${page}`),
    },
    commands: [{ title: 'To see the rest, run this with "crawlwatch sql"', text: sql.join("\n") }],
  };
}

/** With as many made-up alerts as a real message can hold in full. */
export function testLetter(config: Config): Letter {
  const text =
    'Somebody ran "crawlwatch alerts --test". Alerts will reach you the same way. The examples below are made up, ' +
    "to give this message the size of a real one.";
  const examples = Array.from({ length: MAX_IN_FULL }, (_, index) => example(index + 1));
  const notice: Topic = { label: "Test", tone: "good", title: "Delivery works", paragraphs: [{ text }] };
  return seal("crawlwatch: test message", [notice, ...examples], config);
}
