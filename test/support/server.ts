import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createContext } from "../../src/app/context.js";
import { createApp } from "../../src/server/app.js";
import { loadRequests, type TestRequest } from "./site.js";

/** The server's app, in process, on a database of these requests or on none. */
export async function serverOn(requests: TestRequest[] | undefined, { config = "{}", token = undefined } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "crawlwatch-"));
  const options = { db: join(folder, "site.duckdb"), config: join(folder, "crawlwatch.yaml") };
  writeFileSync(options.config, config);
  const logged: string[] = [];
  const note = (message) => logged.push(message);
  const effects = { log: { info: note, warn: note, error: note }, fail: note };
  const context = await createContext({ ...options, lockWaitMs: 0 }, effects);
  if (requests) await context.withStore("write", (store) => loadRequests(store, requests));
  const app = createApp(context, token);

  async function ask(path: string, init?: RequestInit) {
    const response = await app.request(path, init);
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return {
      status: response.status,
      headers: response.headers,
      body: await (isJson ? response.json() : response.text()),
    };
  }
  return { app, ask, context, folder, logged, remove: () => rmSync(folder, { recursive: true, force: true }) };
}
