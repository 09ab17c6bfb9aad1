import type { Entry } from "../../formats/entry.js";
import type { Agent } from "../judge.js";
import { MAX_NAME_LENGTH } from "../piece.js";

/** A row of the `kinds` table. */
export interface Kind {
  source: string;
  layer: string;
  host: string | null;
  crawler: string | null;
  crawler_class: string;
  agent_type: string | null;
  user_agent: string | null;
  method: string | null;
  scheme: string | null;
  protocol: string | null;
  status: number | null;
  timeout: boolean;
  content_type: string | null;
  cache_status: string | null;
  origin_status: number | null;
  edge_action: string | null;
  is_robots: boolean;
  extension: string | null;
  verified: boolean;
  has_referer: boolean | null;
}

export interface Origin {
  source: string;
  layer: string;
  /** For lines that name none. */
  host: string | null;
}

/** A tree with one level for each field finds a kind several times faster than building a key string does. */
class Branch {
  private lastKey: unknown = this;
  private lastChild: Branch = this;
  private children: Map<unknown, Branch> | undefined;
  kind: string | undefined;

  child(key: unknown): Branch {
    if (key === this.lastKey) return this.lastChild;
    // Most branches only ever have one child, and need no map.
    if (this.lastChild !== this) this.children ??= new Map([[this.lastKey, this.lastChild]]);
    let child = this.children?.get(key);
    if (child === undefined) {
      child = new Branch();
      this.children?.set(key, child);
    }
    this.lastKey = key;
    this.lastChild = child;
    return child;
  }
}

const MAX_CACHED_KINDS = 10_000;
/** Four times the longest that Google sends. */
const MAX_AGENT_LENGTH = 1000;
export const LONGEST_SUFFIX = ".webmanifest".length;
const EXTENSION = /^\.([a-z][a-z\d]{0,4}|3gp|7z|jsonld|geojson|action|webmanifest)$/i;

/** What follows the last dot of the path's last segment, the dot included. */
function suffixOf(path: string): string {
  for (let index = path.length - 1, stop = Math.max(0, path.length - LONGEST_SUFFIX); index >= stop; index--) {
    const code = path.charCodeAt(index);
    if (code === 0x2e) return path.slice(index);
    if (code === 0x2f) break;
  }
  return "";
}

/** In lower case. A slug such as /release-2.10 or /jane.williams has a dot and no extension. */
export function extensionOf(path: string): string | null {
  return EXTENSION.exec(suffixOf(path))?.[1]?.toLowerCase() ?? null;
}

function cut(text: string | null, length = MAX_NAME_LENGTH): string | null {
  // Half of a surrogate pair is no valid JSON to DuckDB.
  return text === null || text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}

/** Gives a request's `Kind` as JSON, the same string each time. */
export class KindCache {
  private root = new Branch();
  private size = 0;

  clear(): void {
    this.root = new Branch();
    this.size = 0;
  }

  kindOf(origin: Origin, entry: Entry, path: string, agent: Agent, verified: boolean): string {
    const isRobots = path === "/robots.txt";
    const hasReferer = entry.referer === undefined ? null : entry.referer !== null;
    const suffix = suffixOf(path);
    const flags = +isRobots + 2 * +entry.timeout + 4 * +verified + 8 * (hasReferer === null ? 2 : +hasReferer);
    const leaf = this.root
      .child(origin)
      .child(entry.host)
      .child(entry.edgeAction)
      .child(entry.scheme)
      .child(entry.method)
      .child(entry.protocol)
      .child(agent)
      .child((entry.status ?? -1) * 32 + flags)
      .child(suffix)
      .child(entry.contentType)
      .child(entry.originStatus)
      .child(entry.cacheStatus);
    if (leaf.kind !== undefined) return leaf.kind;

    if (++this.size > MAX_CACHED_KINDS) this.clear();
    const kind: Kind = {
      source: origin.source,
      layer: origin.layer,
      host: cut(entry.host) ?? origin.host,
      crawler: agent.name,
      crawler_class: agent.class,
      agent_type: agent.agentType,
      user_agent: cut(agent.userAgent, MAX_AGENT_LENGTH),
      method: cut(entry.method),
      scheme: cut(entry.scheme),
      protocol: cut(entry.protocol),
      status: entry.status,
      timeout: entry.timeout,
      content_type: cut(entry.contentType),
      cache_status: cut(entry.cacheStatus),
      origin_status: entry.originStatus,
      edge_action: cut(entry.edgeAction),
      is_robots: isRobots,
      extension: extensionOf(path),
      verified,
      has_referer: hasReferer,
    };
    leaf.kind = JSON.stringify(kind);
    return leaf.kind;
  }
}
