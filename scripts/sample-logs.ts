// Writes sample-logs/: six weeks of two invented hosts, with an outage, a firewall block and an impostor to find.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { packageFile } from "../src/package-files.js";
import { sampleLogs } from "./sample-site/logs.js";

rmSync(packageFile("sample-logs"), { recursive: true, force: true });
for (const [name, text] of sampleLogs()) {
  const path = packageFile(`sample-logs/${name}`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, name.endsWith(".gz") ? gzipSync(text, { level: 9 }) : text);
}
