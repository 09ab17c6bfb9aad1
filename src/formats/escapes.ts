// biome-ignore-all lint/suspicious/noControlCharactersInRegex: logs hold any bytes.
// Lines and their fields are byte strings, one character per byte, until they become an entry: a URL need not be UTF-8.

const CONTROLS: Record<string, string> = { b: "\b", n: "\n", r: "\r", t: "\t", v: "\v", f: "\f" };

function byteOf(hex: string): string {
  return String.fromCharCode(Number.parseInt(hex, 16));
}

/** Text as its UTF-8 bytes. */
export function toBytes(text: string): string {
  return Buffer.from(text).toString("latin1");
}

/** Bytes as text on one line. */
export function toText(bytes: string): string {
  if (!/[\0\n\r\x80-\xff]/.test(bytes)) return bytes;
  return Buffer.from(bytes, "latin1")
    .toString()
    .replace(/[\0\n\r]/g, " ");
}

function percentOf(byte: string): string {
  return `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
}

/** Bytes as a URL, in which what is not text is written %HH. */
export function toUrl(bytes: string): string {
  return bytes.replace(/[\0\n\r\x80-\xff]/g, percentOf);
}

/** Encodes again what a client must have encoded in a path that the server logs decoded. */
export function encodePath(path: string): string {
  return path.replace(/[ %?#]/g, percentOf);
}

/** Undoes the escapes of nginx (`\x22`, or `\u001B` with escape=json) and Apache (`\"`, `\\`, `\n`, `\xc3`), once. */
export function undoBackslashes(value: string): string {
  if (!value.includes("\\")) return value;
  return value.replace(/\\(?:(?:x|u00)([\dA-Fa-f]{2})|(["\\bnrtvf]))/g, (_, hex: string | undefined, letter: string) =>
    hex === undefined ? (CONTROLS[letter] ?? letter) : byteOf(hex),
  );
}

/** Takes off one layer of percent-encoding. A bad escape stays, and so does `+`. */
export function undoPercents(value: unknown): unknown {
  if (typeof value !== "string" || !value.includes("%")) return value;
  return value.replaceAll("%20", " ").replace(/%([\dA-Fa-f]{2})/g, (_, hex: string) => byteOf(hex));
}

/** Undoes HAProxy's `#22`. It only escapes these bytes, so the `#41` of a fragment stays. */
export function undoHashes(value: string): string {
  return value.replace(/#([0189A-F][\dA-F]|2[23]|7[BCDF])/g, (_, hex: string) => byteOf(hex));
}

/** Restores the spaces that a log wrote as `+` in a user agent, but not the plus of `+http://`. */
export function undoPluses(value: unknown): unknown {
  if (typeof value !== "string" || value.includes(" ")) return value;
  return value.replace(/\+(?!https?:)|(?<![+(])\+/g, " ");
}
