// Lines that are found among access logs and are not requests.

/** What vendors write to prove that they can: the ELB and Cloudflare tests, and Cloudflare's ownership token. */
const TEST_FILE =
  /^(?:Enable AccessLog for ELB: |\{"content": ?"tests?"(?:,"filename":"[^"]*")?\}\s*$|eyJ[\w-]+\.[\w.-]+\s*$|Akamai[_ ](?:access|write))/;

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
  return isBlank(line) || line[0] === "#" || isErrorLogLine(line) || TEST_FILE.test(line);
}
