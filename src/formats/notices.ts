// Lines that are found among access logs and are not requests.

/** What vendors write to prove that they can, and Cloudflare's ownership token. */
const TEST_FILE = new RegExp(
  `^(?:${[
    "Enable [A-Za-z ]{1,30} for ELB: ",
    String.raw`\{"content": ?"tests?"(?:,"filename":"[^"]*")?\}\s*$|eyJ[\w-]+\.[\w.-]+\s*$`,
    "Akamai[_ ](?:access|write)|Permission Check Successful",
    String.raw`(?:\{.{0,100}"message": ?")?CWL CONTROL MESSAGE: `,
  ].join("|")})`,
);

/** What vendors and query engines call the files that they leave beside logs: tests, tokens, indexes and checksums. */
const MARKER_NAME = new RegExp(
  [
    `(?:test|check|verif[a-z]*)[-_ ]?(?:file|object)|(?:write|access|connection|permissions?)[-_ ]?(?:test|check|verif)`,
    String.raw`^(?:ownership-challenge|test\.txt|_(?:committed|started|(?:common_)?metadata|manifest))`,
    String.raw`manifest(?:\.\w+)?$|\.(?:index|metadata|crc|md5|sha\d+|checksum)$|_\$folder\$$|_storage_[\d_]+\w+_v0$`,
  ].join("|"),
  "i",
);

/** Asked only of a file whose format is not recognised, so a log under such a name is still read. */
export function isMarkerName(path: string): boolean {
  return MARKER_NAME.test(path.slice(path.search(/[^/\\]*$/)));
}

const ERROR_LOG_LINE = new RegExp(
  `^(?:${[
    // nginx
    String.raw`\d{4}/\d\d/\d\d \d\d:\d\d:\d\d \[[a-z]+\] `,
    // Apache, and PHP-FPM beside it
    String.raw`\[[A-Z][a-z]{2} [A-Z][a-z]{2} [ \d]\d [\d:.]+ \d{4}\] \[|AH\d{5}: |\[[\w-]{11} [\d:]{8}\] [A-Z]+: `,
    // Kubernetes controllers, Envoy, HAProxy and the start-up script of nginx's image
    String.raw`[IWEF]\d{4} \d\d:\d\d:\d\d\.\d+ |\[[\d :.-]{23}\]\[\d+\]\[|\[(?:NOTICE|WARNING|ALERT)\] |/docker-entrypoint\.sh: `,
  ].join("|")})`,
);

const JOURNAL_REMARK = /^-- (?:Logs begin|Journal begins|Boot|Reboot|No entries)/;

/** An ownership token that is not a JWT. */
const TOKEN = /^(?=\D*\d)[\w+/=-]{16,}\s*$/;

export function isTestFile(lines: string[]): boolean {
  return (lines.length === 1 && TOKEN.test(lines[0] as string)) || lines.every((line) => TEST_FILE.test(line));
}

export function isErrorLogLine(line: string): boolean {
  return ERROR_LOG_LINE.test(line);
}

export function isBlank(line: string): boolean {
  return !/\S/.test(line);
}

/** Whether a line that its format cannot read is no request rather than a damaged one. */
export function isNotice(line: string): boolean {
  return isBlank(line) || line[0] === "#" || JOURNAL_REMARK.test(line) || isErrorLogLine(line) || TEST_FILE.test(line);
}
