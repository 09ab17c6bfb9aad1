// Builds dist/. The code is bundled because loading hundreds of small modules costs more than a short ingest does.
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import loadWabt from "wabt";
import { openStore } from "../src/store/open.js";
import { TEMPLATE } from "../src/store/template.js";
import { saveAllBytecode, saveBytecodeOfRun } from "./bytecode.js";

const INLINED = [
  // Loaded on every start, or with any configuration. DuckDB's client alone takes 0.2 s as separate files.
  ...["@duckdb/node-api", "commander", "ipaddr.js", "yaml", "zod"],
  // A bundle can only require() a package, which these do not allow.
  ...["get-east-asian-width", "hucre", "hyparquet", "hyparquet-compressors", "zstddec"],
];

const manifest: { dependencies: Record<string, string> } = JSON.parse(readFileSync("package.json", "utf8"));
const FOR_NODE: BuildOptions = {
  bundle: true,
  minifyWhitespace: true,
  platform: "node",
  target: "node20",
  external: Object.keys(manifest.dependencies).filter((name) => !INLINED.includes(name)),
};

/** Writes NAME.bundle, and the NAME.js that runs it: see src/bundle.ts. */
async function buildProgram(name: string, entry: string): Promise<void> {
  await build({
    ...FOR_NODE,
    entryPoints: [entry],
    outfile: `dist/${name}.bundle`,
    format: "iife",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "moduleUrl" },
    banner: { js: '(function (require, moduleUrl) {"use strict";' },
    footer: { js: "})" },
  });
  const contents = `import { runBundle } from "./src/bundle.js"; export const script = runBundle("${name}");`;
  await build({
    ...FOR_NODE,
    stdin: { contents, resolveDir: "." },
    outfile: `dist/${name}.js`,
    format: "esm",
    banner: { js: "#!/usr/bin/env node" },
  });
}

rmSync("dist", { recursive: true, force: true });

await buildProgram("cli", "src/cli/main.ts");
await buildProgram("worker", "src/ingest/scan/worker.ts");
chmodSync("dist/cli.js", 0o755);

await build({
  ...FOR_NODE,
  entryPoints: { index: "src/index.ts", "sql-process": "src/server/sql-process.ts" },
  outdir: "dist",
  splitting: true,
  format: "esm",
  // Some inlined packages are CommonJS and call require().
  banner: {
    js: 'import { createRequire as newRequire } from "node:module"; const require = newRequire(import.meta.url);',
  },
});

const search = (await loadWabt()).parseWat("search.wat", readFileSync("src/ingest/scan/search.wat", "utf8"), {
  simd: true,
});
search.validate();
writeFileSync("dist/search.wasm", search.toBinary({}).buffer);

(await openStore(TEMPLATE, { access: "write" })).close();

// The HTML report inlines these two.
await build({
  entryPoints: ["src/render/page/browser.ts", "src/render/page/style.css"],
  outdir: "dist/page",
  bundle: true,
  minify: true,
  target: "es2022",
});

// The web app. Its editor is a chunk of its own, which only the SQL screen loads.
await build({
  entryPoints: { app: "src/web/main.tsx", style: "src/web/style.css", index: "src/web/index.html" },
  outdir: "dist/web",
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: "es2022",
  loader: { ".html": "copy" },
});

saveAllBytecode("worker");
saveBytecodeOfRun();
