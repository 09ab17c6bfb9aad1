// A site crawler's list of URLs, from Screaming Frog, Sitebulb, Ahrefs, Semrush and their like.
import { JOINED_FILES } from "../../config/joined-files.js";
import { formatCount, listOf } from "../../wording.js";
import { type Cells, loadExports } from "./exports.js";
import type { Join } from "./join.js";
import { isListedUrl, type ListedUrl, schemeOf, toListedUrl } from "./listed-url.js";
import { type Columns, columnsHolding, countIn, holds, namedColumns, type Table } from "./table.js";

/** Accented letters are left out, or optional: see table.ts. */
export const CRAWL_NAMES = {
  url: [
    /^(address|adresse?|direccio?n|indirizzo|enderec?o|адрес|アドレス|url)$/,
    /^(page|full)(url|address)$|^(page|urls)$/,
  ],
  status: [/^(http)?(status|response)code$|^(codehttp|httpcode|httpstatus)$|^co?di(go|ce)d[ei](re|ri|stat|estado)/],
  type: [/^(contenttype|mimetype|typedecontenu|inhaltstyp|tipod[ei]conte\w+)$/, /^content$/],
  indexable: [
    /^(is)?(indexab(le|ilit[ye]?|ilidade?)|indexierbar(keit)?|indicizzabilita?)(page)?$/,
    /^indexablestatus$/,
  ],
  reason: [
    /^(indexability|indexable|indexierbarkeits)status$|^(stat\w+|estado)d[ei]?(indexab|indicizz)/,
    /^nonindex\w*reason/,
  ],
  canonical: [
    /^(canonical(link(element)?|url)?|\w*(lien|enlace|link)\w*[ck]ano?ni(que|co)|kanonische\w+)1?$/,
    /^httpcanonical1?$/,
  ],
  depth: [
    /^((crawl|click)?(depth|tiefe|profondeur)|(niveau|ni?vel|livello)d[ei]prof[ou]nd[a-z]+)$/,
    /^(level|prof[ou]nd[a-z]+?(del?|di|della|du)?(crawl|rastre[a-z]+|scansione))$/,
  ],
  inlinks: [
    /^((noof)?(all)?inlinks?|liensentrants|enlacesinternos|eingehendelinks|linkinentrata|incominginternallinks)$/,
    /^(nointernallink(ingurls|stourl)|uniqueinlinks|internalinlinks|linksin(count)?)$/,
  ],
  metaRobots: [/^metarobots1?$/],
  headerRobots: [/xrobots(tag)?1?$/],
};

type Field = Exclude<keyof typeof CRAWL_NAMES, "url">;

interface CrawledUrl extends ListedUrl {
  scheme: string | null;
  status: number | null;
  is_html: boolean | null;
  indexable: boolean | null;
  reason: string | null;
  canonical: string | null;
  depth: number | null;
  inlinks: number | null;
  /** How many fields its table has. Of several exports, the fullest is believed. */
  fields: number;
}

/** Screaming Frog stops here without a licence. */
const FREE_LIMIT = 500;
/** Some crawlers write the largest number that they have for a URL to which no link leads. */
const MAX_DEPTH = 100_000;

const STATUS = /^(0|[1-9]\d\d)(?![\d.,]*[1-9])/;
const NO = /^(no(n|t|\b)|nicht|n.o\b|nie|nee|не|fa[lu]|0$)|不可|非/i;
const YES = /^(ind|yes|true|1$|ja$|wahr|vrai|ver|oui|s[ií]m?$)/i;

/** In a language whose names are unknown, Screaming Frog's columns still hold the same values in the same order. */
function byLayout(table: Table, named: Columns<Field | "url">): Columns<Field | "url"> {
  const type = columnsHolding(table, (cell) => /^(text|image|application|font)\/[\w.+-]+(;|$)/.test(cell))[0];
  const linkScore = table.header.indexOf("linkscore");
  const isFrog = type !== undefined && holds(table, type + 1, (cell) => STATUS.test(cell));
  const url = holds(table, 0, isListedUrl) ? 0 : undefined;
  if (!isFrog || named.status !== undefined) return { url, type };
  const refresh = table.header.indexOf("metarefresh1");
  const isCount = (column: number): boolean => holds(table, column, (cell) => /^\d{1,3}$/.test(cell));
  return {
    ...{ url, type, status: type + 1 },
    ...(holds(table, type + 3, (cell) => !/\d/.test(cell)) && linkScore > 0 && { reason: type + 4 }),
    ...(refresh > 0 && { canonical: refresh + 1 }),
    // The folder depth stands between them in later versions, and the text ratio before them in all.
    ...(linkScore > 0 && { depth: linkScore - (isCount(linkScore - 2) ? 2 : 1), inlinks: linkScore + 1 }),
  };
}

/** Undefined unless the table tells more of its URLs than a status, which a redirect map may have too. */
export function crawlColumns(table: Table, takesStatusAlone = false): Columns<Field | "url"> | undefined {
  const named = namedColumns(
    table.header,
    CRAWL_NAMES,
    (field, at) => field !== "url" || holds(table, at, isListedUrl),
  );
  const found = Object.entries({ ...byLayout(table, named), ...named }).filter(([, column]) => column !== undefined);
  const columns: Columns<Field | "url"> = Object.fromEntries(found);
  const telling = [columns.type, columns.indexable, columns.reason, columns.depth, columns.inlinks];
  const isCrawl = [...telling, takesStatusAlone ? columns.status : undefined].some((column) => column !== undefined);
  return isCrawl && columns.url !== undefined ? columns : undefined;
}

function isOwnCanonical({ url, canonical }: Cells<Field>): boolean {
  const [page, declared] = [toListedUrl(url), toListedUrl(canonical ?? "")];
  return declared === undefined || (declared.url === page?.url && (declared.host ?? page.host) === page.host);
}

/** Why a URL cannot be indexed, in Screaming Frog's English words, as far as its cells show. */
function reasonOf(cells: Cells<Field>, status: number | null): string | null {
  const stated = YES.test(cells.reason ?? "") ? "" : (cells.reason ?? "");
  if (/robots\.txt/i.test(stated)) return "Blocked by robots.txt";
  if (status === 0) return "No Response";
  if (status !== null && status >= 300)
    return status < 400 ? "Redirected" : `${status < 500 ? "Client" : "Server"} Error`;
  if (
    /no-?index\b|\bnone\b/i.test(`${stated} ${cells.metaRobots} ${cells.headerRobots}`.replace(/preview: ?none/g, ""))
  )
    return "noindex";
  if (/[ck]an.ni|канони/i.test(stated) || !isOwnCanonical(cells)) return "Canonicalised";
  if (/redir|reindirizz|(um|weiter)geleitet/i.test(stated)) return "Redirected";
  return NO.test(stated) ? null : stated || null;
}

function canTellIndexable(fields: Partial<Record<Field, unknown>>): boolean {
  return (fields.indexable ?? fields.reason ?? fields.metaRobots) !== undefined;
}

export function crawledUrl(cells: Cells<Field>): Omit<CrawledUrl, keyof ListedUrl> {
  const code = STATUS.exec(cells.status ?? "")?.[0];
  const status = code === undefined ? null : Number(code);
  const isHtml = cells.type === undefined ? null : /html/i.test(cells.type);
  const stated = cells.indexable ?? "";
  const reason = reasonOf(cells, status);
  // An export from before there was a column for it shows all that decides it.
  const derived = reason === null ? (canTellIndexable(cells) && cells.indexable !== "") || null : false;
  const indexable = NO.test(stated) ? false : YES.test(stated) || derived;
  const depth = countIn(cells.depth?.replace(/^-.*/, ""), cells.url);
  return {
    scheme: schemeOf(cells.url),
    status,
    is_html: isHtml,
    indexable,
    // Nothing else keeps a page that answers 200 and is its own canonical out of the index.
    reason:
      indexable === false ? (reason ?? (isHtml !== false && cells.canonical !== undefined ? "noindex" : null)) : null,
    canonical: cells.canonical || null,
    depth: depth !== null && depth > MAX_DEPTH ? null : depth,
    inlinks: countIn(cells.inlinks, cells.url),
    fields: Object.keys(cells).length,
  };
}

function notesOf(columns: Columns<Field>, rows: number, name: string): string[] {
  const lacks = Object.entries({ depth: columns.depth, inlinks: columns.inlinks }).flatMap(([what, column]) =>
    column === undefined ? what : [],
  );
  return [
    !canTellIndexable(columns) &&
      `${name} does not say which pages are indexable, so all that answered are taken to be.`,
    lacks.length > 0 && `${name} has no column for ${listOf(lacks).replace(" and ", " or ")}.`,
    rows === FREE_LIMIT &&
      `${name} has just ${formatCount(rows)} URLs, where Screaming Frog stops without a licence. If it stopped, the pages that it missed look like orphans.`,
  ].filter((note) => note !== false);
}

export function load(join: Join): Promise<void> {
  return loadExports<Field, CrawledUrl>(join, {
    file: JOINED_FILES.siteCrawl,
    types: {
      ...{ scheme: "VARCHAR", status: "INTEGER", is_html: "BOOLEAN", indexable: "BOOLEAN", reason: "VARCHAR" },
      ...{ canonical: "VARCHAR", depth: "INTEGER", inlinks: "INTEGER", fields: "INTEGER" },
    },
    names: CRAWL_NAMES,
    expected:
      "URLs and their status, indexability, depth or inlinks; export the list of internal URLs, " +
      'which Screaming Frog calls "Internal: All"',
    columnsOf: (table) => crawlColumns(table, true),
    rowOf: crawledUrl,
    notesOf,
  });
}
