// One row at a time, so that a bad one does not lose the rest: the libraries' streams end there.

/** A row's cells; `open` when a quoted cell goes on in the next line; `bad` when its quotes make no sense. */
export type RowParser = (text: string) => string[] | "open" | "bad";

export function createRowParser(delimiter: string): RowParser {
  const mark = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  // People leave spaces around a quoted cell. A quote inside a bare cell is just text.
  const space = delimiter === "\t" ? " *" : "[ \\t]*";
  const cell = new RegExp(`${space}"([^"]*(?:""[^"]*)*)("${space})?|[^${mark}]*`, "y");
  return (text) => {
    if (!text.includes('"')) return text.split(delimiter);
    const cells: string[] = [];
    for (cell.lastIndex = 0; ; cell.lastIndex++) {
      const [whole = "", quoted, closing] = cell.exec(text) ?? [];
      if (quoted !== undefined && closing === undefined) return "open";
      cells.push(quoted?.replaceAll('""', '"') ?? whole);
      if (cell.lastIndex === text.length) return cells;
      if (text[cell.lastIndex] !== delimiter) return "bad";
    }
  };
}
