// The files that can be set beside the logs. Each declaration gives a flag, a key of the configuration and an API option.

export interface JoinedFile {
  /** The view that it fills. With hyphens, this is its flag too. */
  view: string;
  /** What a sentence calls it. */
  title: string;
  /** What the flag and the key take. */
  help: string;
  /** True if a host can have only one. */
  isSingle?: true;
  /** The reports whose tables plain `report` gains from the flag. */
  reports: readonly string[];
}

/** In the order in which they are read. */
export const JOINED_FILES = {
  sitemap: {
    view: "sitemap",
    title: "sitemap",
    help: "a sitemap, feed or list of URLs",
    reports: ["sitemap-coverage", "sitemap-lag"],
  },
  siteCrawl: {
    view: "site_crawl",
    title: "site crawl",
    help: "a site crawler's export of its URLs, in CSV, zip or XLSX",
    reports: ["crawl-classes", "crawl-by-depth"],
  },
  searchPerformance: {
    view: "search_performance",
    title: "Performance export",
    help: "Search Console's Performance export, in CSV, zip or XLSX",
    reports: [],
  },
  redirectMap: {
    view: "redirect_map",
    title: "redirect map",
    help: "a migration's old and new URLs, in CSV, zip or XLSX",
    reports: ["migration-summary"],
  },
  robots: {
    view: "robots",
    title: "robots.txt",
    help: "a robots.txt, live or proposed",
    isSingle: true,
    reports: ["robots-rules"],
  },
} as const satisfies Record<string, JoinedFile>;

export type JoinKey = keyof typeof JOINED_FILES;

/** Paths or URLs. */
export type JoinedLocations = {
  [Key in JoinKey]?: (typeof JOINED_FILES)[Key] extends { isSingle: true } ? string : string[];
};

export const JOINS = Object.entries(JOINED_FILES) as [JoinKey, JoinedFile][];

export function flagOf({ view }: JoinedFile): string {
  return `--${view.replaceAll("_", "-")}`;
}
