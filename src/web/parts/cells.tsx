// A table's columns, and how their values read. Whatever came from a log is only ever a text node.
import type { ComponentChildren } from "preact";
import { columnsOf, titleOf, wordValue } from "../../render/cells.js";
import { siteName } from "../../render/page/words.js";
import { printable } from "../../render/text.js";
import type { Value } from "../../store/values.js";
import { formatCount } from "../../wording.js";
import { type Params, params, to } from "../address.js";
import { exactTime, readable } from "../format.js";
import { hostName, onHost, pinned, type Site, useSite } from "../site.js";

export type AnyRow = Record<string, unknown>;

export interface Column<T> {
  name: keyof T & string;
  title?: string;
  isNumeric?: boolean;
  /** A track of the grid, in a list that scrolls. */
  width?: string;
  /** In place of the word "unknown". */
  unknown?: string;
  cell?(row: T): ComponentChildren;
}

const TIME = /^\d{4}-\d\d-\d\dT[\d:.]{12}Z$/;
const URL_COLUMN = /^(url|example|example_url)$/;
const ANSWER_LEVELS: Record<string, string> = { good: "recovered", redirect: "warning", declined: "unknown" };

export function titleFor<T>({ name, title }: Column<T>): string {
  return title ?? titleOf(name);
}

export function UrlLink({ host, url }: { host?: unknown; url: string }) {
  const site = useSite();
  const period = site.head.from === site.choices.head.from ? {} : pinned(site.head);
  return (
    <a class="url" href={to("/url", { ...period, ...onHost(site, host), url })}>
      {readable(url)}
    </a>
  );
}

export function Cell<T>({ column, row }: { column: Column<T>; row: T }) {
  const { head } = useSite();
  const { name, cell } = column;
  const value = row[name];
  if (cell) return <>{cell(row)}</>;
  if (name === "host") return <>{printable(siteName(hostName(value as string | null)))}</>;
  if (typeof value === "string" && TIME.test(value))
    return <time dateTime={value}>{exactTime(value, head.timezone)}</time>;
  if (typeof value === "string" && URL_COLUMN.test(name) && value.startsWith("/")) {
    return <UrlLink host={(row as AnyRow).host} url={value} />;
  }
  const text = printable(wordValue(value as Value, name));
  return value === null ? <span class="quiet">{column.unknown ?? text}</span> : text;
}

/** A number of requests, which leads to them. */
export function Count({ value, narrower, text }: { value: unknown; narrower: Params | undefined; text?: string }) {
  if (typeof value !== "number") return <span class="quiet">unknown</span>;
  const words = text ?? formatCount(value);
  if (value === 0 || narrower === undefined) return <>{words}</>;
  return (
    <a class="count" href={to("/requests", narrower)}>
      {words}
    </a>
  );
}

export function counted<T>(
  name: keyof T & string,
  narrower: (row: T) => Params | undefined,
  title?: string,
): Column<T> {
  return { name, title, isNumeric: true, cell: (row) => <Count value={row[name]} narrower={narrower(row)} /> };
}

export function AnswerPill({ answer, status }: { answer: unknown; status: unknown }) {
  if (typeof answer !== "string") return <span class="quiet">none</span>;
  const name = answer === "good" ? "" : answer.replace("-", " ");
  return <span class={`pill ${ANSWER_LEVELS[answer] ?? "critical"}`}>{`${status ?? ""} ${name}`.trim()}</span>;
}

export function isOneHost({ choices }: Site): boolean {
  return params().host !== undefined || choices.hosts.length < 2;
}

/** The columns of rows of any shape. One that is unknown throughout, or names the only host, is left out. */
export function plainColumns(
  site: Site,
  rows: AnyRow[],
  names = columnsOf(rows as Record<string, Value>[]),
): Column<AnyRow>[] {
  return names
    .filter((name) => rows.some((row) => row[name] !== null) && !(name === "host" && isOneHost(site)))
    .map((name) => ({ name, isNumeric: rows.some((row) => typeof row[name] === "number") }));
}
