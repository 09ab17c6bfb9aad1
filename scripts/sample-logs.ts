// Writes sample-logs/, six weeks of three invented hosts, and sample-exports/, the files that go beside them.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { packageFile } from "../src/package-files.js";
import { sampleExports } from "./sample-site/exports.js";
import { sampleLogs } from "./sample-site/logs.js";

for (const [folder, files] of Object.entries({ "sample-logs": sampleLogs(), "sample-exports": sampleExports() })) {
  rmSync(packageFile(folder), { recursive: true, force: true });
  for (const [name, text] of files) {
    const path = packageFile(`${folder}/${name}`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, name.endsWith(".gz") ? gzipSync(text, { level: 9 }) : text);
  }
}
