import type { Cell, Outliner } from "../format.js";
import { cellsOf, roleList } from "../outline.js";
import { isChain } from "./access-line.js";

const USUAL_LINE =
  /^(?:([^ "]+) (?=[^ "]+ - - \[))?([^ "]+) ([^ "]+) ([^ "]+) \[([^\]]+)\] "([^"]+)" (\d+) (\d+|-) "([^"\\]*)" "([^"\\]*)"(?: (.*))?$/d;
const ROLES = roleList("same peer same same time request same size referer same");

/** Gives the cells of what follows the user agent, which starts at `offset` in its line. */
export type TailOutliner = (tail: string, offset: number) => Cell[] | undefined;

export function accessLineOutliner(outlineTail: TailOutliner, unitMs: number): Outliner {
  return (line) => {
    const match = USUAL_LINE.exec(line);
    if (match === null) return undefined;
    const tail = match[ROLES.length + 1] ?? "";
    // An address before the peer may be a forwarded one, which would overrule another.
    if (tail !== "" && isChain(match[1] ?? "")) return undefined;
    const rest = outlineTail(tail, line.length - tail.length);
    return rest && { cells: [...cellsOf(match, ROLES), ...rest], unitMs };
  };
}

/** For a tail that is always alike: a pattern with the flag `d`, and the roles of its groups. */
export function tailOutliner(pattern: RegExp, roles: string): TailOutliner {
  return (tail, offset) => {
    const match = pattern.exec(tail);
    return match === null ? undefined : cellsOf(match, roleList(roles), offset);
  };
}
