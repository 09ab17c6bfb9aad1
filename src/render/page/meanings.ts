// What the labels of Crawl Stats mean, for a reader who has never opened Search Console.

/** Labels under which Google got no usable answer. */
const ERRORS: Record<string, string> = {
  "Server error (5XX)":
    "The server failed. Google slows down on the whole host, and drops a URL that keeps failing for several days.",
  "Too many requests (429)": "The server told Google to slow down. Google treats that as it does a server error.",
  "Page timeout": "Google got no complete answer. It slows down at once, and removes such URLs within days.",
  "robots.txt not available": "robots.txt failed. Google then stops crawling the whole host for about 12 hours.",
  "Not found (404)": "Google removes these URLs from its index. That is as it should be for pages that are gone.",
  "Unauthorized (401/407)": "Google was asked to log in, and removes these URLs from its index.",
  "Other client error (4XX)":
    "Such as 403 (forbidden, often by a firewall) and 410 (gone). Google removes these URLs from its index.",
  "Unknown (failed requests)": "Every request that got a 4xx, a 5xx or no complete answer, and so no file.",
};

const OTHERS: Record<string, string> = {
  "OK (200)": "Google got the file, and may index it.",
  "Not modified (304)": "The file had not changed, so Google kept its copy. This is the cheapest answer.",
  "Moved permanently (301)": "A 301 or 308: a strong signal to index the target instead. Each hop is a request.",
  "Moved temporarily (302)": "A 302 or 307: only a weak signal to index the target. Each hop is a request.",
  "Other file type": "Redirects, “not modified” answers, and files of no other type here, such as robots.txt.",
  Discovery: "A URL’s first request in these logs. Google may have known the URL before the logs begin.",
  Refresh: "Google came back to a URL that it knew.",
  "Page resource load": "Scripts, styles and other files that Google fetched to render a page.",
  AdsBot: "Checks the landing pages of advertisements, about every two weeks.",
  StoreBot: "Reads product and checkout pages for Google Shopping.",
};

export function isErrorLabel(label: string): boolean {
  return label in ERRORS;
}

export function meaningOf(label: string): string | undefined {
  return ERRORS[label] ?? OTHERS[label];
}
