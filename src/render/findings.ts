import type { Diagnosis } from "../reports/diagnosis/diagnose.js";
import { type Finding, isProblem, type Problem } from "../reports/problem.js";
import { countOf, dayRange, listOf } from "../wording.js";
import { hostName } from "./crawl-stats.js";
import type { Block, Output, Tone } from "./output.js";
import { problemBlocks } from "./problem.js";

const TONES: Record<string, Tone> = { critical: "critical", warning: "warning" };
const LISTED_HOSTS = 3;

function inState(findings: Finding[], state: Finding["state"]): Finding[] {
  return findings.filter((finding) => finding.state === state);
}

function distinct(values: string[]): string[] {
  return [...new Set(values)];
}

function hostsOf(findings: Finding[]): string[] {
  return distinct(findings.map(({ host }) => hostName({ host })));
}

function foundBlocks(finding: Finding & Problem, place: number, showSql: boolean): Block[] {
  const { check, host, severity, episode } = finding;
  const text = `${place}. ${check}${host === null ? "" : ` on ${host}`} (${[severity, episode].filter(Boolean).join(", ")})`;
  // An episode's figures are in its summary already.
  const evidence = episode ? [finding.evidence[0]?.examples ?? []].flat().map((url) => ({ url })) : finding.evidence;
  return problemBlocks({ ...finding, evidence }, { text, tone: TONES[severity] }, showSql);
}

/** A rule's first past episode on a host says what the others would, so those get one row each. */
function isRepeat(finding: Finding, found: Finding[]): boolean {
  const first = found.find(
    ({ check, host, episode }) => check === finding.check && host === finding.host && episode === "recovered",
  );
  return finding.episode === "recovered" && finding !== first;
}

function repeatBlocks(repeats: Finding[]): Block[] {
  if (repeats.length === 0) return [];
  const rows = repeats.map(({ check, host, evidence }) => ({ check, host: hostName({ host }), ...evidence[0] }));
  const columns = ["check", "host", "started", "ended", "requests", "urls"];
  return [
    { kind: "heading", level: 2, text: "More episodes that are over" },
    { kind: "table", rows, columns },
  ];
}

/** Checks that fail for one reason share a line. */
function unobservableBlocks(findings: Finding[]): Block[] {
  const unobservable = inState(findings, "not-observable");
  const reasonOf = ({ summary, action }: Finding): string => `${summary} ${action ?? ""}`.trim();
  const fields = distinct(unobservable.map(reasonOf)).map((reason): [string, string] => {
    const alike = unobservable.filter((finding) => reasonOf(finding) === reason);
    const checks = distinct(alike.map(({ check }) => check));
    const hosts = hostsOf(alike);
    const where = hosts.length < hostsOf(findings).length ? `On ${listOf(hosts, LISTED_HOSTS)}: ` : "";
    return [checks.length > 3 ? countOf(checks.length, "check") : checks.join(", "), where + reason];
  });
  if (fields.length === 0) return [];
  return [
    { kind: "heading", level: 2, text: "Not observable" },
    { kind: "fields", fields },
  ];
}

function clearBlocks(findings: Finding[]): Block[] {
  const found = new Set(inState(findings, "found").map(({ check }) => check));
  const checks = distinct(inState(findings, "clear").map(({ check }) => check)).filter((check) => !found.has(check));
  return checks.length === 0 ? [] : [{ kind: "text", text: `Clear: ${listOf(checks)}.`, tone: "quiet" }];
}

/** The findings in the order given: those found in full, and the others in brief. */
export function findingBlocks(findings: Finding[], showSql = false): Block[] {
  const found = findings.filter(isProblem);
  const repeats = new Set(showSql ? [] : found.filter((finding) => isRepeat(finding, found)));
  return [
    ...found
      .filter((finding) => !repeats.has(finding))
      .flatMap((finding, index) => foundBlocks(finding, index + 1, showSql)),
    ...repeatBlocks([...repeats]),
    ...unobservableBlocks(findings),
    ...clearBlocks(findings),
  ];
}

function verdictOf(findings: Finding[]): Block {
  const found = inState(findings, "found");
  const checkedNothing = findings.length > 0 && inState(findings, "clear").length === 0;
  if (found.length === 0) {
    return checkedNothing
      ? { kind: "text", text: "Nothing could be checked." }
      : { kind: "text", text: "Nothing needs attention.", tone: "good" };
  }
  const count = (severity: string): number => found.filter((finding) => finding.severity === severity).length;
  const parts = [
    countOf(count("critical"), "critical finding"),
    countOf(count("warning"), "warning"),
    countOf(count("notice"), "notice"),
  ].filter((part) => !part.startsWith("0"));
  const calm = count("notice") === found.length && !checkedNothing ? "Nothing is urgent: " : "";
  return { kind: "text", text: `${calm}${listOf(parts)}${found.length > 1 ? ", the most pressing first" : ""}.` };
}

export function diagnosisOutput(diagnosis: Diagnosis, showSql = false): Output {
  const { from, to, timezone, crawler, notes, findings } = diagnosis;
  const period = from === null || to === null ? "" : `, ${dayRange(from, to)} (${timezone})`;
  const hint = "--sql adds the query behind each finding, and --limit all the rest of its evidence.";
  const hasHint = !showSql && inState(findings, "found").length > 0;
  return {
    json: diagnosis,
    blocks: [
      { kind: "heading", level: 1, text: `Diagnosis${crawler ? ` for ${crawler}` : ""}${period}` },
      verdictOf(findings),
      ...findingBlocks(findings, showSql),
      ...notes.map((text): Block => ({ kind: "text", text: `Note: ${text}` })),
      ...(hasHint ? [{ kind: "text", text: hint, tone: "quiet" } as const] : []),
    ],
    tables: {},
    findings,
    notes,
    rows: findings.map((finding) => ({ ...finding })),
    columns: ["check", "host", "state", "severity", "summary", "consequence", "action", "evidence"],
  };
}
