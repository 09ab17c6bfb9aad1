// Turns a command's result into a workbook.
import { type Finding, isProblem } from "../../reports/problem.js";
import type { Row } from "../../store/store.js";
import { columnsOf, titleOf } from "../cells.js";
import type { Output } from "../output.js";
import { headlineOf } from "../problem.js";
import type { Sheet, Summary, Workbook } from "./model.js";

const TIME = /^\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d\.\d{3}Z)?$/;
/** Strangers write these, and may make them look like days. */
const STRANGERS = /url|path|query|agent|referer|location|host|example|parameter|value|line/;

/** Rows in memory have lost their types, so a column of days or times is known by its values. */
export function sheetOf(name: string, rows: Row[], columns = columnsOf(rows)): Sheet {
  const isTime = (value: Row[string] = null): boolean =>
    value === null || (typeof value === "string" && TIME.test(value));
  const times = columns.filter((column) => !STRANGERS.test(column) && rows.every((row) => isTime(row[column])));
  return { name, columns, times, batches: [rows] };
}

export function problemsOf(findings: Finding[]): Summary["problems"] {
  return findings.filter(isProblem).map((problem) => ({
    ...problem,
    headline: headlineOf(problem),
    level: problem.episode === "recovered" ? "Recovered" : titleOf(problem.severity),
  }));
}

/** Its number leads back to the summary. */
export function problemSheet({ headline, host, evidence }: Summary["problems"][number], index: number): Sheet {
  const rows = evidence.map((row) => ({ ...(host !== null && { host }), ...row }));
  return {
    ...sheetOf(`${index + 1}. ${headline}`, rows),
    about: `The evidence for problem ${index + 1}${host === null ? "" : `, on ${host}`}.`,
  };
}

/** The checks that found nothing, or that the logs cannot support. */
export function checksSheet(findings: Finding[]): Sheet {
  const rows = findings
    .filter((finding) => !isProblem(finding))
    .map(({ headline, host, state, summary }) => ({ check: headline, host, result: titleOf(state), summary }));
  return { ...sheetOf("Other checks", rows), about: "Checks that found nothing, or that these logs cannot support." };
}

export function workbookOf({
  blocks,
  rows,
  columns,
  tables = { result: rows },
  findings = [],
  notes,
}: Output): Workbook {
  const problems = problemsOf(findings);
  const [title = "crawlwatch"] = blocks.flatMap((block) => (block.kind === "heading" ? block.text : []));
  // A result without notes of its own has said all in its few sentences.
  const texts = notes ?? blocks.flatMap((block) => (block.kind === "text" ? block.text : []));
  const facts = notes ? [] : blocks.flatMap((block) => (block.kind === "fields" ? block.fields : []));
  const named = Object.entries(tables).map(([name, table], index) =>
    index === 0
      ? { ...sheetOf(titleOf(name), table, table === rows ? columns : undefined), isKept: true }
      : sheetOf(titleOf(name), table),
  );
  return {
    summary: { title, facts, problems, notes: texts },
    sheets: [...problems.map(problemSheet), ...named, checksSheet(findings)],
  };
}
