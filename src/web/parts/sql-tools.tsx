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
  return checked(
    api.sql.$post({ query: pick([...FILTERS, "against"], filter), json: { query, format } }, { init: { signal } }),
  );
}

type Format = "csv" | "xlsx";

export function SqlDownloads({
  sql,
  filter,
  ...props
}: {
  name: string;
  sql: string;
  filter: Params;
  formats: Format[];
}) {
  return <Downloads {...props} request={(format, signal) => postSql(sql, format, filter, signal)} />;
}

/** For a table that no one query gives. */
export function RowsDownload({ name, rows }: { name: string; rows: Record<string, string | number | null>[] }) {
  const request = (_: Format, signal: AbortSignal) => checked(api.csv.$post({ json: { rows } }, { init: { signal } }));
  return <Downloads name={name} formats={["csv"]} request={request} />;
}

interface DownloadsProps {
  name: string;
  formats: Format[];
  request(format: Format, signal: AbortSignal): Promise<{ blob(): Promise<Blob> }>;
}

function Downloads({ name, formats, request }: DownloadsProps) {
  const [running, setRunning] = useState<AbortController>();
  const [failure, setFailure] = useState<string>();
  useEffect(() => () => running?.abort(), [running]);

  async function download(format: Format): Promise<void> {
    const stop = new AbortController();
    setRunning(stop);
    setFailure(undefined);
    try {
      const href = URL.createObjectURL(await (await request(format, stop.signal)).blob());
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
