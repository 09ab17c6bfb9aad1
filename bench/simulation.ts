// Measures false alarms and detection on simulated sites.
// Usage: npm run bench:alerts [-- all|false-alarms|outages|sections|detection [TIMES_AS_MANY_SITES [SEED [REQUESTS_A_DAY...]]]]
// With VERBOSE=1 it also prints each false alarm.
import { Dice } from "../scripts/dice.js";
import { chanceOfAtMost } from "../src/alerts/statistics.js";
import { MINUTE } from "../src/time.js";
import { formatCount, formatShare } from "../src/wording.js";
import { INCIDENTS, SHORT_OUTAGE, SMALL_SECTIONS } from "./simulation/incidents.js";
import { type Experiment, type Site, simulate, type Trial } from "./simulation/trials.js";
import { against, printTable } from "./support/measure.js";

const [chosen = "all", ...numbers] = process.argv.slice(2);
const [scale = 1, seed = 1, ...only] = numbers.map(Number);

/** How many sites of each size, by the requests of a median day. Large ones cost more, so there are fewer of them. */
const SIZES = [
  { perDay: 50, ordinary: 160, troubled: 20, outages: 0 },
  { perDay: 200, ordinary: 160, troubled: 20, outages: 40 },
  { perDay: 1000, ordinary: 100, troubled: 10, outages: 20 },
  { perDay: 10_000, ordinary: 40, troubled: 3, outages: 3 },
  { perDay: 100_000, ordinary: 16, troubled: 0, outages: 0 },
].filter(({ perDay }) => only.length === 0 || only.includes(perDay));
const ORDINARY_DAYS = 91;
const OUTAGES_PER_SITE = 20;
/** Bursts that begin closer together run into one. */
const BURSTS_APART = 2 * MINUTE;

/** Each experiment gives the same figures whether or not the others run. */
function run(experiment: Experiment): Promise<Site[]> {
  return simulate(new Dice(seed * 1_000_003 + experiment.perDay), {
    ...experiment,
    sites: Math.ceil(experiment.sites * scale),
  });
}

async function trialsOf(experiment: Experiment): Promise<Trial[]> {
  return (await run(experiment)).flatMap(({ trials }) => trials);
}

function caughtBy({ planted, episodes }: Trial): number {
  return episodes.filter(({ rule, section }) => rule === planted.rule && section === (planted.section ?? section))
    .length;
}

function shareCaught(trials: Trial[]): string {
  const caught = trials.filter(caughtBy).length;
  return `${caught} of ${trials.length} (${formatShare(caught / trials.length)})`;
}

/** The highest mean that gives so few events one time in twenty. */
function upperBound(events: number): number {
  let mean = events;
  while (chanceOfAtMost(events, 1e6, mean / 1e6) > 0.05 || mean === 0) mean += 0.01;
  return mean;
}

async function falseAlarms(): Promise<void> {
  const rows: string[][] = [];
  for (const { perDay, ordinary } of SIZES) {
    const sites = await run({ sites: ordinary, perDay, days: ORDINARY_DAYS });
    const episodes = sites.flatMap((site) => site.episodes);
    if (process.env.VERBOSE) for (const { host, rule, summary } of episodes) console.log(perDay, host, rule, summary);
    const rules = episodes.map(({ rule }) => rule);
    const years = (sites.length * ORDINARY_DAYS) / 365;
    const byRule = [...new Set(rules)].map((name) => `${name} ${rules.filter((rule) => rule === name).length}`);
    const rates = [(rules.length / years).toFixed(2), against(upperBound(rules.length) / years, "at most", 1)];
    rows.push([formatCount(perDay), years.toFixed(1), byRule.join(", ") || "none", ...rates]);
  }
  printTable(["Requests a day", "Host-years", "False alarms", "Per host-year", "95% upper bound"], rows);
}

async function outages(): Promise<void> {
  const rows: string[][] = [];
  for (const { perDay, outages } of SIZES.filter((size) => size.outages > 0)) {
    const incidents = Array.from({ length: OUTAGES_PER_SITE }, () => SHORT_OUTAGE);
    const trials = await trialsOf({ sites: outages, perDay, incidents });
    const visible = trials.filter(
      ({ requests, bursts }) => requests >= 5 && Math.max(...bursts) - Math.min(...bursts) > BURSTS_APART,
    );
    if (process.env.VERBOSE)
      for (const trial of visible.filter((one) => !caughtBy(one)))
        console.log(
          perDay,
          trial.requests,
          [...trial.bursts].map((time) => Math.round((time - trial.from) / 1000)),
        );
    rows.push([formatCount(perDay), shareCaught(visible), shareCaught(trials)]);
  }
  printTable(["Requests a day", "20-minute outages caught, of those with 5 requests in 2 bursts", "Of all"], rows);
}

async function sections(): Promise<void> {
  const cells: string[][] = [];
  for (const incident of SMALL_SECTIONS) {
    const trials = await trialsOf({ sites: 100, perDay: 1000, incidents: [incident] });
    if (process.env.VERBOSE)
      for (const trial of trials.filter((one) => !caughtBy(one)))
        console.log(
          incident.rule,
          trial.requests,
          trial.episodes.map(({ headline }) => headline),
        );
    cells.push([incident.name, shareCaught(trials)]);
  }
  printTable(["At 1,000 requests a day", "Caught and named"], cells);
}

async function detection(): Promise<void> {
  const sizes = SIZES.filter(({ troubled }) => troubled > 0);
  const bySize: Trial[][] = [];
  for (const { perDay, troubled } of sizes)
    bySize.push(await trialsOf({ sites: troubled, perDay, incidents: INCIDENTS }));
  const rows = INCIDENTS.map((planted) => {
    const own = bySize.map((trials) => trials.filter((trial) => trial.planted === planted));
    const caught = own.flat().filter(caughtBy);
    if (process.env.VERBOSE)
      for (const { episodes } of caught.filter((one) => one.episodes.length > 1))
        console.log(
          planted.name,
          episodes.map(({ summary }) => summary),
        );
    const alone = caught.filter(({ episodes }) => episodes.length === 1).length;
    const cells = own.map((trials) => `${trials.filter(caughtBy).length}/${trials.length}`);
    return [`\`${planted.rule}\``, planted.name, ...cells, `${alone}/${caught.length}`];
  });
  printTable(["Rule", "Incident", ...sizes.map(({ perDay }) => formatCount(perDay)), "As the only episode"], rows);
}

for (const [name, part] of Object.entries({ "false-alarms": falseAlarms, outages, sections, detection })) {
  if (chosen === "all" || chosen === name) await part();
}
