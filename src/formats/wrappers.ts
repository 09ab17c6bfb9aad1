// biome-ignore-all lint/suspicious/noControlCharactersInRegex: logs hold any bytes.
// What collectors, containers and tools put around a log line. A wrapper's time and host are not the request's.
import { parseJsonLine } from "./readers/json.js";
import { HEROKU_PREFIX } from "./servers/heroku.js";

const ISO_TIME = String.raw`\d{4}-\d\d-\d\dT[\d:.]{8,18}(?:Z|[+-]\d\d:?\d\d)`;
const SYSLOG_TIME = String.raw`(?:[A-Z][a-z]{2} [ \d]?\d \d\d:\d\d:\d\d(?:\.\d+)?|${ISO_TIME})`;

export const CRI_PREFIX = new RegExp(`^${ISO_TIME} (stdout|stderr) ([FP])(?: |$)`);

const PREFIX = new RegExp(
  `^(?:${[
    // A byte order mark, which concatenated files have in the middle too, and indentation.
    String.raw`\xef\xbb\xbf|[ \t]+`,
    CRI_PREFIX.source.slice(1),
    // RFC 5424, also with a length first. Fastly's `loggly` and `logplex` styles are of this kind.
    String.raw`(?:\d+ )?<\d+>1 [^ ]+ [^ ]+ [^ ]+ [^ ]+ [^ ]+ (?:- (?!- \[)|(?:\[[\w.@-]+(?: [\w.-]+="[^"]*")*\])+ )?`,
    // Classic syslog, with or without a priority and a host. Fastly's `classic` style allows spaces in the name.
    String.raw`(?:<\d+>)?${SYSLOG_TIME} (?:[\w.:-]+ )?[A-Za-z][\w./@-]*(?:\[[\w.-]+\])?: `,
    String.raw`<\d+>${ISO_TIME} cache-[\w-]+ [\w .-]{1,100}\[\d+\]: `,
    String.raw`(?:<\d+>)?[A-Za-z][\w.-]*\[\d+\]: |<\d+>`,
    // docker compose, docker service logs and foreman; kubectl logs --prefix.
    String.raw`[A-Za-z][\w.@-]* +\| |\[pod/[^ \]]+\] `,
    // docker logs --timestamps has up to nine decimals and CloudWatch's exports three. Six would start a balancer's own line.
    String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.(?:\d{7,9}|\d{3})(?:Z|[+-]\d\d:\d\d) `,
    // grep over several files.
    String.raw`[\w./-]{0,200}[._-]log(?:[.-][\w.-]{1,40})?:(?!\d+ )`,
  ].join("|")})`,
);

const LEADING_COLOURS = /^((?:[\w .|-]{0,100}\x1b\[[\d;]*[mK]){1,6})/;

/** Deeper than any real pipeline. */
const MAX_WRAPPERS = 8;

function peel(line: string): string {
  if (line[0] === "{") {
    if (!line.startsWith('{"log":') && !(line.includes('"log":') && line.includes('"stream":'))) return line;
    const inner = parseJsonLine(line)?.log;
    return typeof inner === "string" ? inner.trimEnd() : line;
  }
  if (HEROKU_PREFIX.test(line)) return line;
  // CyberPanel has LiteSpeed put quotes around the whole line.
  if (line[0] === '"' && line.endsWith('""') && /^"[^" ]+ [^"]+\] "(?!")/.test(line)) return line.slice(1, -1);
  if (line.includes("\x1b[")) {
    const plain = line.replace(LEADING_COLOURS, (start) => start.replace(/\x1b\[[\d;]*[mK]/g, ""));
    return plain.replace(/\x1b\[0?m$/, "").replace(PREFIX, "");
  }
  return line.replace(PREFIX, "");
}

/** The line as its server wrote it. */
export function unwrap(wrapped: string): string {
  // Rotation by truncation leaves a run of NUL bytes before the next line.
  let line = wrapped[0] === "\0" ? wrapped.replace(/^\0+/, "") : wrapped;
  for (let depth = 0; depth < MAX_WRAPPERS; depth++) {
    const inner = peel(line);
    if (inner === line) break;
    line = inner;
  }
  // Not trimEnd, which would take the tab before an empty field and the last byte of "à".
  let end = line.length;
  while (line[end - 1] === " ") end--;
  return line.slice(0, end);
}
