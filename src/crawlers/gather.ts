// Gathers new copies of range lists, and refuses downloads that would turn real crawlers into impostors.
import { messageOf, UsageError } from "../errors.js";
import { parsePrefix } from "./address.js";
import { type CustomCrawler, customClass } from "./known.js";
import type { RangeList } from "./lists.js";
import { mixUp, shrinkage } from "./plausible.js";
import { downloadList, isUrl, listOfSource, publicUrl, readListFile, readLists } from "./range-files.js";
import type { ListCopy } from "./ranges.js";

export interface Gathered {
  /** The copies that were not known yet. */
  copies: ListCopy[];
  /** The lists for which a sound download arrived. */
  downloaded: string[];
  warnings: string[];
}

/** Where a list is published, or its place on the mirror that CRAWLWATCH_RANGES_URL names. */
function urlOf(list: RangeList): string {
  const mirror = process.env.CRAWLWATCH_RANGES_URL;
  return mirror ? `${mirror.replace(/\/$/, "")}/${list.name}.json` : list.url;
}

/** Prefixes in the configuration have no date, so they are a new copy whenever they have changed. */
function configuredCopy(list: string, ranges: string[], known: ListCopy[], now: number): ListCopy[] {
  const prefixes = [...new Set(ranges)].sort();
  const [newest] = known.filter((copy) => copy.list === list).sort((a, b) => b.created - a.created);
  if (newest?.prefixes.join() === prefixes.join()) return [];
  return [{ list, created: Math.max(now, (newest?.created ?? 0) + 1), prefixes, origin: "the configuration" }];
}

/** Reads what the user named and downloads the `due` lists. A bad file is an error, and a bad download a warning. */
export async function gatherLists(
  known: ListCopy[],
  { sources, customCrawlers = [] }: { sources: string[]; customCrawlers?: CustomCrawler[] },
  due: RangeList[],
  now: number,
): Promise<Gathered> {
  const gathered: Gathered = { copies: [], downloaded: [], warnings: [] };
  const history = (): ListCopy[] => [...known, ...gathered.copies];
  const isNew = (copy: ListCopy): boolean =>
    !history().some(
      ({ list, created, prefixes }) =>
        list === copy.list && created === copy.created && prefixes.join() === copy.prefixes.join(),
    );

  const customSources: { list: string; url: string }[] = [];
  const files = sources.filter((source) => !isUrl(source)).flatMap(readLists);
  for (const { name, ranges = [] } of customCrawlers) {
    const [list, [first]] = [customClass(name), ranges];
    if (first === undefined) continue;
    if (isUrl(first)) customSources.push({ list, url: first });
    else if (parsePrefix(first) === undefined) files.push(readListFile(first, list));
    else gathered.copies.push(...configuredCopy(list, ranges, history(), now));
  }

  for (const copy of files) {
    if (!isNew(copy)) continue;
    const fault = mixUp(copy);
    if (fault) throw new UsageError(`cannot use the range list ${copy.origin}: ${fault}; give it its published name`);
    const doubt = shrinkage(copy, history());
    if (doubt) gathered.warnings.push(`using ${copy.origin}, though ${doubt}; what it lacks now counts as dropped`);
    gathered.copies.push(copy);
  }

  const downloads = [
    ...sources.filter(isUrl).map((url) => ({ list: listOfSource(url), url })),
    ...customSources,
    ...due.map((list) => ({ list: list.name, url: urlOf(list) })),
  ];
  // Without a network every download fails alike, which deserves one warning.
  const failures = new Map<string, string[]>();
  const results = await Promise.all(
    downloads.map(async ({ list, url }) => {
      try {
        const copy = await downloadList(list, url, now);
        const doubt = isNew(copy) ? (mixUp(copy) ?? shrinkage(copy, history())) : undefined;
        return { url, result: doubt ?? copy };
      } catch (error) {
        // fetch says only "fetch failed", and keeps the reason in `cause`.
        const reason = messageOf(error instanceof Error ? (error.cause ?? error) : error) || "the connection failed";
        return { url, result: reason.replaceAll(url, publicUrl(url)) };
      }
    }),
  );
  for (const { url, result } of results) {
    if (typeof result === "string") failures.set(result, [...(failures.get(result) ?? []), publicUrl(url)]);
    else {
      gathered.downloaded.push(result.list);
      if (isNew(result)) gathered.copies.push(result);
    }
  }
  for (const [reason, [url, ...more]] of failures) {
    gathered.warnings.push(
      `cannot update the IP ranges from ${url}${more.length > 0 ? ` and ${more.length} more` : ""}: ${reason}; ` +
        "the ranges at hand stay in use, and --ranges takes a saved copy",
    );
  }
  return gathered;
}
