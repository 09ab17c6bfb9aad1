// The joined files, read when a query needs them.
import type { Config } from "../../config/config.js";
import { flagOf, JOINED_FILES, JOINS, type JoinKey } from "../../config/joined-files.js";
import type { Connection } from "../../store/connection.js";
import { builtOn } from "../../store/definitions.js";
import { query } from "../../store/queries.js";
import { readsAnyOf } from "../statements.js";
import type { Messages } from "./documents.js";
import type { Join } from "./join.js";

/** The files that a scope sets beside the crawl. */
export interface JoinedFiles {
  hosts: Config["hosts"];
  /** Told of those that could not be read in full. Unless it throws, the work goes on with the rest. */
  onProblems(problems: string[]): void;
}

export interface JoinNeeds {
  /**
   * The only views to fill, each of which deserves a note if its file was not given. `a?` needs no note, and `a|b` is
   * the first of the two that was given. Default: all that were given.
   */
  only?: string[];
  /** The one path and query to judge by robots.txt, crawled or not. Default: the selected and the listed ones. */
  url?: string;
}

const LOADERS: Record<JoinKey, () => Promise<{ load(join: Join): Promise<void> }>> = {
  sitemap: () => import("./sitemap.js"),
  siteCrawl: () => import("./site-crawl.js"),
  searchPerformance: () => import("./search-performance.js"),
  redirectMap: () => import("./redirect-map.js"),
  robots: () => import("./robots.js"),
};

/** For a user's SQL that does not declare which files it reads. Only a view that it names deserves a note. */
export function joinsReadBy(script: string): string[] {
  return JOINS.flatMap(([, { view }]) =>
    readsAnyOf(script, [view]) ? view : readsAnyOf(script, builtOn(view)) ? `${view}?` : [],
  );
}

function filesOf(joined: JoinedFiles | undefined, key: JoinKey, host: string | undefined): Join["files"] {
  return Object.entries(joined?.hosts ?? {})
    .filter(([owner]) => owner === "*" || owner === (host ?? owner))
    .flatMap(([owner, settings]) => [settings[key] ?? []].flat().map((location) => ({ location, owner })));
}

/** The views for which a file was given, for this host or for any. */
export function givenViews(joined: JoinedFiles | undefined, host: string | undefined): string[] {
  return JOINS.flatMap(([key, { view }]) => (filesOf(joined, key, host).length > 0 ? view : []));
}

function missingNotes(need: string): string[] {
  const [key, file] = JOINS.find(([, { view }]) => view === need.split("|")[0]) ?? [];
  return file ? [`No ${file.title} was given. Name one with ${flagOf(file)}, or "${key}" in the configuration.`] : [];
}

/** Fills the joined views for this connection, without another host's files. Gives notes for the reader. */
export async function loadJoins(
  db: Connection,
  joined: JoinedFiles | undefined,
  { host, only, url }: JoinNeeds & { host?: string },
): Promise<string[]> {
  const messages: Messages = { notes: [], problems: [] };
  const given = givenViews(joined, host);
  const isStandIn = new Map<string, boolean>();
  for (const need of only ?? given) {
    const views = need.replace(/\?$/, "").split("|");
    const view = views.find((name) => given.includes(name));
    if (view === undefined) messages.notes.push(...missingNotes(need));
    else isStandIn.set(view, view !== views[0]);
  }
  for (const [key, { view }] of JOINS.filter(([, file]) => isStandIn.has(file.view))) {
    const before = messages.problems.length;
    const files = filesOf(joined, key, host);
    await (await LOADERS[key]()).load({ db, files, messages, host, url, isStandIn: isStandIn.get(view) === true });
    await db.run(query("scope/mark-kept"), { name: view });
    if (messages.problems.length > before) {
      messages.notes.push(`A ${JOINED_FILES[key].title} could not be read in full, so what rests on it is incomplete.`);
    }
  }
  if (messages.problems.length > 0) joined?.onProblems(messages.problems);
  return messages.notes;
}
