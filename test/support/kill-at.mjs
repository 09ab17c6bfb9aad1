// Loaded into a command with --import, this kills it with SIGKILL at a chosen step, so that a test knows where the kill
// landed. KILL_AT is JSON: the first `call` (of node:fs, or "sql") that matches `match`, after skipping `skip` of them.
// `when` is "before", "after", or "writing": once the statement has put its first bytes on the disk.
import fs from "node:fs";
import { createRequire, syncBuiltinESMExports } from "node:module";
import { isMainThread } from "node:worker_threads";

const { call, match = "", skip = 0, when = "before", db = "crawlwatch.duckdb" } = JSON.parse(process.env.KILL_AT);
const die = () => process.kill(process.pid, "SIGKILL");
const stamp = () =>
  [db, `${db}.wal`].map((file) => fs.statSync(file, { bigint: true, throwIfNoEntry: false })?.mtimeNs).join();

function watch(owner, name) {
  const original = owner[name];
  let seen = 0;
  owner[name] = (...args) => {
    const isChosen = args.some((arg) => typeof arg === "string" && new RegExp(match).test(arg)) && seen++ === skip;
    if (!isChosen) return original(...args);
    if (when === "before") die();
    const before = stamp();
    const result = original(...args);
    if (when === "after") return result instanceof Promise ? result.then(die, () => void seen-- || result) : die();
    for (const deadline = Date.now() + 60_000; Date.now() < deadline; ) if (stamp() !== before) die();
    throw new Error("the statement wrote nothing");
  };
}

if (isMainThread && call === "sql") {
  // The bindings are frozen, so the module is given a copy.
  const require = createRequire(import.meta.url);
  const frozen = require("@duckdb/node-bindings");
  const bindings = Object.fromEntries(Object.getOwnPropertyNames(frozen).map((name) => [name, frozen[name]]));
  require.cache[require.resolve("@duckdb/node-bindings")].exports = bindings;
  for (const name of ["query", "prepare", "extract_statements"]) watch(bindings, name);
} else if (isMainThread) {
  watch(call in fs.promises ? fs.promises : fs, call);
  syncBuiltinESMExports();
}
