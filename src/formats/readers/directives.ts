// biome-ignore-all lint/suspicious/noTemplateCurlyInString: `${name}` is how nginx writes a variable.
// Turns an nginx log_format or an Apache LogFormat, as pasted from a configuration, into text and nginx's variables.
import { toBytes } from "../escapes.js";

/** `texts` has one more item than `variables`, and they alternate. */
export interface Template {
  texts: string[];
  variables: string[];
}

const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\s+|#[^\n]*/gsy;
const DIRECTIVE =
  /^(?:(?:log_format\s+[\w.-]+|LogFormat|CustomLog\s+(?:"[^"]*"|\S+)|[\w-]+(?=\s+(?:'|escape=)))\s+(?:escape=\w+\s+)?|escape=\w+\s+)/i;
/** nginx's semicolon and whatever was copied after it, or Apache's name for the format and its condition. */
const END_OF_DIRECTIVE = /^(?:;|(?:[\w-]+\s*)?(?:(?:env|expr)=\S+\s*)?(?:#|$))/;

/** Apache's directives by letter. Those that nginx has no name for are named here. */
const APACHE: Record<string, string> = {
  a: "${remote_addr}",
  h: "${remote_host}",
  t: "[${time_local}]",
  r: "${request}",
  m: "${request_method}",
  U: "${uri}",
  q: "${args}",
  H: "${server_protocol}",
  s: "${first_status}",
  b: "${body_bytes_sent}",
  B: "${body_bytes_sent}",
  O: "${bytes_sent}",
  D: "${microseconds}",
  T: "${request_time}",
  v: "${server_name}",
  V: "${host}",
  X: "${connection_status}",
};

const STRFTIME: Record<string, string> = {
  Y: "${year}",
  m: "${month}",
  b: "${month}",
  d: "${day}",
  H: "${hour}",
  M: "${minute}",
  S: "${second}",
  z: "${zone}",
  s: "${msec}",
  F: "${year}-${month}-${day}",
  T: "${hour}:${minute}:${second}",
};

const IGNORED = "${ignored}";

function fromApache(directive: string, argument: string | undefined, letter: string | undefined): string {
  if (letter === undefined) return "%";
  if (letter === "s" && directive.includes(">")) return "${status}";
  if (argument === undefined) return APACHE[letter] ?? IGNORED;
  const name = argument.toLowerCase().replace(/\W/g, "_");
  if (letter === "i") return `\${http_${name}}`;
  if (letter === "o") return `\${sent_http_${name}}`;
  if ((letter === "e" || letter === "x") && name === "request_scheme") return "${scheme}";
  // The socket's peer, which mod_remoteip has not replaced by the client.
  if (letter === "a" || letter === "h") return "${realip_remote_addr}";
  // Fastly writes its own variables in Apache's notation.
  if (letter === "V") return /^req_http_\w+$/.test(name) ? `\${${name.slice("req_".length)}}` : IGNORED;
  if (letter === "T") return name === "ms" ? "${milliseconds}" : name === "us" ? "${microseconds}" : "${request_time}";
  if (letter !== "t") return APACHE[letter] ?? IGNORED;
  const format = argument.replace(/^(?:begin|end):?/, "");
  if (format === "") return "[${time_local}]";
  if (/^[mu]?sec$/.test(format)) return "${msec}";
  if (/^[mu]sec_frac$/.test(format)) return "${fraction}";
  return format.replace(/%(.)/g, (_, part: string) => STRFTIME[part] ?? IGNORED);
}

function undoConfigEscapes(text: string): string {
  return text.replace(/\\(["'\\t])/g, (_, letter: string) => (letter === "t" ? "\t" : letter));
}

/** The quoted pieces of a directive, which may have comments between them. None if there is anything else. */
function piecesOf(text: string): string[] {
  const tokens = text.match(TOKEN) ?? [];
  const isWhole = END_OF_DIRECTIVE.test(text.slice(tokens.join("").length));
  return isWhole ? tokens.filter((token) => /^["']/.test(token)) : [];
}

/** The format itself, without the directive, its name, its quotes and the breaks between its pieces. */
function bareFormat(pasted: string): string {
  const text = pasted
    .replace(/^(?:\s*#.*\n)+/, "")
    .trim()
    .replace(/\\\r?\n/g, "");
  const directive = DIRECTIVE.exec(text)?.[0] ?? "";
  const rest = text.slice(directive.length);
  const strings = piecesOf(rest);
  // Without a directive, `"$a" "$b"` is a format whose fields are quoted, not two pieces.
  if (strings.length === 0 || (directive === "" && strings.length > 1 && rest[0] === '"')) {
    return undoConfigEscapes(directive === "" ? rest : rest.replace(/;$/, ""));
  }
  return strings.map((piece) => undoConfigEscapes(piece.slice(1, -1))).join("");
}

export function isTemplate(logFormat: string): boolean {
  return /\$\{?[a-z]|%[<>{a-zA-Z]/.test(logFormat);
}

export function parseTemplate(pasted: string): Template {
  let format = bareFormat(pasted);
  if (!/\$\{?[a-z]/.test(format)) {
    format = format.replace(/%%|%[<>!\d,]*(?:\{([^}]*)\})?[<>]?(\^t[io]|[A-Za-z])/g, fromApache);
  }
  const parts = format.split(/\$(\{\w+\}|\w+)/);
  return {
    texts: parts.filter((_, index) => index % 2 === 0).map(toBytes),
    variables: parts.filter((_, index) => index % 2 === 1).map((name) => name.replace(/[{}]/g, "").toLowerCase()),
  };
}
