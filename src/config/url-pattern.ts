import { escapeRegex } from "../regex.js";

/**
 * A URL pattern from the configuration as a regular expression that both JavaScript and DuckDB accept. Patterns are
 * written as in robots.txt: they match from the start of path and query, `*` is anything, and a final `$` is the end.
 */
export function urlPatternToRegex(pattern: string): string {
  const anchored = pattern.endsWith("$");
  const literals = (anchored ? pattern.slice(0, -1) : pattern).split("*");
  return `^${literals.map(escapeRegex).join(".*")}${anchored ? "$" : ""}`;
}
