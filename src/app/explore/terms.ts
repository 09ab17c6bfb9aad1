// The values of the screens' parameters, which the server checks and the browser offers.

export const PURPOSES = ["Discovery", "Refresh"] as const;
export const VERIFICATIONS = ["verified", "spoofed", "unknown"] as const;
export const ORDERS = ["asc", "desc"] as const;
export const REQUEST_SORTS = ["ts", "duration_ms", "bytes"] as const;

export const URL_SORTS = [
  ...["url", "host", "requests", "errors", "last_status", "last_crawl", "avg_response_ms"],
  ...["visits", "clicks", "depth", "inlinks", "indexability"],
] as const;

/** queries/explore/chosen-urls.sql defines them. */
export const URL_GROUPS = [
  ...["requested", "failing", "redirecting", "visited"],
  ...["indexable", "not-indexable", "unlisted", "unrequested", "all"],
] as const;

export type Purpose = (typeof PURPOSES)[number];
export type Verification = (typeof VERIFICATIONS)[number];
export type Order = (typeof ORDERS)[number];
export type RequestSort = (typeof REQUEST_SORTS)[number];
export type UrlSort = (typeof URL_SORTS)[number];
export type UrlGroup = (typeof URL_GROUPS)[number];

/** Unlike a path pattern, these are plain text, so a URL with a * in it cannot widen them. */
export interface UrlChoice {
  /** The URLs that start with it. */
  folder?: string;
  /** Those that lie in this folder, and in none below it. */
  directlyIn?: string;
  /** Those that contain it, in any letter case. */
  search?: string;
}

/** As a `host`, it selects the logs that name none, as any host does that no log names. */
export const UNNAMED_HOST = "unnamed.invalid";
