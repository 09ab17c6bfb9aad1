// Akamai DataStream 2. Its JSON leaves out whatever is empty.
import { drop } from "../entry.js";
import { undoPercents, undoPluses } from "../escapes.js";
import { flagOf, numberOf, stringOf } from "../fields.js";
import type { Format, JsonRecord, Logged, Outliner } from "../format.js";
import { jsonOutliner, rolesOf } from "../outline.js";
import { jsonReader } from "../readers/json.js";

function durationOf(record: JsonRecord): number | undefined {
  if (record.turnAroundTimeMSec === undefined) return undefined;
  const parts = [record.reqEndTimeMSec, record.turnAroundTimeMSec, record.transferTimeMSec];
  return parts.reduce((sum: number, part) => sum + (numberOf(part) ?? 0), 0);
}

function mapRecord(record: JsonRecord, hasPaths: boolean): Logged {
  // From one of Akamai's servers to another, with the client's user agent and Akamai's address.
  if (flagOf(record.isMidgress)) return drop("midgress");
  // Real logs drop the leading slash, which leaves nothing of the home page's path.
  const path = stringOf(record.reqPath) ?? "";
  const proto = stringOf(record.proto);
  const hit = flagOf(record.cacheStatus);
  const aborted = stringOf(record.errorCode)?.startsWith("ERR_CLIENT_ABORT");
  return {
    time: record.reqTimeSec,
    peer: record.cliIP,
    forwardedFor: undoPercents(record.xForwardedFor),
    host: record.reqHost,
    method: record.reqMethod,
    scheme: /^HTTPS?$/i.test(proto ?? "") ? proto : undefined,
    url: hasPaths ? (path[0] === "/" ? path : `/${path}`) : undefined,
    query: record.queryStr,
    protocol: proto?.includes("/") ? proto.replace("HTTPS", "HTTP") : undefined,
    status: record.statusCode ?? (aborted ? null : undefined),
    aborted,
    bytes: record.bytes,
    durationMs: durationOf(record),
    userAgent: undoPercents(stringOf(record.UA)?.includes("%20") ? record.UA : undoPluses(record.UA)),
    referer: undoPercents(record.referer),
    contentType: undoPercents(record.rspContentType),
    cacheStatus: hit === undefined ? undefined : hit ? "hit" : "miss",
    // The policy, the rules that only matched, and the rule that denied.
    edgeAction:
      record.securityRules &&
      (stringOf(record.securityRules)?.split("|")[2] && numberOf(record.statusCode) === 403 ? "block" : null),
    requestId: record.reqId,
  };
}

const ROLES = rolesOf({
  reqTimeSec: "time",
  cliIP: "peer",
  xForwardedFor: "chain",
  reqPath: "path",
  queryStr: "query",
  bytes: "size",
  reqEndTimeMSec: "duration",
  turnAroundTimeMSec: "duration",
  transferTimeMSec: "duration",
  referer: "referer",
  reqId: "id",
});

function createOutliner(hasPaths: boolean): Outliner {
  const outline = jsonOutliner((record) => mapRecord(record, hasPaths), ROLES);
  return (line) => {
    const found = outline(line);
    return found && { ...found, escape: "%" };
  };
}

function select(name: string): string {
  return `select "${name}" among the stream's data sets`;
}

const START = '{"reqTimeSec":"1793613600.123","cliIP":"192.0.2.1","statusCode":"200"';

/** The details say whether the stream logs paths. */
export const akamai: Format<boolean> = {
  name: "akamai",
  layer: "cdn",
  omitsEmptyFields: true,
  recognises: (_, record) => record !== undefined && ("reqTimeSec" in record || "cliIP" in record),
  learn: (lines) => lines.some((line) => line.includes('"reqPath"')),
  createReader: (hasPaths) => jsonReader((record) => mapRecord(record, hasPaths)),
  createOutliner,
  advice: {
    ts: select("Request time"),
    ip: select("Client IP"),
    path: select("Request path"),
    status: select("HTTP status code"),
    host: `pass --host, or ${select("Request host")}`,
    user_agent: select("User-Agent"),
    referer: `${select("Referer")}, and log it in the property's Log Request Details`,
    bytes: select("Bytes"),
    duration_ms: `${select("Turn around time")}, with "Request end time" and "Transfer time"`,
    content_type: select("Response Content-Type"),
    cache_status: select("Cache status"),
  },
  samples: [
    {
      lines: [
        `${START},"reqPath":"a","proto":"HTTPS","UA":"A+Bot+(+http://a)","turnAroundTimeMSec":"9","transferTimeMSec":"3"}`,
        `${START},"proto":"HTTP/2","errorCode":"ERR_CLIENT_ABORT","cacheStatus":"1","isMidgress":"0"}`,
        `${START},"reqPath":"a","isMidgress":"1"}`,
      ],
      gives: [
        { time: 1793613600123, path: "/a", scheme: "https", userAgent: "A Bot (+http://a)", durationMs: 12 },
        { path: "/", protocol: "HTTP/2", timeout: true, userAgent: null, cacheStatus: "hit" },
      ],
      drops: ["midgress"],
    },
  ],
};
