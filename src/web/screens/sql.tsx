// The user's own queries. The one in the address is the one whose rows are shown.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ColumnName } from "../../app/explore/choices.js";
import { verbatimValue } from "../../render/cells.js";
import { printable } from "../../render/text.js";
import type { SqlPreview } from "../../server/sql-job.js";
import type { Row } from "../../store/store.js";
import { countOf } from "../../wording.js";
import { filter, go } from "../address.js";
import { explore, useGet, useLoad } from "../api.js";
import type { Column } from "../parts/cells.js";
import type { Editor } from "../parts/editor.js";
import { List } from "../parts/list.js";
import { postSql, SqlDownloads, sqlHref } from "../parts/sql-tools.js";
import { Empty, Load, Notes } from "../parts/states.js";
import { Card, PlainTable } from "../parts/table.js";
import { Title } from "../parts/title.js";
import { daysHead, useHead, useSite } from "../site.js";

const EXAMPLE =
  "SELECT url, status, count(*) AS requests\nFROM crawl\nWHERE status >= 400\nGROUP BY ALL\nORDER BY requests DESC";
const CHARACTER_PX = 8;

function columnOf(name: string, rows: Row[]): Column<Row> {
  const text = (row: Row): string => printable(verbatimValue(row[name]));
  const letters = Math.max(name.length, ...rows.slice(0, 200).map((row) => text(row).length));
  const width = `minmax(${40 + CHARACTER_PX * Math.min(60, letters)}px, ${letters}fr)`;
  return {
    name,
    title: printable(name),
    width,
    cell: text,
    isNumeric: rows.some((row) => typeof row[name] === "number"),
  };
}

function Names({ names }: { names: ColumnName[] }) {
  return (
    <Card title="Views and their columns">
      {[...new Map(names.map(({ view, about }) => [view, about]))].map(([view, about]) => (
        <details key={view} class="more">
          <summary>
            <code>{view}</code> <span class="quiet">{about}</span>
          </summary>
          <PlainTable
            name={view}
            rows={names.filter((name) => name.view === view).map((name) => ({ ...name }))}
            names={["name", "type", "meaning"]}
          />
        </details>
      ))}
    </Card>
  );
}

function Workbench({ names }: { names: ColumnName[] }) {
  const query = new URLSearchParams(location.hash.slice(1)).get("q");
  const box = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor>(null);
  const [runs, setRuns] = useState(0);
  const [cancelled, setCancelled] = useState<string>();
  const key = JSON.stringify([query, filter(), runs]);
  const isWanted = query !== null && cancelled !== key;
  const loaded = useLoad(isWanted ? key : undefined, async (signal) => ({
    ...((await (await postSql(query ?? "", "preview", filter(), signal)).json()) as unknown as SqlPreview),
    key,
  }));
  function run(): void {
    setRuns((count) => count + 1);
    go(sqlHref(editor.current?.text() ?? query ?? EXAMPLE, filter()));
  }
  useEffect(() => {
    const made = import("../parts/editor.js").then(({ createEditor }) => {
      editor.current = box.current && createEditor(box.current, query ?? EXAMPLE, names, run);
    });
    return () => void made.then(() => editor.current?.destroy());
  }, []);
  useEffect(() => editor.current?.setText(query ?? EXAMPLE), [query]);
  return (
    <>
      <div class="card">
        <div class="editor" ref={box} />
        <div class="tools">
          <button type="button" class="tool primary" onClick={run}>
            Run
          </button>
          <button
            type="button"
            class="tool"
            disabled={!isWanted || !loaded.isLoading}
            onClick={() => setCancelled(key)}
          >
            Cancel
          </button>
          <span class="footnote">Ctrl+Enter runs it, and Ctrl+Space completes a name. It can change nothing.</span>
        </div>
      </div>
      {cancelled === key && <Empty>The query was cancelled.</Empty>}
      {isWanted && (
        <Load loaded={{ ...loaded, data: loaded.isLoading ? undefined : loaded.data }} text="Running">
          {({ columns, rows, more, notes, key: listed }) => (
            <Card
              title={`${more ? "The first " : ""}${countOf(rows.length, "row")}`}
              about={more && "a download has the rest"}
              tools={<SqlDownloads name="Result" sql={query} filter={filter()} formats={["csv", "xlsx"]} />}
            >
              {rows.length > 0 && (
                <List
                  key={listed}
                  name="Result"
                  count={rows.length}
                  rows={rows}
                  columns={columns.map((name) => columnOf(name, rows))}
                />
              )}
              <Notes notes={notes} />
            </Card>
          )}
        </Load>
      )}
      <Names names={names} />
    </>
  );
}

export function Sql() {
  const names = useGet(explore.names, {});
  const { choices } = useSite();
  const { from, to } = filter();
  useHead(
    useMemo(
      () => daysHead({ ...choices.head, from: from ?? choices.oldest, to: to ?? choices.head.to }),
      [choices, location.search],
    ),
  );
  return (
    <>
      <Title about="The views requests, crawl and urls follow the filters above. Times are in UTC.">SQL</Title>
      <Load loaded={names}>{(data) => <Workbench names={data} />}</Load>
    </>
  );
}
