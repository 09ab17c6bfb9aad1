// Builds dist/. The code is bundled because loading hundreds of small modules costs more than a short ingest does.
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import loadWabt from "wabt";
import { openStore } from "../src/store/open.js";
import { TEMPLATE } from "../src/store/template.js";

/** Loaded on every start, so worth inlining. DuckDB's client alone takes 0.2 s as separate files. */
const INLINED = ["@duckdb/node-api", "commander", "get-east-asian-width", "ipaddr.js"];

const manifest: { dependencies: Record<string, string> } = JSON.parse(readFileSync("package.json", "utf8"));

rmSync("dist", { recursive: true, force: true });

await build({
  entryPoints: {
    cli: "src/cli/main.ts",
    index: "src/index.ts",
    worker: "src/ingest/scan/worker.ts",
    "sql-process": "src/server/sql-process.ts",
  },
  outdir: "dist",
  bundle: true,
  splitting: true,
  minifyWhitespace: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys(manifest.dependencies).filter((name) => !INLINED.includes(name)),
  // The inlined packages are CommonJS and call require().
  banner: {
    js: 'import { createRequire as newRequire } from "node:module"; const require = newRequire(import.meta.url);',
  },
});
chmodSync("dist/cli.js", 0o755);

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
