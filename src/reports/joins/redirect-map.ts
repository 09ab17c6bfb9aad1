// A migration's plan: each old URL beside the new one that it should lead to.
import { JOINED_FILES } from "../../config/joined-files.js";
import { query } from "../../store/queries.js";
import { countOf } from "../../wording.js";
import { Leftovers, nameOf } from "./documents.js";
import { loadExports } from "./exports.js";
import type { Join } from "./join.js";
import { isListedUrl, type ListedUrl, schemeOf, toListedUrl } from "./listed-url.js";
import { type Columns, columnsHolding, holds, namedColumns, type Table } from "./table.js";

interface MapRow extends ListedUrl {
  scheme: string | null;
  new_host: string | null;
  new_url: string | null;
  stays: boolean;
  line: number;
}

const NAMES = {
  url: [
    /^(redirect(ed|s)?|url|page|path)?(old|from|source|origin|legacy|existing|previous|before|request)/,
    /^current(?!redirect|target|dest)/,
    /^(url)?(alt|von|quell|ancien|antig|orig|vecchi|oude?|стар|旧)/,
  ],
  target: [
    /^(redirects?|url|page|path)?(new|to$|tourl|topath|target|destination|final|after)/,
    /^(url)?(neu|nach|ziel|nouve|cible|nuev|destin|nuov|nov[ao]|nieuw|нов|新)|^redirect(ion)?(url|uri)?$/,
  ],
};

/** A server's rule, which stands for many URLs. */
const PATTERN = /\*|\$\d|\/:[a-z]|\$$/i;
/** nginx ends a line of its map with a semicolon, and Netlify with the status. */
const AFTER_TARGET = /(\s+30\d!?|\s+permanent)?;?$/;

/** WordPress's redirect plugins leave out a path's first slash. */
function urlOf(cell: string): ListedUrl | undefined {
  return toListedUrl(cell) ?? (/^[^\s:]*[/-][^\s:]*$/.test(cell) ? toListedUrl(`/${cell}`) : undefined);
}

function columnsOf(table: Table): Columns<"url" | "target"> | undefined {
  const urls = columnsHolding(table, isListedUrl);
  // The first rows of a plan may have no new URL yet, but a column of remarks must not pass for it.
  const isEmpty = (column: number): boolean => table.sample.every((row) => !row[column]);
  const named = namedColumns(
    table.header,
    NAMES,
    (field, at) => urls.includes(at) || (field === "target" ? isEmpty(at) : holds(table, at, (cell) => !!urlOf(cell))),
  );
  const url = named.url ?? urls.find((column) => column !== named.target);
  const target = named.target ?? urls.find((column) => column !== url);
  return url === undefined ? undefined : { url, ...(target !== undefined && { target }) };
}

async function gapNotes({ db }: Join): Promise<string[]> {
  const gaps = await db.all<{ is_open: boolean; urls: number; example: string }>(query("joins/map-gaps"));
  return gaps.map(({ is_open, urls, example }) => {
    const which = `for ${countOf(urls, "old URL")}, such as ${example}`;
    return is_open
      ? `The redirect map gives no new URL ${which}, so no target is called wrong there.`
      : `The redirect map gives several new URLs ${which}. The first counts.`;
  });
}

export async function load(join: Join): Promise<void> {
  const file = JOINED_FILES.redirectMap;
  const patterns = new Leftovers("pattern", undefined, "list the URLs that it stands for");
  const targets = new Leftovers("new URL that is no URL", "new URLs that are no URLs", "start it with https:// or /");
  let line = 0;
  await loadExports<"target", MapRow>(join, {
    file,
    types: {
      ...{ scheme: "VARCHAR", new_host: "VARCHAR", new_url: "VARCHAR" },
      ...{ stays: "BOOLEAN", line: "INTEGER" },
    },
    placing: "place-old-paths",
    names: NAMES,
    expected: "old and new URLs; put each old URL in the first column and its new URL in the second",
    columnsOf,
    urlOf,
    notesOf: ({ url = 0, target }, _, name, table) =>
      target !== undefined && columnsHolding(table, isListedUrl).some((column) => column !== url && column !== target)
        ? [
            `${nameOf(name)} has more than two columns of URLs. The old ones were read from column ${url + 1}, and the new ones from column ${target + 1}.`,
          ]
        : [],
    rowOf({ url, target = "" }, { name }) {
      if (PATTERN.test(url.split("?")[0] ?? "")) return void patterns.add(url, name);
      const text = target.replace(AFTER_TARGET, "");
      const [old, next] = [urlOf(url), toListedUrl(text)];
      if (next === undefined && text !== "") targets.add(text, name);
      const scheme = schemeOf(url);
      const stays =
        next?.url === old?.url && (next?.host ?? old?.host) === old?.host && (schemeOf(text) ?? scheme) === scheme;
      return { scheme, new_host: next?.host ?? null, new_url: next?.url ?? null, stays, line: line++ };
    },
  });
  join.messages.notes.push(...(await gapNotes(join)));
  join.messages.notes.push(...patterns.notes(file.title), ...targets.notes(file.title));
}
