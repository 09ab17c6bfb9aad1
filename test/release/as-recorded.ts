/** The lists that may gain entries, with what tells one entry from another. */
const OPEN_LISTS: Record<string, (entry: unknown) => unknown> = {
  findings: (entry) => `${field(entry, "check")} ${field(entry, "host")}`,
  notes: String,
  columns: String,
  views: (entry) => field(entry, "view"),
  "report-list": (entry) => field(entry, "name"),
};

function field(value: unknown, name: string | number): unknown {
  return (value as Record<string, unknown>)[name];
}

/** The result without what was added since the record, and with sums that differ in their last digits made equal. */
export function asRecorded(now: unknown, then: unknown, key: string): unknown {
  if (typeof now === "number" && Math.abs(now - Number(then)) <= 1e-9 * Math.abs(now)) return then;
  if (now === null || then === null || typeof now !== "object" || typeof then !== "object") return now;
  if (!Array.isArray(now)) {
    return Object.fromEntries(
      Object.keys(then).map((name) => [name, asRecorded(field(now, name), field(then, name), name)]),
    );
  }
  const idOf = OPEN_LISTS[key];
  const kept = idOf ? now.filter((entry) => (then as unknown[]).some((earlier) => idOf(earlier) === idOf(entry))) : now;
  return kept.map((entry, index) => asRecorded(entry, field(then, index), ""));
}
