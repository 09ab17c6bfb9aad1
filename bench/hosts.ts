// How long a night takes to judge on many hosts, when all is well and when every host was down for six hours.
// Usage: npm run bench:hosts [-- HOSTS]
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Dice } from "../scripts/dice.js";
import { findAlerts } from "../src/alerts/find.js";
import { DEFAULT_CONFIG } from "../src/config/config.js";
import { withStore } from "../src/store/open.js";
import { DAY, HOUR } from "../src/time.js";
import { loadRequests } from "../test/support/site.js";
import { START } from "./simulation/arrivals.js";
import { ordinarySite, type Request } from "./simulation/site.js";
import { FOLDER } from "./support/logs.js";
import { against, copyDatabase, printTable, removeDatabase } from "./support/measure.js";

const HOSTS = Number(process.argv[2] ?? 500);
const DAYS = 8;
const NIGHT = START + (DAYS - 1) * DAY;
const [HISTORY, SCRATCH] = [join(FOLDER, "hosts.duckdb"), join(FOLDER, "scratch.duckdb")];

/** A million requests in all, so more hosts are smaller. Each call gives the same ones. */
function* requests(change: (request: Request) => Request | false): Generator<Request> {
  for (let index = 0; index < HOSTS; index++) {
    for (const usual of ordinarySite(new Dice(index + 1), { perDay: 1e6 / HOSTS / DAYS, days: DAYS }, false)) {
      const request = change(usual);
      if (request) yield Object.assign(request, { host: `site${index}.example` });
    }
  }
}

function loadAndJudge(db: string, at: number, log: Iterable<Request>): Promise<{ seconds: number; episodes: number }> {
  return withStore(db, { access: "write" }, async (store) => {
    await loadRequests(store, log);
    const started = performance.now();
    const { alerts } = await findAlerts(store, { config: DEFAULT_CONFIG, at, saves: true });
    return { seconds: (performance.now() - started) / 1000, episodes: alerts.length };
  });
}

function night(status?: number): ReturnType<typeof loadAndJudge> {
  copyDatabase(HISTORY, SCRATCH);
  const isDown = ({ time }: Request): boolean => time > NIGHT + 8 * HOUR && time < NIGHT + 14 * HOUR;
  const log = requests(
    (request) => request.time >= NIGHT && (status && isDown(request) ? { ...request, status } : request),
  );
  return loadAndJudge(SCRATCH, NIGHT + DAY, log);
}

mkdirSync(FOLDER, { recursive: true });
removeDatabase(HISTORY);
await loadAndJudge(
  HISTORY,
  NIGHT,
  requests((request) => request.time < NIGHT && request),
);
const [quiet, outage] = [await night(), await night(503)];
const cells = [quiet, outage].map(({ seconds, episodes }) => `${seconds.toFixed(2)} s, ${episodes} episodes`);
printTable(
  ["Hosts", "A quiet night", "An outage", "Ratio"],
  [[String(HOSTS), ...cells, against(outage.seconds / quiet.seconds, "at most", 3)]],
);
removeDatabase(SCRATCH);
