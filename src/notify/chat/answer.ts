// Reads a webhook's answer: whether the message arrived, why not, and when to come back.
import { unescape as percentDecode } from "node:querystring";
import type { WebhookFormat } from "../../config/config.js";
import { printable } from "../../render/text.js";
import { SECOND } from "../../time.js";

export interface Refusal {
  problem: string;
  /** How long the service asks to be left alone. */
  waitMs?: number;
}

type Fields = Record<string, unknown>;

const MAX_QUOTE_LENGTH = 200;

/** Slack says `ok`, a Teams connector `1`, and the others nothing or JSON. */
const ACCEPTED = /^(ok|1|accepted|success|true|)$/i;
/** An unknown service may say anything when all is well, so only these count against it. */
const REFUSED =
  /^(error|fail|invalid|no_|rate.?limited)|^\w+_(not_found|is_archived|prohibited|denied|error)$|delivery failed|HTTP error/i;

function fieldsOf(body: string): Fields | undefined {
  try {
    const value: unknown = JSON.parse(body);
    return typeof value === "object" && value !== null ? (value as Fields) : undefined;
  } catch {
    return undefined;
  }
}

/** Only the top level counts, since Discord and Google Chat answer with the message, which is all about errors. */
function reportsFailure({ ok, success, status, error, errors, errcode, code, retry_after }: Fields): boolean {
  const isSet = (value: unknown): boolean =>
    typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);
  return (
    [ok, success].includes(false) ||
    [error, errors, errcode, retry_after].some(isSet) ||
    /^(error|fail)/i.test(String(status)) ||
    Number(code) >= 400
  );
}

/** The service's reason. Nothing is quoted from a page, or from an answer that repeats part of the secret URL. */
function quote(body: string, fields: Fields | undefined, url: URL): string {
  const candidates = fields ? [(fields.error as Fields | null)?.message, fields.error, fields.message] : [body];
  const reason = candidates.find((candidate) => typeof candidate === "string") ?? "";
  const secret = `${url.username} ${url.password} ${url.pathname} ${url.search}`;
  const pieces = [url.hostname, ...(`${secret} ${percentDecode(secret)}`.match(/[\w-]{4,}/g) ?? [])];
  if (reason === "" || reason.startsWith("<") || pieces.some((piece) => reason.includes(piece))) return "";
  return ` (${printable(reason).slice(0, MAX_QUOTE_LENGTH)})`;
}

/** Retry-After is in seconds or a date. Discord also gives seconds in the body. */
function waitOf(headers: Headers, fields: Fields | undefined): number | undefined {
  const asked = headers.get("retry-after") || String(fields?.retry_after);
  // A date is by the service's clock, which ours may differ from.
  const now = Date.parse(headers.get("date") ?? "") || Date.now();
  const wait = Number.isNaN(Number(asked)) ? Date.parse(asked) - now : Number(asked) * SECOND;
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

/** Undefined when the message was accepted. */
export async function refusalOf(response: Response, format: WebhookFormat, url: URL): Promise<Refusal | undefined> {
  const body = (await response.text().catch(() => "")).trim();
  const fields = fieldsOf(body);
  const textRefuses = format === "generic" ? REFUSED.test(body) : !ACCEPTED.test(body);
  if (response.ok && !(fields ? reportsFailure(fields) : textRefuses)) return undefined;

  const answer = `the answer was ${response.status}${response.ok ? " but does not report success" : ""}`;
  const waitMs = waitOf(response.headers, fields);
  // A Teams connector passes on Teams' own status in the text of a 200.
  const status = Number(/HTTP error (\d{3})/.exec(body)?.[1] ?? response.status);
  const orFormat = [400, 413].includes(status) ? `, and set webhookFormat if "${format}" is not its service` : "";
  const advice =
    waitMs !== undefined || status === 429 ? "the service is busy" : `check CRAWLWATCH_WEBHOOK_URL${orFormat}`;
  return { problem: `${answer}${quote(body, fields, url)}; ${advice}`, waitMs };
}
