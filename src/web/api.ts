// The server's routes, with their types, and the state of a request to one.
import { type ClientResponse, hc, type InferResponseType } from "hono/client";
import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { messageOf } from "../errors.js";
import type { Api } from "../server/app.js";
import type { ErrorBody } from "../server/errors.js";
import { SECOND } from "../time.js";

export const api = hc<Api>(location.origin).api;
export const explore = api.explore;

export type Answer<Route extends { $get: unknown }> = InferResponseType<Route["$get"]>;

/** Raised by one to have every part of the screen ask again. */
export const Refreshes = createContext(0);

const BUSY_RETRY_MS = 2 * SECOND;

export class Refusal extends Error {
  constructor(readonly body: ErrorBody) {
    super(body.error);
  }
}

export function errorOf(error: unknown): ErrorBody {
  if (error instanceof Refusal) return error.body;
  return { code: "failed", error: `the server did not answer (${messageOf(error)}); check that it is running` };
}

export async function checked<R extends Pick<Response, "ok" | "status"> & { json(): Promise<unknown> }>(
  asked: Promise<R>,
): Promise<R> {
  const response = await asked;
  // The server shows its sign-in form in place of the page.
  if (response.status === 401) location.reload();
  if (!response.ok) throw new Refusal((await response.json()) as ErrorBody);
  return response;
}

export async function json<T>(asked: Promise<ClientResponse<T, number, "json">>): Promise<T> {
  return (await (await checked(asked)).json()) as T;
}

export interface Loaded<T> {
  /** While `isLoading`, what the last request gave. */
  data?: T;
  error?: ErrorBody;
  isLoading: boolean;
  retry(): void;
}

/** Loads again when `key` changes, and waits while it is undefined. A request that is left is aborted, and so is its query. */
export function useLoad<T>(key: string | undefined, load: (signal: AbortSignal) => Promise<T>, delayMs = 0): Loaded<T> {
  const [tries, setTries] = useState(0);
  const asking = JSON.stringify([key, tries, useContext(Refreshes)]);
  const [state, setState] = useState<{ asking?: string; data?: T; error?: ErrorBody }>({});
  useEffect(() => {
    if (key === undefined) return;
    const left = new AbortController();
    async function ask(): Promise<void> {
      const result = await load(left.signal).then(
        (data) => ({ data, error: undefined }),
        (error: unknown) => ({ error: errorOf(error) }),
      );
      if (left.signal.aborted) return;
      setState({ asking, ...result });
      const isPassing = result.error?.code === "busy" || result.error?.code === "no-database";
      if (isPassing) timer = setTimeout(ask, BUSY_RETRY_MS);
    }
    let timer = setTimeout(ask, delayMs);
    return () => {
      clearTimeout(timer);
      left.abort();
    };
  }, [asking]);
  const isLoading = state.asking !== asking;
  return { data: state.data, error: isLoading ? undefined : state.error, isLoading, retry: () => setTries(tries + 1) };
}

interface Route<Query, T> {
  $get(request: { query: Query }, options?: { init?: RequestInit }): Promise<ClientResponse<T, number, "json">>;
}

export function get<Query, T>(route: Route<Query, T>, query: NoInfer<Query>, signal: AbortSignal): Promise<T> {
  return json(route.$get({ query }, { init: { signal } }));
}

/** A component asks one route for its whole life. */
export function useGet<Query, T>(route: Route<Query, T>, query: NoInfer<Query> | undefined): Loaded<T> {
  return useLoad(query && JSON.stringify(query), (signal) => get(route, query as Query, signal));
}
