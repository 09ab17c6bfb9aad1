// biome-ignore-all lint/suspicious/noControlCharactersInRegex: logs hold any bytes.
// What collectors, containers and tools put around a log line. A wrapper's time and host are not the request's.
import { isErrorLogLine } from "./notices.js";
import { HEROKU_PREFIX } from "./servers/heroku.js";
import { ISO_TIME, MONTH } from "./times.js";

const SYSLOG_TIME = String.raw`(?:${MONTH} [ \d]?\d (?:\d{4} )?\d\d:\d\d:\d\d(?:\.\d+)?|${ISO_TIME})`;

export const CRI_PREFIX = new RegExp(`^${ISO_TIME} (stdout|stderr) ([FP])(?: |$)`);

const PREFIX = new RegExp(
  `^(?:${[
    // A byte order mark, which concatenated files have in the middle too, and indentation. The journal's json-seq and export.
    String.raw`\xef\xbb\xbf|[ \t]+|\x1e|MESSAGE=`,
    CRI_PREFIX.source.slice(1),
    // RFC 5424, also with a length first. Fastly's `loggly` and `logplex` styles are of this kind.
    String.raw`(?:\d+ )?<\d+>1 [^ ]+ [^ ]+ [^ ]+ [^ ]+ [^ ]+ (?:- (?!- \[)|(?:\[[\w.@-]+(?: [\w.-]+="[^"]*")*\])+ )?`,
    // Classic syslog, with or without a priority and a host. Fastly's `classic` style allows spaces in the name.
    String.raw`(?:<\d+>)?${SYSLOG_TIME} (?:[\w.:-]+ )?[A-Za-z][\w./@-]*(?:\[[\w.-]+\])?: `,
    String.raw`<\d+>${ISO_TIME} cache-[\w-]+ [\w .-]{1,100}\[\d+\]: `,
    String.raw`(?:<\d+>)?[A-Za-z][\w.-]*\[\d+\]: |<\d+>`,
    String.raw`[A-Za-z][\w-]{0,40}: (?=\d{1,3}\.\d{1,3}\.\d|[\da-f]{4}:[\da-f]{0,4}:)`,
    // docker compose, docker service logs and foreman; kubectl logs --prefix.
    String.raw`[A-Za-z][\w.@-]* +\| |\[pod/[^ \]]+\] `,
    // docker logs --timestamps has up to nine decimals and CloudWatch's exports three. Six would start a balancer's own line.
    String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.(?:\d{7,9}|\d{3})(?:Z|[+-]\d\d:\d\d) `,
    // Loki's logcli, and Cloud Foundry's cf logs.
    String.raw`${ISO_TIME} (?:\{(?:\w+="[^"]*"(?:, )?)*\} +|\[[\w/]+\] (?:OUT|ERR) )`,
    // grep and Select-String over several files, perhaps with line numbers.
    String.raw`[\w./-]{0,200}[._-]log(?:[.-][\w.-]{1,40})?:(?!\d+ )(?:\d+:(?=\d{1,3}\.))?`,
  ].join("|")})`,
);

const STARTS_WITH_MACHINE = new RegExp(String.raw`^(${SYSLOG_TIME}) (?!www\.)[A-Za-z][\w.-]* `);

/** How many words stand before the name that syslog gives the machine, on a line without a tag. */
export function wordsBeforeMachine(line: string): number | undefined {
  return STARTS_WITH_MACHINE.exec(line)?.[1]?.split(/ +/).length;
}

const LEADING_COLOURS = /^((?:[\w .|-]{0,100}\x1b\[[\d;]*[mK]){1,6})/;

/** Deeper than any real pipeline. */
const MAX_WRAPPERS = 16;

/** Fluentd's files, and the lists of Fluent Bit and Loki, have the time outside the record, which may have no other. */
const TIME_AND_RECORD = new RegExp(
  String.raw`^(?:(${ISO_TIME})\t[^\t]{1,200}\t(\{.*\})|(?:[^ ]{1,200}: )?\["?(\d{10}[\d.]{0,10})"?, ?([{"].*)\]) *$`,
  "s",
);

/** Spares most lines that pattern, which is slow to fail. */
const ENDS_AS_RECORD = /[}\]]/;

/** What a syslog sender puts first, which stays when a relay or the journal adds a prefix of its own. */
const INNER_TAG = /^(?:[A-Za-z][\w.-]{0,100} )?[A-Za-z@][\w./@-]{0,100}(?:\[[\w.-]{1,40}\])?: /;

function peel(line: string, isInner: boolean): string {
  if (line[0] === "{") return line;
  const [, time, record, epoch = time, item = record] =
    (ENDS_AS_RECORD.test(line.trimEnd().slice(-1)) && TIME_AND_RECORD.exec(line)) || [];
  if (item !== undefined) return `{"time":"${epoch}","record":${item}}`;
  if (HEROKU_PREFIX.test(line)) return line;
  // CyberPanel has LiteSpeed put quotes around the whole line.
  if (line[0] === '"' && line.endsWith('""') && /^"[^" ]+ [^"]+\] "(?!")/.test(line)) return line.slice(1, -1);
  if (line.includes("\x1b[")) {
    const plain = line.replace(LEADING_COLOURS, (start) => start.replace(/\x1b\[[\d;]*[mK]/g, ""));
    return plain.replace(/\x1b\[0?m$/, "").replace(PREFIX, "");
  }
  const inner = line.replace(PREFIX, "");
  return inner === line && isInner && !isErrorLogLine(line) ? line.replace(INNER_TAG, "") : inner;
}

/** The line as its server wrote it. */
export function unwrap(wrapped: string): string {
  // Rotation by truncation leaves a run of NUL bytes before the next line.
  let line = wrapped[0] === "\0" ? wrapped.replace(/^\0+/, "") : wrapped;
  for (let depth = 0; depth < MAX_WRAPPERS; depth++) {
    const inner = peel(line, depth > 0);
    if (inner === line) break;
    line = inner;
  }
  // Not trimEnd, which would take the tab before an empty field and the last byte of "à".
  let end = line.length;
  while (line[end - 1] === " ") end--;
  return line.slice(0, end);
}
