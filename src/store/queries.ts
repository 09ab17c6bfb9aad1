import { readFileSync } from "node:fs";
import { packageFile } from "../package-files.js";

const texts = new Map<string, string>();

/** The text of `queries/NAME.sql`. */
export function query(name: string): string {
  let text = texts.get(name);
  if (text === undefined) {
    text = readFileSync(packageFile(`queries/${name}.sql`), "utf8");
    texts.set(name, text);
  }
  return text;
}

/** A string as an SQL literal, for SQL that is shown to the user. SQL that we run binds its values. */
export function sqlLiteral(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** One of our query files, with a statement or a name in each place that it marks. */
export function fillIn(name: string, statement: string): string {
  return query(name).replaceAll("$statement", () => statement);
}
