import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { packageFile } from "../../src/package-files.js";
import { freePorts } from "./seaweedfs.js";

/** The folder with Trino's lib/ and plugin/: TRINO_HOME, or that of conda-forge's trino-server on PATH. */
function findTrino(): string {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((bin) => join(bin, "../opt/trino-server"));
  const home = process.env.TRINO_HOME ?? onPath.find((folder) => existsSync(folder));
  if (home && existsSync(join(home, "plugin/hive"))) return home;
  throw new Error("Trino is missing: put conda-forge's trino-server on PATH, or set TRINO_HOME to its unpacked server");
}

/** One answer of Trino's client protocol. */
interface Page {
  nextUri?: string;
  error?: { message: string };
  columns: { name: string }[];
  data?: unknown[][];
  stats: { cpuTimeMillis: number };
}

type Rows = Record<string, unknown>[];

/** A file from schemas/trino, with folders inside `folder` in place of its example buckets. */
export function trinoScript(name: string, folder: string): string {
  return readFileSync(packageFile(`schemas/trino/${name}.sql`), "utf8").replaceAll("s3://example-", `file:${folder}/`);
}

/** Starts one Trino node on loopback, with a Hive catalogue in `folder`. Statements run in the schema `crawlwatch`. */
export async function startTrino(folder: string, javaOptions: string[] = []) {
  const home = findTrino();
  const [port] = await freePorts(1);
  const url = `http://127.0.0.1:${port}`;
  for (const name of ["etc/catalog", "plugin", "metastore"]) mkdirSync(join(folder, name), { recursive: true });
  // Loading the other plugins takes minutes.
  symlinkSync(join(home, "plugin/hive"), join(folder, "plugin/hive"));
  writeFileSync(
    join(folder, "etc/config.properties"),
    [
      "node.environment=test",
      "node.internal-address=127.0.0.1",
      "node.bind-ip=127.0.0.1",
      `http-server.http.port=${port}`,
      `discovery.uri=${url}`,
      `plugin.dir=${join(folder, "plugin")}`,
    ].join("\n"),
  );
  writeFileSync(
    join(folder, "etc/catalog/hive.properties"),
    [
      "connector.name=hive",
      "hive.metastore=file",
      `hive.metastore.catalog.dir=file://${join(folder, "metastore")}`,
      "hive.non-managed-table-writes-enabled=true",
      "hive.allow-drop-table=true",
    ].join("\n"),
  );

  const bundledJava = join(home, "../../bin/java");
  const server = spawn(
    existsSync(bundledJava) ? bundledJava : "java",
    [
      ...["-Xmx1500M", "-Djdk.attach.allowAttachSelf=true", "-Duser.timezone=UTC"],
      ...javaOptions,
      ...["-cp", join(home, "lib/*"), "-Dconfig=etc/config.properties", "io.trino.server.TrinoServer"],
    ],
    { cwd: folder },
  );
  let log = "";
  for (const stream of [server.stdout, server.stderr]) {
    stream.on("data", (text) => {
      log += text;
    });
  }
  await once(server, "spawn");
  const exited = once(server, "exit");

  const usage = { cpuSeconds: 0 };

  /** The rows of one statement. */
  async function execute(sql: string) {
    const headers = {
      "X-Trino-User": "test",
      "X-Trino-Catalog": "hive",
      "X-Trino-Schema": "crawlwatch",
      "X-Trino-Time-Zone": "UTC",
      "X-Trino-Client-Capabilities": "PARAMETRIC_DATETIME",
    };
    const rows: Rows = [];
    let page: Page = await (await fetch(`${url}/v1/statement`, { method: "POST", headers, body: sql })).json();
    for (; ; page = await (await fetch(page.nextUri, { headers })).json()) {
      if (page.error) throw new Error(`${page.error.message}\n${sql}`);
      const { columns, data = [] } = page;
      for (const row of data) rows.push(Object.fromEntries(columns.map(({ name }, index) => [name, row[index]])));
      if (!page.nextUri) break;
    }
    usage.cpuSeconds += page.stats.cpuTimeMillis / 1000;
    return rows;
  }

  /** Runs each statement of a file, and gives the last one's rows. */
  async function run(script: string) {
    let rows: Rows = [];
    for (const statement of script.split(/;$/m)) if (statement.trim() !== "") rows = await execute(statement);
    return rows;
  }

  async function stop(): Promise<void> {
    server.kill("SIGKILL");
    await exited;
  }

  try {
    while (!log.includes("SERVER STARTED")) {
      if (server.exitCode !== null) throw new Error(`Trino did not start:\n${log.slice(-3000)}`);
      await sleep(250);
    }
    await run("CREATE SCHEMA crawlwatch");
  } catch (error) {
    await stop();
    throw error;
  }
  return { run, stop, usage };
}
