// The frame around the screens.
import { type FunctionComponent, render } from "preact";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";
import type { Head } from "../app/explore/screen.js";
import { messageOf } from "../errors.js";
import { SECOND } from "../time.js";
import { followLink, params, pick, type Screen, to } from "./address.js";
import { explore, json, Refreshes, useGet } from "./api.js";
import { FilterBar } from "./parts/filter-bar.js";
import { Empty, Failed, Waiting } from "./parts/states.js";
import { Bots } from "./screens/bots.js";
import { Compare } from "./screens/compare.js";
import { Overview } from "./screens/overview.js";
import { Problems } from "./screens/problems.js";
import { Reports } from "./screens/reports.js";
import { Requests } from "./screens/requests.js";
import { Sources } from "./screens/sources.js";
import { Sql } from "./screens/sql.js";
import { OneUrl } from "./screens/url.js";
import { Urls } from "./screens/urls.js";
import { SiteContext } from "./site.js";

const SCREENS: Record<Screen, [title: string, Body: FunctionComponent]> = {
  "/": ["Overview", Overview],
  "/problems": ["Problems", Problems],
  "/urls": ["URLs", Urls],
  "/url": ["URL", OneUrl],
  "/requests": ["Requests", Requests],
  "/bots": ["Bots", Bots],
  "/reports": ["Reports", Reports],
  "/compare": ["Compare", Compare],
  "/sql": ["SQL", Sql],
  "/sources": ["Sources", Sources],
};
const POLL_MS = 15 * SECOND;
const EMPTY_POLL_MS = 3 * SECOND;

function NoScreen() {
  return (
    <>
      <h1>No such screen</h1>
      <Empty>
        <a href={to("/")}>Go to the overview</a>
      </Empty>
    </>
  );
}

/** Offers to refresh rather than doing so, since rows that move under the pointer cannot be clicked. */
function NewData({ refresh }: { refresh(): void }) {
  const [versions, setVersions] = useState<string[]>([]);
  useEffect(() => {
    async function look(): Promise<void> {
      const answer = document.hidden ? undefined : await json(explore.version.$get({ query: {} })).catch(() => {});
      if (answer) setVersions(([first = answer.version]) => [first, answer.version]);
    }
    look();
    const timer = setInterval(look, POLL_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <div role="status">
      {versions[0] !== versions[1] && (
        <button type="button" class="tool news" onClick={refresh}>
          The data has changed. Refresh
        </button>
      )}
    </div>
  );
}

function Guarded({ Body }: { Body: FunctionComponent }) {
  const [error, retry] = useErrorBoundary();
  return error ? <Failed error={{ code: "failed", error: messageOf(error) }} retry={retry} /> : <Body />;
}

function Main({ path, refresh }: { path: string; refresh(): void }) {
  const choices = useGet(explore.choices, pick(["host"]));
  const [head, setHead] = useState<Head>();
  const [title, Body] = SCREENS[path as Screen] ?? ["No such screen", NoScreen];
  const main = useRef<HTMLElement>(null);
  const shown = useRef(path);
  useEffect(() => {
    document.title = [params().url ?? params().name, title, params().host, "crawlwatch"].filter(Boolean).join(" · ");
    if (shown.current === path) return;
    shown.current = path;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
  // With no data yet there is nothing that a refresh could disturb.
  useEffect(() => {
    const timer = choices.data?.oldest === null ? setTimeout(refresh, EMPTY_POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [choices.data]);
  if (choices.data === undefined) {
    return (
      <main id="main">
        <h1>{title}</h1>
        <Waiting loaded={choices} />
      </main>
    );
  }
  return (
    <SiteContext.Provider value={{ choices: choices.data, head: head ?? choices.data.head, setHead }}>
      <FilterBar />
      <main id="main" tabIndex={-1} ref={main}>
        <Guarded key={path} Body={Body} />
      </main>
    </SiteContext.Provider>
  );
}

function App() {
  const [, setAddress] = useState({});
  const [refreshes, setRefreshes] = useState(0);
  useEffect(() => {
    addEventListener("popstate", () => setAddress({}));
    addEventListener("click", followLink);
  }, []);
  const path = location.pathname.replace(/(?<=.)\/$/, "");
  const refresh = (): void => setRefreshes((count) => count + 1);
  const tabs = (Object.keys(SCREENS) as Screen[]).filter((screen) => screen !== "/url");
  return (
    <Refreshes.Provider value={refreshes}>
      <header class="top">
        <button type="button" class="skip tool" onClick={() => document.getElementById("main")?.focus()}>
          Skip to the content
        </button>
        <a class="brand" href="/">
          crawlwatch
        </a>
        <nav aria-label="Screens">
          {tabs.map((screen) => (
            <a key={screen} href={to(screen)} aria-current={screen === path ? "page" : undefined}>
              {SCREENS[screen][0]}
            </a>
          ))}
        </nav>
        <NewData key={refreshes} refresh={refresh} />
      </header>
      <Main path={path} refresh={refresh} />
    </Refreshes.Provider>
  );
}

render(<App />, document.getElementById("app") as HTMLElement);
