import type { Problem } from "../reports/problem.js";
import { columnsOf } from "./cells.js";
import type { Block, Tone } from "./output.js";

/** What a problem means and asks for, each under the words that lead it everywhere. */
export function adviceOf({ consequence, action }: Problem): [lead: string, text: string][] {
  const advice = Object.entries({ "What Google will do": consequence, "What to do": action });
  return advice.flatMap(([lead, text]): [string, string][] => (text ? [[lead, text]] : []));
}

export function problemBlocks(problem: Problem, heading: { text: string; tone?: Tone }, showsSql: boolean): Block[] {
  const { summary, evidence, sql } = problem;
  const columns = columnsOf(evidence).filter((name) => evidence.some((row) => row[name] !== null));
  return [
    { kind: "heading", level: 2, ...heading },
    { kind: "fields", fields: [["What happened", summary], ...adviceOf(problem)] },
    ...(evidence.length > 0 ? [{ kind: "table", rows: evidence, columns } as const] : []),
    ...(showsSql && sql ? [{ kind: "code", text: sql } as const] : []),
  ];
}
