import { type Mailbox, REMINDER_INTERVAL } from "./mailbox.js";

const MAX_PROBLEMS = 20;

/** A problem without its paths and numbers, so that each new object or process id does not make it a new one. */
function kindOf(problem: string): string {
  return problem.replace(/"[^"]*"|\S*[/\\\d]\S*/g, "_").slice(0, 120);
}

/** Notes how a run went. A failure is due when it is of a new kind, and then daily while it lasts. */
export function noteRun(mailbox: Mailbox, problems: string[], at: number): Mailbox {
  const earlier = mailbox.failure;
  if (problems.length === 0) return { ...mailbox, failure: earlier?.due ? { ...earlier, over: true } : undefined };
  const known = earlier?.kinds ?? [];
  const kinds = [...new Set([...known, ...problems.map(kindOf)])].slice(0, MAX_PROBLEMS);
  const toldAt = earlier?.toldAt;
  const due = toldAt === undefined || earlier?.due || kinds.length > known.length || at - toldAt >= REMINDER_INTERVAL;
  const listed = problems.slice(0, MAX_PROBLEMS);
  if (problems.length > listed.length) listed.push(`and ${problems.length - listed.length} more`);
  return { ...mailbox, failure: { at, problems: listed, kinds, toldAt, due, over: false } };
}
