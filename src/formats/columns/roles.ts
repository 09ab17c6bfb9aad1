import type { Role } from "../format.js";
import { keyOf, type Roles } from "../outline.js";
import type { Mapping } from "./mapping.js";
import type { Field } from "./names.js";

const ROLES: [Field, Role][] = [
  ["time", "time"],
  ["clock", "time"],
  ["peer", "peer"],
  ["forwardedFor", "chain"],
  ["request", "request"],
  ["url", "url"],
  ["query", "query"],
  ["referer", "referer"],
  ["bytes", "size"],
  ["requestId", "id"],
];

/** What each column is for in an outline. One that fills two fields has no role. */
export function rolesIn({ paths, duration }: Mapping): Roles {
  const durations = duration?.paths ?? [];
  const keys = [...Object.values(paths), ...durations].map(keyOf);
  const roles = [
    ...ROLES.map(([field, role]) => [keyOf(paths[field] ?? []), role] as const),
    ...durations.map((path) => [keyOf(path), "duration"] as const),
  ];
  return new Map(roles.filter(([key]) => keys.indexOf(key) === keys.lastIndexOf(key)));
}
