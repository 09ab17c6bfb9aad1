// An analyst's clicks in Chromium, on 9 million requests and 500,000 URLs. Usage: npm run bench:serve [-- DATABASE]
import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Request } from "playwright-core";
import { packageFile } from "../src/package-files.js";
import { addDays, SECOND } from "../src/time.js";
import { launchChromium } from "../test/support/browser.js";
import { crawlOf, FOLDER, HOST, logFile } from "./support/logs.js";
import { against, crawlwatch, printTable, removeDatabase } from "./support/measure.js";

/** Makes the server tell its CPU time and peak memory when asked. */
const REPORT_USAGE =
  'data:text/javascript,process.on("message",()=>process.send(process.resourceUsage())).channel.unref()';
/** A page that has asked nothing for this long is taken to be done. */
const QUIET_MS = 300;
/** A user need not wait for these: the overview adds two below its figures, and asks for the third without showing it. */
const LATER = /\/explore\/(episodes|findings|urls\?.*limit=0)/;
const CHECKS = /\/explore\/findings/;

async function build(): Promise<string> {
  const db = join(FOLDER, "serve.duckdb");
  removeDatabase(db);
  crawlwatch(["run", await logFile("90-days.log", crawlOf(90)), "--host", HOST, "--db", db]);
  return db;
}

/** From a spike to its section, its URLs and one URL, and then through the other screens. */
function clicks(lastDay: string, url: string): string[] {
  const day = addDays(lastDay, -3);
  const [week, oneDay] = [`from=${addDays(lastDay, -6)}&to=${lastDay}`, `from=${day}&to=${day}`];
  const hour = `start=${day}T10:00Z&end=${day}T11:00Z`;
  const one = `url=${encodeURIComponent(url)}`;
  return [
    ...[week, oneDay, hour, `${oneDay}&answer=gone`].flatMap((filter) => [`/?${filter}`, `/requests?${filter}`]),
    ...[`/urls?${oneDay}&answer=gone`, `/urls?${week}`, `/urls?${week}&folder=/products/`, `/url?${week}&${one}`],
    ...["", "sort=last_crawl", "sort=url&order=asc", "search=walnut", "show=failing"].map((list) => `/urls?${list}`),
    ...["/urls?view=tree", "/urls?folder=/category/", `/url?${one}`, `/requests?${one}`, "/requests"],
    ...[
      "/?answer=failure",
      "/requests?answer=failure",
      "/urls?answer=failure",
      "/?fileType=Image",
      "/?path=/category/",
    ],
    ...["/problems", "/bots", `/compare?${week}`, "/sources", "/reports", `/reports?name=sections&${week}`, "/sql"],
    ...["/urls", "/"],
  ];
}

const db = process.argv[2] ?? (await build());
// A database from another version is upgraded before the clock starts.
const [{ day, url }]: [{ day: string; url: string }] = JSON.parse(
  crawlwatch([
    ...["sql", "SELECT ts::DATE AS day, url FROM bad_answers ORDER BY ts DESC, url LIMIT 1"],
    ...["--format", "json", "--db", db],
  ]).stdout,
);

const browser = await launchChromium();
const server = fork(packageFile("dist/cli.js"), ["serve", "--port", "0", "--offline", "--db", db], {
  execArgv: ["--import", REPORT_USAGE],
  env: { ...process.env, CRAWLWATCH_TOKEN: undefined },
  stdio: ["ignore", "pipe", "inherit", "ipc"],
});

async function usage(): Promise<{ cpu: number; megabytes: number }> {
  server.send("usage");
  const [used] = (await once(server, "message")) as [NodeJS.ResourceUsage];
  return { cpu: (used.userCPUTime + used.systemCPUTime) / 1e6, megabytes: used.maxRSS / 1000 };
}

try {
  const [address] = server.stdout ? await once(server.stdout, "data") : [];
  const page = await browser.newPage();
  const pending = new Set<Request>();
  let passedOver = LATER;
  let lastEnd = 0;
  let failure: string | undefined;
  function end(request: Request): void {
    if (pending.delete(request) && !passedOver.test(request.url())) lastEnd = performance.now();
  }
  page
    .on("request", (request) => pending.add(request))
    .on("requestfinished", end)
    .on("requestfailed", end);
  page.on("response", (response) => {
    if (response.status() >= 400) failure = `${response.url()} gave ${response.status()}`;
  });

  /** The seconds until the last answer that the screen waits for. */
  async function timed(name: string, unawaited: RegExp, act: () => Promise<unknown>): Promise<number> {
    passedOver = unawaited;
    const before = await usage();
    const started = performance.now();
    await act();
    lastEnd = Math.max(lastEnd, performance.now());
    const isWaiting = (): boolean => [...pending].some((request) => !unawaited.test(request.url()));
    while (isWaiting() || performance.now() < lastEnd + QUIET_MS) await sleep(10);
    if (failure !== undefined) throw new Error(failure);
    const seconds = (lastEnd - started) / SECOND;
    console.error(`${seconds.toFixed(2)} s, ${((await usage()).cpu - before.cpu).toFixed(2)} s of CPU: ${name}`);
    return seconds;
  }

  const first = await timed("the first screen", LATER, async () => {
    await page.goto(String(address).trim());
    await page.waitForSelector("main canvas");
  });
  const rest = await timed("its episodes and checks", /^$/, async () => {});
  const times: number[] = [];
  for (const href of clicks(day, url)) {
    const go = (to: string): Promise<unknown> => {
      history.pushState(null, "", to);
      dispatchEvent(new PopStateEvent("popstate"));
      // The page asks once it has drawn the new screen.
      return new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    };
    times.push(await timed(href, href === "/problems" ? CHECKS : LATER, () => page.evaluate(go, href)));
  }
  times.sort((a, b) => a - b);
  const percentile = (share: number): number => times[Math.ceil(share * times.length) - 1] ?? Number.NaN;
  printTable(
    ["Measure", "Result"],
    [
      ["The first screen, s", against(first, "at most", 2)],
      ["Its episodes and checks after that, s", rest.toFixed(2)],
      [`The median of ${times.length} clicks, s`, percentile(0.5).toFixed(2)],
      ["Their 95th percentile, s", against(percentile(0.95), "at most", 1)],
      ["Clicks within 1 s", String(times.filter((time) => time <= 1).length)],
      ["The server's peak memory, GB", against((await usage()).megabytes / 1000, "at most", 1)],
    ],
  );
} finally {
  server.kill();
  await browser.close();
}
