import type { Problem } from "../reports/problem.js";
import { formatCount } from "../wording.js";
import { knownColumns } from "./cells.js";
import type { Block, Tone } from "./output.js";

/** What a problem puts at stake, means and asks for, each under the words that lead it everywhere. */
export function adviceOf({ visits, consequence, action }: Problem): [lead: string, text: string][] {
  const stake = visits === null ? null : formatCount(visits);
  const advice = Object.entries({ "Visits at stake": stake, "What Google will do": consequence, "What to do": action });
  return advice.flatMap(([lead, text]): [string, string][] => (text ? [[lead, text]] : []));
}

/** A headline for beside a problem's number, with which a leading status or count must not run together. */
export function headlineOf({ headline }: Problem): string {
  return headline
    .replace(/^[1-5]\d\d(?! (page|URL|sitemap|key))\b(?!,\d)/, "HTTP $&")
    .replace(/^(?!robots\.txt)./, (letter) => letter.toUpperCase());
}

export function problemBlocks(problem: Problem, heading: { text: string; tone?: Tone }, showsSql: boolean): Block[] {
  const { summary, evidence, sql } = problem;
  const columns = knownColumns(evidence);
  return [
    { kind: "heading", level: 2, ...heading },
    { kind: "fields", fields: [["What happened", summary], ...adviceOf(problem)] },
    ...(evidence.length > 0 ? [{ kind: "table", rows: evidence, columns } as const] : []),
    ...(showsSql && sql ? [{ kind: "code", text: sql } as const] : []),
  ];
}
