// HAProxy's `option httplog` and `option httpslog`.
import { undoHashes } from "../escapes.js";
import { type Fields, toMilliseconds, withoutPort } from "../fields.js";
import type { Cell, Format, Logged, Outline } from "../format.js";
import { cellsOf, membersOfRow, roleList } from "../outline.js";
import { isChain } from "../readers/access-line.js";
import { CUT_SHORT } from "../readers/words.js";

const LINE =
  /^([^ ]+) \[([^\]]{20,30})\] [^ ]+ [^ ]+ (?:-?\d+\/){4}\+?(-?\d+) (-?\d+) \+?(\d+) [^ ]+ [^ ]+ ([\w-]{4}) [\d/+]+ [\d/]+ (?:\{([^}]*)\} )?(?:\{([^}]*)\} )?"([^"]*)"(?: |$)/;
/** What is left of a request that lost an end. Notices and TCP connections have none of it. */
const PART_OF_REQUEST = / (?:-?\d+\/){4}\+?\d+ -?\d+ |\} "|HTTP\/[\d.]+"/;
/** The client left or timed out, or the server did during the body. */
const INCOMPLETE = /^(?:[Cc]|[Ss]D)/;

type Header = "host" | "userAgent" | "referer" | "forwardedFor" | "contentType" | "location";

interface Captures {
  /** Captured headers have no names. These are their likely ones, by position, for the request and the response. */
  roles: [(Header | null)[], (Header | null)[]];
  agentsAreCut: boolean;
}

const LINES_TO_JUDGE = 100;
const MAX_CAPTURES = 64;
const CAPTURE_AGENT = "add `http-request capture req.fhdr(User-Agent) len 256` to the frontend";

function requestRole(value: string): Header | undefined {
  if (/^(?:[a-z-]+:\/)?\//.test(value)) return "referer";
  if (/^(?:localhost|[\w.-]{1,255}\.[a-z][\w-]{0,62})(?::\d+)?$|^[\d.]+:\d+$/i.test(value)) return "host";
  if (isChain(value)) return "forwardedFor";
  return /[a-z]\/\d|like Gecko|bot|google/i.test(value) ? "userAgent" : undefined;
}

function responseRole(value: string): Header | undefined {
  if (/^(?:https?:\/)?\//.test(value)) return "location";
  return /^(?:text|image|application|video|audio|font)\//.test(value) ? "contentType" : undefined;
}

/** By majority, because one client can make any header look like any other. */
function rolesOf(rows: string[][], roleOf: (value: string) => Header | undefined): (Header | null)[] {
  return (rows[0] ?? []).map((_, position) => {
    const roles = rows.flatMap((row) => (row[position] ? [roleOf(row[position])] : []));
    return roles.find((role) => roles.filter((other) => other === role).length * 2 >= roles.length) ?? null;
  });
}

function learn(lines: string[]): Captures {
  const matches = lines.slice(0, LINES_TO_JUDGE).map((line) => LINE.exec(line));
  const rowsOf = (group: number): string[][] =>
    matches.flatMap((parts) => (parts?.[group] ? [parts[group].split("|", MAX_CAPTURES)] : []));
  const request = rolesOf(rowsOf(7), requestRole);
  const agents = rowsOf(7).map((row) => row[request.indexOf("userAgent")] ?? "");
  const longest = Math.max(...agents.map((agent) => agent.length));
  const atLongest = new Set(agents.filter((agent) => agent.length === longest));
  // Whole agents seldom end inside a bracket, and an unround length is seldom a limit.
  const looksCut = [...atLongest].some((agent) => agent.lastIndexOf("(") > agent.lastIndexOf(")"));
  const agentsAreCut = longest > 0 && longest < 200 && (looksCut || (atLongest.size > 1 && longest % 32 === 0));
  return { roles: [request, rolesOf(rowsOf(8), responseRole)], agentsAreCut };
}

function readLine(line: string, { roles }: Captures): Logged {
  const parts = LINE.exec(line);
  if (parts === null) return PART_OF_REQUEST.test(line) ? CUT_SHORT : null;
  const [, client = "", time, total, status, bytes, state = "", , , request = ""] = parts;
  const fields: Fields = {
    time,
    peer: withoutPort(client),
    request: undoHashes(request),
    status,
    aborted: INCOMPLETE.test(state),
    bytes,
    durationMs: toMilliseconds(total, 1),
  };
  for (const side of [0, 1] as const) {
    for (const [position, value] of parts[7 + side]?.split("|", MAX_CAPTURES).entries() ?? []) {
      // Another frontend may capture other headers, and an agent is too important to miss.
      const role =
        side === 0 && requestRole(value) === "userAgent" && !fields.userAgent ? "userAgent" : roles[side][position];
      if (role) fields[role] = undoHashes(value);
    }
  }
  return fields;
}

const USUAL_LINE =
  /^([^ ]+) \[([^\]]+)\] ([^ ]+) ([^ ]+) (-?\d+)\/(-?\d+)\/(-?\d+)\/(-?\d+)\/\+?(\d+) (\d+) \+?(\d+) ([^ ]+) ([^ ]+) ([\w-]{4}) (\d+)\/(\d+)\/(\d+)\/(\d+)\/\+?(\d+) (\d+)\/(\d+) (?:\{([^}]*)\} )?(?:\{([^}]*)\} )?"([^"]*)"(?: |$)/d;
const ROLES = roleList(`peer time same digits number number number number duration same size same same same number
  number number number number number number unread same request`);

function outline(line: string, { roles: [headers] }: Captures): Outline | undefined {
  const match = USUAL_LINE.exec(line);
  if (match === null) return undefined;
  const cells = cellsOf(match, ROLES).flatMap((cell): Cell[] => {
    if (cell.role !== "unread") return [cell];
    const values = line.slice(cell.start, cell.end).split("|");
    // Until a line has a user agent, any header may be taken for it. A referer may also hold the closing brace.
    const hasAgent = Boolean(values[headers.indexOf("userAgent")]);
    return membersOfRow(values, []).map(({ start, end }, position) => ({
      start: cell.start + start,
      end: cell.start + end,
      role: hasAgent && headers[position] === "forwardedFor" ? "chain" : "same",
    }));
  });
  return { cells, unitMs: 1, escape: "#" };
}

const START = "[02/Nov/2026:10:00:00.250] web~ app/s1 0/0/1/29/+31 200 +512 - -";

export const haproxy: Format<Captures> = {
  name: "haproxy",
  layer: "balancer",
  recognises: (line) => LINE.test(line),
  learn,
  createReader: (captures) => (line) => readLine(line, captures),
  createOutliner: (captures) => (line) => outline(line, captures),
  warnings: ({ agentsAreCut }) =>
    agentsAreCut ? [`its user agents look cut off, which hides Googlebot Smartphone; ${CAPTURE_AGENT}`] : [],
  advice: {
    host: "pass --host, or add `http-request capture req.hdr(Host) len 64` to the frontend",
    user_agent: CAPTURE_AGENT,
    referer: "add `http-request capture req.fhdr(Referer) len 256` to the frontend",
    content_type: "add `capture response header Content-Type len 64` to the frontend",
    location: "add `capture response header Location len 256` to the frontend",
  },
  samples: [
    {
      lines: [
        "Nov  2 10:00:00 lb haproxy[8]: Proxy web started.",
        `haproxy[8]: 2001:db8::1:4011 ${START} ---- 2/2/0/0/0 0/0 {example.com|Bot/1 #22a#22|192.0.2.9} {text/html} "GET /#C3#A9 HTTP/1.1"`,
        `192.0.2.1:4011 ${START} SD-- 2/2/0/0/0 0/0 {example.com|Bot/1|} {} "GET /a HTTP/1.1"`,
        `192.0.2.1:4011 ${START} ---- 2/2/0/0/0 0/0 {66.249.66.1|Bot/1|} {} "GET /a HTTP/1.1"`,
        "192.0.2.1:4011 [02/Nov/2026:10:00:00.250] web/1: SSL handshake failure",
      ],
      gives: [
        {
          peer: "2001:db8::1",
          host: "example.com",
          userAgent: 'Bot/1 "a"',
          forwardedFor: "192.0.2.9",
          path: "/%C3%A9",
        },
        { timeout: true, durationMs: 31, bytes: 512 },
        { forwardedFor: null },
      ],
    },
    {
      lines: [`192.0.2.1:4011 ${START} ---- 2/2/0/0/0 0/0 "GET https://example.com/a HTTP/2.0" 0/0/0/0/0 -/TLSv1.3`],
      gives: [{ host: "example.com", path: "/a", userAgent: undefined }],
    },
  ],
};
