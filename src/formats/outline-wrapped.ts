// The outline of a line that holds a server's line: behind a prefix, or as a string in a JSON record.
import type { Cell, Outline, Outliner } from "./format.js";
import { keyOf, membersOfJson } from "./outline.js";
import type { Path } from "./readers/paths.js";

/** A word with a time, a process id or the like in it. The 1 after a priority is the syslog's version. */
const NUMBERED_WORD = /(?<=^|[ \t])(<\d+>1?)?([!#-;=-[\]-~]*\d\d[!#-;=-[\]-~]*)(?=[ \t])/g;

/** `inner` is what is left of the line once its prefix and any last spaces are off. */
export function outlineBehindPrefix(line: string, inner: string, outlineInner: Outliner): Outline | undefined {
  const start = line.lastIndexOf(inner);
  const outline = start >= 0 && /^ *$/.test(line.slice(start + inner.length)) ? outlineInner(inner) : undefined;
  if (outline === undefined) return undefined;
  const prefix = line.slice(0, start);
  const numbered = [...prefix.matchAll(NUMBERED_WORD)].map(
    ({ 0: word, 1: priority = "", index }): Cell => ({
      start: index + priority.length,
      end: index + word.length,
      role: "digits",
    }),
  );
  const own = outline.cells.map((cell) => ({
    ...cell,
    start: prefix.length + cell.start,
    end: prefix.length + cell.end,
  }));
  return { ...outline, cells: [...numbered, ...own] };
}

/** An escape that stands for one byte, or a byte as it is. */
const CHARACTER = /\\u00[0-7][\da-f]|\\[^ux]|[^\\]/giy;

/** `inner` is the string at `path`, unescaped and without its newline. */
export function outlineInRecord(line: string, path: Path, inner: string, outlineInner: Outliner): Outline | undefined {
  const members = membersOfJson(line);
  const [holder, twin] = members.filter((member) => keyOf(member.path) === keyOf(path));
  const outline = holder === undefined || holder.isBare || twin !== undefined ? undefined : outlineInner(inner);
  if (holder === undefined || outline === undefined) return undefined;
  const places = [...line.slice(holder.start, holder.end).matchAll(CHARACTER)].map(({ index }) => holder.start + index);
  if (places.length < inner.length) return undefined;

  const own = outline.cells.map((cell) => ({
    ...cell,
    start: places[cell.start] ?? holder.end,
    end: places[cell.end] ?? holder.end,
    next: cell.next ?? inner[cell.end] ?? "",
  }));
  // A value that ends at an escape would not end at the same character written plainly, unless none can be.
  if (own.some(({ end, next }) => line[end] === "\\" && !'"\t'.includes(next))) return undefined;
  const cells = members.flatMap(({ start, end, isBare }): Cell[] => {
    if (start === holder.start) return own;
    return [{ start, end, role: isBare ? "number" : "unread" }];
  });
  return { ...outline, cells };
}
