// The views and macros. Each has one file with its current definition, and a database is given them when it has others.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { version } from "@duckdb/node-api";
import { packageFile } from "../package-files.js";
import { query } from "./queries.js";
import type { Store } from "./store.js";
import { rebuildSummaries, SUMMARY_QUERIES } from "./summaries.js";

interface Definition {
  name: string;
  kind: "VIEW" | "MACRO" | "MACRO TABLE" | "SUMMARY";
  hash: string;
  sql: string;
}

let definitions: Definition[] | undefined;

function hashOf(sql: string): string {
  return createHash("sha1").update(sql).digest("base64");
}

function readFolder(folder: "views" | "macros"): Definition[] {
  return readdirSync(packageFile(`schemas/${folder}`)).map((file) => {
    const sql = readFileSync(packageFile(`schemas/${folder}/${file}`), "utf8");
    const kind = folder === "views" ? "VIEW" : sql.includes(") AS TABLE") ? "MACRO TABLE" : "MACRO";
    return { name: file.replace(/\.sql$/, ""), kind, hash: hashOf(sql), sql };
  });
}

function listDefinitions(): Definition[] {
  definitions ??= [
    ...readFolder("macros"),
    ...readFolder("views"),
    // The summaries hold hashes, which may differ in another DuckDB.
    ...SUMMARY_QUERIES.map(
      (name): Definition => ({ name, kind: "SUMMARY", hash: hashOf(version() + query(name)), sql: "" }),
    ),
  ];
  return definitions;
}

function usesOf({ sql }: Definition): Set<string> {
  const code = sql.replace(/--.*|^COMMENT ON .*/gm, "");
  // A table can also be named by a string, as the last arguments of a macro.
  return new Set(code.match(/(?<=(?:FROM|JOIN) )\w+|(?<=(?:FROM|JOIN) \w+\(.*')\w+(?=')|\w+(?=\()/g));
}

/** A view's name, and those of the views and macros that are built on it. */
export function builtOn(view: string): string[] {
  const names = [view];
  for (const definition of inOrder(listDefinitions())) {
    const uses = usesOf(definition);
    if (definition.name !== view && names.some((name) => uses.has(name))) names.push(definition.name);
  }
  return names;
}

/** Each after those that it reads, since DuckDB binds a definition when it is made. */
function inOrder(all: Definition[]): Definition[] {
  const ordered = new Set<Definition>();
  const seen = new Set<Definition>();
  function visit(definition: Definition): void {
    if (seen.has(definition)) return;
    seen.add(definition);
    const uses = usesOf(definition);
    for (const other of all) if (uses.has(other.name)) visit(other);
    ordered.add(definition);
  }
  all.forEach(visit);
  return [...ordered];
}

function storedDefinitions(store: Store): Promise<Omit<Definition, "sql">[]> {
  return store.all(query("store/definitions"));
}

export async function hasCurrentDefinitions(store: Store): Promise<boolean> {
  const stored = new Map((await storedDefinitions(store)).map(({ name, hash }) => [name, hash]));
  const current = listDefinitions();
  return stored.size === current.length && current.every(({ name, hash }) => stored.get(name) === hash);
}

/** Replaces our views and macros, and the summaries that rest on them. Views that an analyst added to the file stay. */
export async function replaceDefinitions(store: Store): Promise<void> {
  const current = listDefinitions();
  const drops = (await storedDefinitions(store)).flatMap(({ name, kind }) =>
    kind === "SUMMARY" ? [] : `DROP ${kind} IF EXISTS "${name}";`,
  );
  await store.run([...drops, ...inOrder(current).map(({ sql }) => sql)].join("\n"));
  await rebuildSummaries(store);
  const entries = current.map(({ sql, ...entry }) => entry);
  await store.run(query("store/record-definitions"), { definitions: JSON.stringify(entries) });
}
