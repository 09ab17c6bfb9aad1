import { readdirSync, readFileSync } from "node:fs";
import { packageFile } from "../../src/package-files.js";
import { commands, flags } from "./commands.js";
import { hostKeys, sourceKeys, topKeys } from "./config-keys.js";
import { reports } from "./reports.js";
import { views } from "./views.js";

/** Each gives the lines that stand between `<!-- NAME -->` and `<!-- /NAME -->`, and is shown those that stand there now. */
const PARTS: Record<string, (lines: string[]) => string[] | Promise<string[]>> = {
  commands,
  flags,
  topKeys,
  sourceKeys,
  hostKeys,
  reports,
  views,
};

/** The pages of docs/ that have generated parts, by file name, as they should be. */
export async function generatedPages(): Promise<Map<string, string>> {
  const read = (name: string): string => readFileSync(packageFile(`docs/${name}`), "utf8");
  const names = readdirSync(packageFile("docs")).filter((name) => name.endsWith(".md"));
  const pages = new Map<string, string>();
  for (const [part, write] of Object.entries(PARTS)) {
    const place = new RegExp(`(?<=<!-- ${part} -->\n).*?(?=<!-- /${part} -->)`, "s");
    const name = names.find((page) => place.test(read(page)));
    if (name === undefined) throw new Error(`no page in docs/ has <!-- ${part} --> and <!-- /${part} -->`);
    const page = pages.get(name) ?? read(name);
    const lines = await write(place.exec(page)?.[0].trim().split("\n") ?? []);
    pages.set(
      name,
      page.replace(place, () => `\n${lines.join("\n").trim()}\n\n`),
    );
  }
  return pages;
}
