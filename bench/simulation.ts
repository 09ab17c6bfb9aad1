// Measures detection and false alarms on simulated sites, through the real loader, SQL and rules.
// Usage: npm run bench:alerts [-- all|outages|false-alarms|detection [TIMES_AS_MANY_SITES [SEED]]]
import { Dice } from "../scripts/sample-site/traffic.js";
import type { Episode } from "../src/alerts/episode.js";
import { findAlerts } from "../src/alerts/find.js";
import { DEFAULT_CONFIG } from "../src/config/config.js";
import { openStore } from "../src/store/open.js";
import { DAY, HOUR } from "../src/time.js";
import { formatCount, formatShare } from "../src/wording.js";
import { loadRequests } from "../test/support/site.js";
import { INCIDENTS, type Planted, SHORT_OUTAGE } from "./simulation/incidents.js";
import { ordinarySite, type Plan, type Request, START } from "./simulation/site.js";
import { against, printTable } from "./support/measure.js";

const [chosen = "all", ...numbers] = process.argv.slice(2);
const [scale = 1, seed = 1] = numbers.map(Number);
let dice = new Dice(seed);

/** How many sites of each size. Large ones cost more, so there are fewer of them. */
const SIZES = [
  { perDay: 50, ordinary: 60, troubled: 20 },
  { perDay: 200, ordinary: 60, troubled: 20 },
  { perDay: 1000, ordinary: 30, troubled: 10 },
  { perDay: 10_000, ordinary: 4, troubled: 2 },
  { perDay: 100_000, ordinary: 1, troubled: 1 },
];
const STEADY_SIZES = [
  { perDay: 200, sites: 5 },
  { perDay: 1000, sites: 25 },
];
const OUTAGES_PER_SITE = 40;
const ORDINARY_DAYS = 35;
const DAYS_BEFORE_INCIDENTS = 14;
const ROWS_AT_ONCE = 1_000_000;

interface Trial {
  planted: Planted;
  from: number;
  /** The episodes that began while it lasted. */
  episodes: Episode[];
}

interface Site {
  host: string;
  trials: Trial[];
  episodes: Episode[];
}

/** Each incident starts at a random time in its first 12 hours, and is followed by quiet days. */
function schedule(incidents: Planted[], quietDays: number): { trials: Trial[]; days: number } {
  let days = DAYS_BEFORE_INCIDENTS;
  const trials = incidents.map((planted) => {
    const from = START + (days + dice.next() / 2) * DAY;
    days += Math.ceil(planted.length / DAY) + quietDays;
    return { planted, from, episodes: [] };
  });
  return { trials, days: Math.max(days, ORDINARY_DAYS) };
}

function* requestsOf(sites: Site[], plan: Plan): Generator<Request> {
  for (const { host, trials } of sites) {
    for (const usual of ordinarySite(dice, plan, trials.length > 0 || dice.next() < 0.7)) {
      const trial = trials.find(({ from, planted }) => usual.time >= from && usual.time < from + planted.length);
      const request = trial ? trial.planted.change(usual, dice) : usual;
      if (request) yield Object.assign(request, { host, source: host });
    }
  }
}

/** A drop in crawling is dated by whole days. */
function beganDuring({ rule, started }: Episode, { from, planted }: Trial): boolean {
  const time = Date.parse(started);
  return time >= from - (rule === "crawl-drop" ? DAY : 6 * HOUR) && time < from + planted.length;
}

async function simulate(count: number, shape: Omit<Plan, "days">, incidents: Planted[] = []): Promise<Site[]> {
  const quietDays = shape.isSteady ? 0 : 2;
  const plan = { ...shape, days: schedule(incidents, quietDays).days };
  const sites = Array.from({ length: Math.ceil(count * scale) }, (_, index): Site => {
    return { host: `site${index}.example`, trials: schedule(incidents, quietDays).trials, episodes: [] };
  });
  const together = Math.ceil(ROWS_AT_ONCE / plan.perDay / plan.days);
  for (let first = 0; first < sites.length; first += together) {
    const batch = sites.slice(first, first + together);
    const store = await openStore(":memory:", { access: "write", memoryLimit: "1500MB" });
    await loadRequests(store, requestsOf(batch, plan));
    const { alerts } = await findAlerts(store, { config: DEFAULT_CONFIG, at: START + plan.days * DAY });
    store.close();
    for (const site of batch) {
      site.episodes = alerts.filter(({ host }) => host === site.host);
      for (const trial of site.trials) trial.episodes = site.episodes.filter((episode) => beganDuring(episode, trial));
    }
  }
  return sites;
}

function isCaught({ planted, episodes }: Trial): boolean {
  return episodes.some(({ rule }) => rule === planted.rule);
}

async function shortOutages(): Promise<void> {
  const rows: string[][] = [];
  for (const { perDay, sites } of STEADY_SIZES) {
    const outages = Array.from({ length: OUTAGES_PER_SITE }, () => SHORT_OUTAGE);
    const trials = (await simulate(sites, { perDay, isSteady: true }, outages)).flatMap((site) => site.trials);
    const caught = trials.filter(isCaught).length;
    const target = perDay === 1000 ? " (target: at least 99%)" : "";
    rows.push([formatCount(perDay), `${caught} of ${trials.length}`, formatShare(caught / trials.length) + target]);
  }
  printTable(["Steady requests a day", "20-minute outages caught", "Share"], rows);
}

async function falseAlarms(): Promise<void> {
  const rows: string[][] = [];
  for (const { perDay, ordinary } of SIZES) {
    const sites = await simulate(ordinary, { perDay });
    const rules = sites.flatMap(({ episodes }) => episodes.map(({ rule }) => rule));
    const years = (sites.length * ORDINARY_DAYS) / 365;
    const byRule = [...new Set(rules)].map((name) => `${name} ${rules.filter((rule) => rule === name).length}`);
    const rate = against(rules.length / years, "at most", 1);
    rows.push([formatCount(perDay), years.toFixed(1), byRule.join(", ") || "none", rate]);
  }
  printTable(["Requests a day", "Host-years", "False alarms", "Per host-year"], rows);
}

async function detection(): Promise<void> {
  const bySize: Trial[][] = [];
  for (const { perDay, troubled } of SIZES) {
    bySize.push((await simulate(troubled, { perDay }, INCIDENTS)).flatMap((site) => site.trials));
  }
  const rows = INCIDENTS.map((planted) => {
    const own = bySize.map((trials) => trials.filter((trial) => trial.planted === planted));
    const caught = own.flat().filter(isCaught);
    const alone = caught.filter(({ episodes }) => episodes.length === 1).length;
    const cells = own.map((trials) => `${trials.filter(isCaught).length}/${trials.length}`);
    return [`\`${planted.rule}\``, planted.name, ...cells, `${alone}/${caught.length}`];
  });
  printTable(["Rule", "Incident", ...SIZES.map(({ perDay }) => formatCount(perDay)), "As the only episode"], rows);
}

for (const [name, part] of Object.entries({ outages: shortOutages, "false-alarms": falseAlarms, detection })) {
  // Each part gives the same figures whether or not the others run.
  dice = new Dice(seed);
  if (chosen === "all" || chosen === name) await part();
}
