// A table that is all on the page, and the card around it.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Order } from "../../app/explore/terms.js";
import { printableLines } from "../../render/text.js";
import { formatCount } from "../../wording.js";
import { filter, go, here, type Params, params } from "../address.js";
import { pinned, useSite } from "../site.js";
import { type AnyRow, Cell, type Column, plainColumns, titleFor } from "./cells.js";
import { SqlDownloads, sqlHref } from "./sql-tools.js";

export interface Sorting {
  sort?: string;
  order?: Order;
  /** The columns that can be sorted by. Default: all. */
  names?: readonly string[];
  change(sort: string, order: Order): void;
}

export function Heading<T>({ column, sorting }: { column: Column<T>; sorting?: Sorting }) {
  const { name, isNumeric } = column;
  const order = sorting?.sort === name ? sorting.order : undefined;
  const next = order
    ? order === "asc"
      ? "desc"
      : "asc"
    : isNumeric || /^(last_crawl|ts)$/.test(name)
      ? "desc"
      : "asc";
  return (
    <th
      scope="col"
      class={isNumeric ? "number" : undefined}
      aria-sort={order && (order === "asc" ? "ascending" : "descending")}
    >
      {sorting && (sorting.names?.includes(name) ?? true) ? (
        <button type="button" data-sort onClick={() => sorting.change(name, next)}>
          {titleFor(column)}
        </button>
      ) : (
        titleFor(column)
      )}
    </th>
  );
}

function compare(a: unknown, b: unknown, sign: number): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return sign * (typeof a === "number" && typeof b === "number" ? a - b : String(a).localeCompare(String(b)));
}

interface TableProps<T> {
  name: string;
  rows: T[];
  columns: Column<T>[];
  /** How many rows stand before "Show all". */
  first?: number;
}

export function Table<T>({ name, rows, columns, first = 100 }: TableProps<T>) {
  const [isWhole, setWhole] = useState(false);
  const [sort, order] = params().by?.startsWith(`${name}~`) ? (params().by ?? "").split("~").slice(-2) : [];
  const change: Sorting["change"] = (...by) => go(here({ by: [name, ...by].join("~") }), "replace");
  const key = sort as keyof T;
  const sorted = sort ? rows.toSorted((a, b) => compare(a[key], b[key], order === "asc" ? 1 : -1)) : rows;
  const sorting = rows.length > 1 ? { sort, order: order as Order, change } : undefined;
  return (
    <>
      <Scroll>
        <table aria-label={name}>
          <thead>
            <tr>
              {columns.map((column) => (
                <Heading key={column.name} column={column} sorting={sorting} />
              ))}
            </tr>
          </thead>
          <tbody>
            {sorted.slice(0, isWhole ? undefined : first).map((row, index) => (
              <tr key={index}>
                {columns.map((column) => (
                  <td
                    key={column.name}
                    class={column.isNumeric ? "number" : String(row[column.name]).length > 30 ? "long" : "word"}
                  >
                    <Cell column={column} row={row} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroll>
      {rows.length > first && (
        <button type="button" class="tool more" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? "Show fewer" : `Show all ${formatCount(rows.length)}`}
        </button>
      )}
    </>
  );
}

export function Scroll({ children }: { children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="scroll" tabIndex={0}>
      {children}
    </div>
  );
}

/** Rows of any shape. `own` takes the place of the plain columns of the same names. */
export function PlainTable(props: Omit<TableProps<AnyRow>, "columns"> & { names?: string[]; own?: Column<AnyRow>[] }) {
  const columns = plainColumns(useSite(), props.rows, props.names);
  return (
    <Table {...props} columns={columns.map((plain) => props.own?.find(({ name }) => name === plain.name) ?? plain)} />
  );
}

interface CardProps {
  title: string;
  about?: ComponentChildren;
  sql?: string;
  /** The filters under which `sql` gives these rows, where they are not the screen's. */
  sqlFilter?: Params;
  /** In place of the downloads of `sql`. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, about, sql, sqlFilter, tools, children }: CardProps) {
  const [showsSql, setShowsSql] = useState(false);
  const { head } = useSite();
  const under = sqlFilter ?? { ...filter(), ...pinned(head) };
  return (
    <section class="card">
      <div class="card-head">
        <h2>
          {title} {about && <small>{about}</small>}
        </h2>
        <div class="tools">
          {tools ?? (sql && <SqlDownloads name={title} sql={sql} filter={under} formats={["csv"]} />)}
          {sql && (
            <button
              type="button"
              class="tool"
              aria-label={`SQL of ${title}`}
              aria-expanded={showsSql}
              onClick={() => setShowsSql(!showsSql)}
            >
              SQL
            </button>
          )}
        </div>
      </div>
      {showsSql && sql && (
        <div class="query">
          <a href={sqlHref(sql, under)}>Open in the SQL editor</a>
          <Scroll>
            <pre>{printableLines(sql)}</pre>
          </Scroll>
        </div>
      )}
      {children}
    </section>
  );
}
