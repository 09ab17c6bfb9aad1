// The URLs as folders, each of which opens in place.
import { type ComponentChildren, type ComponentProps, Fragment } from "preact";
import { countOf, formatCount } from "../../wording.js";
import { go, here, type Params, params } from "../address.js";
import { type Answer, explore, type Loaded, useGet } from "../api.js";
import { readable } from "../format.js";
import { errorsOnly, onHost, useSite } from "../site.js";
import { AnswerPill, Cell, type Column, counted, UrlLink } from "./cells.js";
import { Card, Heading, Scroll } from "./table.js";

type Folders = Answer<typeof explore.folders>;
type Row = Omit<Folders["rows"][number], "name" | "has_folders" | "overall_rows"> & { narrower: Params };

const INDENT_PX = 24;
const LEAVES = 20;

interface LevelProps {
  query: Omit<Params, "view">;
  columns: Column<Row>[];
  parent: string;
  depth: number;
}

/** One to a line. A final ? stands for the URLs directly in a folder. */
function openFolders(): string[] {
  return params().open?.split("\n") ?? [];
}

function toggle(folder: string): void {
  const open = openFolders();
  const next = open.includes(folder) ? open.filter((each) => !each.startsWith(folder)) : [...open, folder];
  go(here({ open: next.join("\n") }), "replace");
}

function Line(props: { depth: number; columns: Column<Row>[]; row: Row; children: ComponentChildren }) {
  return (
    <tr>
      <td class="long" style={{ paddingLeft: `${props.depth * INDENT_PX}px` }}>
        {props.children}
      </td>
      {props.columns.map((column) => (
        <td key={column.name} class={column.isNumeric ? "number" : "word"}>
          <Cell column={column} row={props.row} />
        </td>
      ))}
    </tr>
  );
}

function Remark({
  depth,
  columns,
  loaded,
  children,
}: LevelProps & { loaded?: Loaded<unknown>; children?: ComponentChildren }) {
  return (
    <tr aria-busy={loaded?.isLoading}>
      <td class="quiet" colSpan={columns.length + 1} style={{ paddingLeft: `${(depth + 1) * INDENT_PX}px` }}>
        {children ?? loaded?.error?.error ?? "Loading…"}
      </td>
    </tr>
  );
}

function listOf(narrower: Params): string {
  return here({ ...narrower, view: undefined, open: undefined });
}

/** The first URLs that lie directly in a folder. */
function Leaves(props: LevelProps) {
  const site = useSite();
  const loaded = useGet(explore.urls, { ...props.query, directlyIn: props.parent, limit: String(LEAVES) });
  if (loaded.isLoading || loaded.data === undefined) return <Remark {...props} loaded={loaded} />;
  const { rows, totals } = loaded.data;
  return (
    <>
      {rows.map(({ host, url, ...row }) => (
        <Line key={`${host}${url}`} {...props} row={{ ...row, urls: 1, narrower: { ...onHost(site, host), url } }}>
          <span class="twist" />
          <UrlLink host={host} url={url} /> <AnswerPill answer={row.last_answer} status={row.last_status} />
        </Line>
      ))}
      {totals.urls > rows.length && (
        <Remark {...props}>
          <a href={listOf({ directlyIn: props.parent })}>All {countOf(totals.urls, "URL")}</a>
        </Remark>
      )}
    </>
  );
}

function Level(props: LevelProps & { loaded: Loaded<Folders> }) {
  const { loaded, parent, depth } = props;
  if (loaded.isLoading || loaded.data === undefined) return <Remark {...props} />;
  const { rows } = loaded.data;
  const others = (rows[0]?.overall_rows ?? 0) - rows.length;
  return (
    <>
      {rows.map((folder) => {
        const path = parent + folder.name;
        const [key, name, narrower] =
          folder.name === ""
            ? [`${parent}?`, `Directly in ${parent}`, { directlyIn: parent }]
            : [path, depth === 0 ? path : folder.name, { folder: path }];
        const isOpen = openFolders().includes(key);
        const Within = folder.has_folders && folder.name !== "" ? Branch : Leaves;
        return (
          <Fragment key={key}>
            <Line {...props} row={{ ...folder, narrower }}>
              <button
                type="button"
                class="twist"
                aria-expanded={isOpen}
                aria-label={`Open ${readable(name)}`}
                onClick={() => toggle(key)}
              />
              <a class="url" href={listOf(narrower)}>
                {readable(name)}
              </a>
            </Line>
            {isOpen && <Within {...props} parent={path} depth={depth + 1} />}
          </Fragment>
        );
      })}
      {others > 0 && <Remark {...props}>and {countOf(others, "smaller folder")}; the list has all their URLs</Remark>}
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
