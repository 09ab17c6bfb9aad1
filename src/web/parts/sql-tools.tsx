// Running a query on the server, for the SQL screen and for any table's download.
import { useEffect, useState } from "preact/hooks";
import type { SqlFormat } from "../../server/sql-job.js";
import { FILTERS, type Params, pick, searchOf } from "../address.js";
import { api, checked, errorOf } from "../api.js";

/** The query follows the #, since a server takes only so long an address. */
export function sqlHref(sql: string, filter: Params): string {
  return `/sql${searchOf(filter)}#${new URLSearchParams({ q: sql })}`;
}

export function postSql(query: string, format: SqlFormat, filter: Params, signal: AbortSignal) {
  return checked(api.sql.$post({ query: pick(FILTERS, filter), json: { query, format } }, { init: { signal } }));
}

export function SqlDownloads(props: { name: string; sql: string; filter: Params; formats: ("csv" | "xlsx")[] }) {
  const { name, sql, filter, formats } = props;
  const [running, setRunning] = useState<AbortController>();
  const [failure, setFailure] = useState<string>();
  useEffect(() => () => running?.abort(), [running]);

  async function download(format: "csv" | "xlsx"): Promise<void> {
    const stop = new AbortController();
    setRunning(stop);
    setFailure(undefined);
    try {
      const href = URL.createObjectURL(await (await postSql(sql, format, filter, stop.signal)).blob());
      const file = `${name.toLowerCase().replace(/\W+/g, "-")}.${format}`;
      Object.assign(document.createElement("a"), { href, download: file }).click();
      URL.revokeObjectURL(href);
    } catch (error) {
      if (!stop.signal.aborted) setFailure(errorOf(error).error);
    }
    setRunning((current) => (current === stop ? undefined : current));
  }
  return (
    <>
      {failure && (
        <span class="critical failure" role="alert">
          {failure}
        </span>
      )}
      {running && (
        <button type="button" class="tool" onClick={() => setRunning(undefined)}>
          Cancel the download
        </button>
      )}
      {formats.map((format) => (
        <button
          key={format}
          type="button"
          class="tool"
          aria-label={`Download ${name} as ${format.toUpperCase()}`}
          onClick={() => download(format)}
        >
          {format.toUpperCase()}
        </button>
      ))}
    </>
  );
}
