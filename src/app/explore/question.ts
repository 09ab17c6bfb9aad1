// A screen's query, which is both run and shown.
import type { Connection, Parameters, Row } from "../../store/connection.js";
import { query, sqlLiteral } from "../../store/queries.js";

type Values = Partial<Parameters>;

const PARAMETER = /\$(\w+)/g;

/** `queries/explore/NAME.sql` without its semicolon, and with other SQL in the places that `parts` names. */
export function compose(name: string, parts: Record<string, string> = {}): string {
  return bare(query(`explore/${name}`)).replace(PARAMETER, (mark, part: string) => parts[part] ?? mark);
}

export function bare(sql: string): string {
  return sql.replace(/;?\s*$/, "");
}

function literalOf(value: Values[string]): string {
  if (typeof value !== "string") return String(value ?? "NULL");
  return sqlLiteral(value).replace(/\p{Cc}/gu, (character) => `' || chr(${character.charCodeAt(0)}) || '`);
}

export class Question {
  private readonly template: string;

  /**
   * A line that starts with AND applies only if each of its parameters has a value. `finished` is SQL for the place of
   * $statement that has its values in it already, and so may hold a $ that marks nothing.
   */
  constructor(
    sql: string,
    private readonly values: Values = {},
    private readonly finished?: string,
  ) {
    const applies = (line: string): boolean =>
      !/^\s*AND /.test(line) || [...line.matchAll(PARAMETER)].every(([, name = ""]) => values[name] !== undefined);
    this.template = bare(sql).split("\n").filter(applies).join("\n");
  }

  /** For the SQL screen, where it gives the same rows under the same filters. */
  get shown(): string {
    const spell = (mark: string, name: string): string => (name in this.values ? literalOf(this.values[name]) : mark);
    return this.withFinished(this.template.replace(PARAMETER, spell));
  }

  private withFinished(sql: string): string {
    const { finished } = this;
    return finished === undefined ? sql : sql.replace("$statement", () => finished);
  }

  rows<T = Row>(db: Connection, { limit, offset = 0 }: Page = {}): Promise<T[]> {
    const page = limit === undefined ? "" : `\nLIMIT ${limit} OFFSET ${offset}`;
    return db.all<T>(this.withFinished(this.template) + page, this.values as Parameters);
  }

  async table<T = Row>(db: Connection, limit?: number): Promise<Table<T>> {
    const rows = await this.rows<T>(db, { limit: limit === undefined ? undefined : limit + 1 });
    return { rows: rows.slice(0, limit), more: rows.length > (limit ?? Infinity), sql: this.shown };
  }
}

export interface Page {
  limit?: number;
  offset?: number;
}

export interface Table<T = Row> {
  rows: T[];
  /** True if the query has more rows than these. */
  more: boolean;
  sql: string;
}
