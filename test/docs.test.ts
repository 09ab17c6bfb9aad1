import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { generatedPages } from "../scripts/docs/pages.js";
import { packageFile } from "../src/package-files.js";
import { CHECKS } from "../src/reports/diagnosis/checks.js";

const read = (path: string) => readFileSync(packageFile(path), "utf8");

test("the generated parts of the manual are what `npm run docs` writes", async () => {
  const pages = await generatedPages();
  expect(pages.size).toBeGreaterThan(3);
  for (const [name, text] of pages) expect(read(`docs/${name}`), name).toBe(text);
});

test("the manual names every check", () => {
  const page = read("docs/diagnosis.md");
  expect(CHECKS.map(({ name }) => name).filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

test("every link in the manual leads to a file, and to a heading in it", () => {
  const anchorsOf = (path: string) =>
    (read(path).match(/(?<=^#+ ).*/gm) ?? []).map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const pages = readdirSync(packageFile("docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []));
  const broken = ["README.md", ...pages].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(packageFile(target)) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : page + link;
    }),
  );
  expect(broken).toEqual([]);
});
