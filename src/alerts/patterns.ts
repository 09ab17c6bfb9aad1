// A host's ignored and key URLs, as regular expressions that match from the start of a URL.
import type { HostConfig } from "../config/config.js";
import { urlPatternToRegex } from "../config/url-pattern.js";
import { escapeRegex } from "../regex.js";

/** The usual names of sitemaps. A log cannot tell one by its content. */
const SITEMAP = String.raw`[^?]*(?i:sitemap)[^?]*\.xml(?:\.gz)?(?:\?|$)|/sitemap\.txt$`;

function exactly(url: string): string {
  return `${escapeRegex(url)}$`;
}

export function ignoredPattern({ ignorePaths }: HostConfig): string | null {
  return ignorePaths.map((pattern) => urlPatternToRegex(pattern).slice(1)).join("|") || null;
}

export function keyUrlPattern({ keyUrls, sitemap }: HostConfig): string {
  const sitemaps = sitemap.flatMap((location) => /^https?:\/\/[^/]+(\/.*)/i.exec(location)?.[1] ?? []);
  return [...["/", ...keyUrls, ...sitemaps].map(exactly), SITEMAP].join("|");
}

/** One pattern for a host's number, a space and a URL, from each host's own. */
export function patternForHosts(patterns: (string | null)[]): string | null {
  const branches = [...new Set(patterns)].flatMap((pattern) => {
    const ids = patterns.flatMap((own, id) => (own === pattern ? [id] : []));
    return pattern === null ? [] : [`(?:${ids.join("|")}) (?:${pattern})`];
  });
  return branches.length === 0 ? null : `^(?:${branches.join("|")})`;
}
