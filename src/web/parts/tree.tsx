// The URLs as folders, each of which opens in place.
import type { ComponentProps } from "preact";
import { printable } from "../../render/text.js";
import { countOf, formatCount } from "../../wording.js";
import { go, here, type Params, params } from "../address.js";
import { type Answer, explore, type Loaded, useGet } from "../api.js";
import { errorsOnly } from "../site.js";
import { Cell, type Column, counted } from "./cells.js";
import { Card, Heading, Scroll } from "./table.js";

type Folders = Answer<typeof explore.folders>;
type Row = Folders["rows"][number] & { narrower: Params };

interface LevelProps {
  query: Omit<Params, "view">;
  columns: Column<Row>[];
  parent: string;
  depth: number;
}

/** No URL in a log holds a space, so that parts them in the address. */
function openFolders(): string[] {
  return params().open?.split(" ") ?? [];
}

function toggle(folder: string): void {
  const open = openFolders();
  const next = open.includes(folder) ? open.filter((each) => !each.startsWith(folder)) : [...open, folder];
  go(here({ open: next.join(" ") }), "replace");
}

function Level(props: LevelProps & { loaded: Loaded<Folders> }) {
  const { loaded, columns, parent, depth } = props;
  const indent = { paddingLeft: `${depth * 22}px` };
  const remark = (text: string) => (
    <tr aria-busy={loaded.isLoading}>
      <td class="quiet" colSpan={columns.length + 1} style={indent}>
        {text}
      </td>
    </tr>
  );
  if (loaded.isLoading || loaded.data === undefined) return remark(loaded.error?.error ?? "Loading…");
  const { rows } = loaded.data;
  const others = (rows[0]?.overall_rows ?? 0) - rows.length;
  return (
    <>
      {rows.map((folder) => {
        const path = parent + folder.name;
        const narrower = folder.name === "" ? { directlyIn: parent } : { folder: path };
        const isOpen = folder.has_folders && openFolders().includes(path);
        return [
          <tr key={path}>
            <td class="long" style={indent}>
              {folder.has_folders ? (
                <button
                  type="button"
                  class="twist"
                  aria-expanded={isOpen}
                  aria-label={`Folders in ${printable(path)}`}
                  onClick={() => toggle(path)}
                />
              ) : (
                <span class="twist" />
              )}
              <a class="url" href={here({ ...narrower, view: undefined, open: undefined })}>
                {folder.name === "" ? `Directly in ${printable(parent)}` : printable(depth === 0 ? path : folder.name)}
              </a>
            </td>
            {columns.map((column) => (
              <td key={column.name} class={column.isNumeric ? "number" : "word"}>
                <Cell column={column} row={{ ...folder, narrower }} />
              </td>
            ))}
          </tr>,
          isOpen && <Branch key={`${path} open`} {...props} parent={path} depth={depth + 1} />,
        ];
      })}
      {others > 0 && remark(`and ${countOf(others, "smaller folder")}; the list has all their URLs`)}
    </>
  );
}

function Branch(props: LevelProps) {
  return <Level {...props} loaded={useGet(explore.folders, { ...props.query, folder: props.parent })} />;
}

interface TreeProps extends Pick<LevelProps, "query"> {
  card: Omit<ComponentProps<typeof Card>, "children">;
  leadsToRequests: boolean;
  hasVisits: boolean;
}

export function Tree({ card, query, leadsToRequests, hasVisits }: TreeProps) {
  const loaded = useGet(explore.folders, query);
  const requests = (row: Row): Params | undefined => (leadsToRequests ? row.narrower : undefined);
  const columns: Column<Row>[] = [
    { name: "urls", isNumeric: true, cell: ({ urls }) => formatCount(urls) },
    counted("requests", requests),
    counted<Row>("errors", (row) => requests(row) && { ...row.narrower, ...errorsOnly() }),
    { name: "avg_response_ms", title: "Response time (ms)", isNumeric: true, unknown: "–" },
    ...(hasVisits ? [{ name: "visits" as const, isNumeric: true, unknown: "–" }] : []),
    { name: "last_crawl" },
  ];
  return (
    <Card {...card} sql={loaded.data?.sql}>
      <Scroll>
        <table aria-label="Folders">
          <thead>
            <tr>
              <th scope="col">Folder</th>
              {columns.map((column) => (
                <Heading key={column.name} column={column} />
              ))}
            </tr>
          </thead>
          <tbody>
            <Level {...{ query, columns, loaded }} parent={query.folder ?? "/"} depth={0} />
          </tbody>
        </table>
      </Scroll>
    </Card>
  );
}
