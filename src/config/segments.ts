// Tells a connection the configured segments: see the macros segment_in, segment_of and segment_on.

import type { Connection } from "../store/connection.js";
import { query } from "../store/queries.js";
import type { Config } from "./config.js";
import { urlPatternToRegex } from "./url-pattern.js";

type Segments = Config["segments"];

export function ownSegments(hosts: Config["hosts"] = {}): [host: string, Segments][] {
  return Object.entries(hosts).flatMap(([host, { segments }]) => (host !== "*" && segments ? [[host, segments]] : []));
}

function namesAndPattern(segments: [string, string[]][]): [string | null, string | null] {
  const branches = segments.flatMap(([, patterns], index) =>
    patterns.map((pattern) => `${urlPatternToRegex(pattern)}.*\\n.{${index + 1}}`),
  );
  if (branches.length === 0) return [null, null];
  return [JSON.stringify(segments.map(([name]) => name)), `(?m)\\A(?:${branches.join("|")})`];
}

export async function bindSegments(db: Connection, segments: Segments = {}, hosts?: Config["hosts"]): Promise<void> {
  const own = ownSegments(hosts);
  const [names, pattern] = namesAndPattern(Object.entries(segments));
  const [own_names, own_pattern] = namesAndPattern(
    own.flatMap(([host, ofHost]) =>
      Object.entries(ofHost).map(([name, patterns]): [string, string[]] => [
        `${host} ${name}`,
        patterns.map((text) => `${host} ${text}`),
      ]),
    ),
  );
  const owners = own.length > 0 ? JSON.stringify(own.map(([host]) => host)) : null;
  await db.run(query("scope/bind-segments"), { names, pattern, owners, own_names, own_pattern });
}
