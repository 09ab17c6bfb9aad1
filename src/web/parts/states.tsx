// What a part of a screen shows while it loads, when it fails, and when it has nothing.
import type { ComponentChildren } from "preact";
import { capitalised } from "../../render/page/words.js";
import { printableLines } from "../../render/text.js";
import type { ErrorBody } from "../../server/errors.js";
import { here, params } from "../address.js";
import type { Loaded } from "../api.js";

const HEADLINES: Partial<Record<ErrorBody["code"], string>> = {
  busy: "Logs are being loaded",
  "no-database": "There are no logs yet",
  "bad-request": "This address has a mistake",
  "bad-query": "The query failed",
};

export function Failed({ error, retry }: { error: ErrorBody; retry(): void }) {
  const { code, parameter } = error;
  const isPassing = code === "busy" || code === "no-database";
  return (
    <div class={`card state ${isPassing ? "notice" : "critical"}`} role={isPassing ? "status" : "alert"}>
      <strong>{HEADLINES[code] ?? "This could not be loaded"}</strong>
      {code === "bad-query" ? (
        <pre>{printableLines(error.error)}</pre>
      ) : (
        <p>{capitalised(error.error).replace(/(?<![.!?])$/, ".")}</p>
      )}
      {isPassing ? (
        <p class="quiet">This page goes on by itself when the data is there.</p>
      ) : parameter !== undefined && parameter in params() ? (
        <a href={here({ [parameter]: undefined })}>Leave out “{parameter}”</a>
      ) : (
        <button type="button" class="tool" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

export function Waiting({ loaded, text = "Loading" }: { loaded: Loaded<unknown>; text?: string }) {
  if (loaded.error) return <Failed error={loaded.error} retry={loaded.retry} />;
  return (
    <p class="card state loading" role="status" aria-busy="true">
      {text}…
    </p>
  );
}

/** What was loaded last stays in place, faded, until the next is there. */
export function Load<T>(props: { loaded: Loaded<T>; text?: string; children(data: T): ComponentChildren }) {
  const { data, isLoading } = props.loaded;
  if (data === undefined) return <Waiting {...props} />;
  return (
    <div class="loaded" aria-busy={isLoading}>
      {props.children(data)}
    </div>
  );
}

export function Empty({ children }: { children: ComponentChildren }) {
  return <div class="card state empty">{children}</div>;
}

export function Notes({ notes }: { notes: string[] }) {
  if (notes.length === 0) return null;
  return (
    <ul class="notes">
      {notes.map((note) => (
        <li key={note}>{printableLines(note)}</li>
      ))}
    </ul>
  );
}
