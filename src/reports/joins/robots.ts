// Fills the view `robots` for this connection.
import { isUrl } from "../../crawlers/range-files.js";
import { createRobotsMatcher, MAX_ROBOTS_BYTES, parseRobots, type Robots } from "../../crawlers/robots.js";
import { Failure } from "../../errors.js";
import { query } from "../../store/queries.js";
import { HttpFailure, nameOf, openDocuments } from "./documents.js";
import type { Join } from "./join.js";

const BATCH_ROWS = 50_000;

async function readRobots(location: string, notes: string[]): Promise<Robots> {
  const parts: Buffer[] = [];
  let size = 0;
  let name: string | undefined;
  try {
    for await (const document of openDocuments(location)) {
      if (name !== undefined) throw new Failure("it holds several files; name one");
      name = document.name;
      for await (const chunk of document.chunks) {
        parts.push(chunk);
        size += chunk.length;
        if (size > MAX_ROBOTS_BYTES) break;
      }
    }
  } catch (error) {
    // Google takes any 4xx but 429 for "no rules". A 401 or 403 may be meant for us alone, and so shows nothing.
    if (!(error instanceof HttpFailure && [404, 410].includes(error.status))) throw error;
    notes.push(`${name} answers ${error.status}, which for Google means that everything is allowed.`);
    return new Map();
  }
  const bytes = Buffer.concat(parts);
  const robots = parseRobots(bytes);
  if (size > MAX_ROBOTS_BYTES)
    notes.push(`Google reads only the first 500 KiB of ${name}, so the rest is ignored here too.`);
  if (/^\s*</.test(bytes.toString("utf8", 0, 100)) && robots.size === 0) {
    notes.push(`${name} is a web page or XML, in which Google finds no rules, so it allows everything.`);
  } else if (robots.size === 0 && size > 0) notes.push(`${name} has no User-agent line, so it allows everything.`);
  return robots;
}

/** The file for each host of the logs. One for `*` serves all that have none, unless it is a URL on one of them. */
function assign(files: Map<string, string>, hosts: (string | null)[]): Map<string | null, string> {
  const shared = files.get("*");
  const owner = shared !== undefined && isUrl(shared) && URL.canParse(shared) ? new URL(shared).hostname : undefined;
  const isOwned = owner !== undefined && hosts.includes(owner);
  return new Map(
    hosts.flatMap((host) => {
      const file = files.get(host ?? "*") ?? (isOwned && host !== owner ? undefined : shared);
      return file === undefined ? [] : [[host, file]];
    }),
  );
}

/** Judges every selected URL for each crawler that fetched it, and the listed ones for Googlebot; or only `url`. */
export async function load({ db, files, messages, url }: Join): Promise<void> {
  const { hosts } = await db.one<{ hosts: (string | null)[] }>(query("joins/logged-hosts"));
  const assigned = assign(new Map(files.map(({ owner, location }) => [owner, location])), hosts);
  const parsed = new Map<string, Robots>();
  for (const file of new Set(assigned.values())) {
    try {
      parsed.set(file, await readRobots(file, messages.notes));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      messages.problems.push(`cannot read the robots.txt at ${nameOf(file)}: ${error.message}`);
    }
  }
  const judged = [...assigned].filter(([, file]) => parsed.has(file)).map(([host]) => host ?? "");
  await db.run(query("joins/begin-robots"), { hosts: JSON.stringify(judged), url: url ?? null });

  const matchers = new Map<string, ReturnType<typeof createRobotsMatcher>>();
  for (let first = 0; ; first += BATCH_ROWS) {
    const batch = await db.run(query("joins/robots-questions"), { first, count: BATCH_ROWS });
    if (batch.currentRowCount === 0) break;
    const answers = (batch.getRows() as [number, string | null, string, string][]).flatMap(([id, host, token, url]) => {
      const file = assigned.get(host) ?? "";
      const key = `${token} ${file}`;
      const matcher = matchers.get(key) ?? createRobotsMatcher(parsed.get(file) ?? new Map(), token);
      matchers.set(key, matcher);
      const rule = matcher(url);
      return rule === undefined ? [] : [{ id, allowed: rule.allow, rule: rule.text, line: rule.line }];
    });
    await db.run(query("joins/add-robots-answers"), { rows: JSON.stringify(answers) });
  }
  await db.run(query("joins/finish-robots"));
}
