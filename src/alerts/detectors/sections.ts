// A folder or segment that breaks is too small a share of the host to move its rate. It is judged by itself.
import { groupBy } from "../../lists.js";
import { DAY, HOUR } from "../../time.js";
import type { Evidence } from "../evidence.js";
import { type Counts, type Host, MEMORY } from "../host.js";
import { type Series, SLOT } from "../series.js";
import type { Crawl } from "./crawl.js";
import { type Mending, mend, SETTLED } from "./healing.js";

/** A section has broken when it used to answer, and for this long next to nothing of it has. */
const BROKEN = { length: HOUR, requests: 8, share: 0.9, goodBefore: 5 };
/** A section with more of the crawl than this is the host. */
const WHOLE_HOST = 0.5;

type Answers = Series<"requests" | "good" | "bad" | "starts" | "turned">;

export interface SectionTest {
  requests: number;
  urls: number;
  /** The least share of the host's crawl. */
  share: number;
}

export interface BrokenSection extends Mending {
  section: string;
  started: number;
  share: number;
}

function askSection(
  host: Host,
  section: string,
  answer: string,
  from: number,
  until: number,
  since_from = from,
): Promise<Answers> {
  // The summary knows only the top-level folders.
  return host.series("section", { section, answer, from, until, since_from, needs_urls: !/^\/[^/]*\/$/.test(section) });
}

/** When the section broke, if it did so on this day or the one before. */
function brokeAt(answers: Answers, day: number, crawl: Crawl, test: SectionTest, turned: boolean): number | undefined {
  const rows = answers.between(day - DAY, day + 2 * DAY);
  let first: number | undefined;
  for (const index of rows) {
    if (first === undefined && answers.get("starts", index) > 0) first = index;
    if (first === undefined) continue;
    const start = first;
    const total = (column: "bad" | "starts" | "turned"): number => answers.over(column, start, index + 1);
    // The slot in which it broke may begin with good answers.
    const [bad, good] = [total("bad"), answers.over("good", first + 1, index + 1)];
    const [from, until] = [answers.time(first), answers.time(index) + SLOT];
    if (good > (1 - BROKEN.share) * bad) first = answers.get("starts", index) > 0 ? index : undefined;
    if (first !== start || from >= day + DAY || until - from <= BROKEN.length || answers.get("bad", index) === 0)
      continue;

    const worst = Math.max(
      ...answers.between(from, until).map((at) => answers.sum("bad", answers.time(at), answers.time(at) + 2 * SLOT)),
    );
    const isLarge = bad >= Math.max(BROKEN.requests, test.requests) && bad - worst >= 3 && total("starts") >= test.urls;
    // A flood of requests for URLs that never existed is no loss.
    const isLoss = !turned || total("turned") >= Math.max(2, 4 * good);
    const goodBefore = answers.sum("good", from - 7 * DAY, from);
    const usedToAnswer = goodBefore >= Math.max(BROKEN.goodBefore, answers.sum("requests", from - 7 * DAY, from) / 2);
    const all = crawl.slots.sum("googlebot", from, until);
    const isAlone =
      crawl.slots.sum("good", from, until) >= bad && crawl.signal.sum("bad", from, until) - bad <= all / 10;
    if (isLarge && isLoss && usedToAnswer && isAlone && bad >= test.share * all) return from;
  }
  return undefined;
}

export async function brokenSections(
  host: Host,
  crawl: Crawl,
  counts: Counts,
  test: SectionTest,
  from: number,
): Promise<BrokenSection[]> {
  const { answer, turned = false } = counts;
  if (crawl.signal.sum("starts", from - DAY, host.at + 1) < 2) return [];
  const days = await host.rows<{ section: string; day: number; requests: number }>("suspect-sections", {
    answer,
    turned,
    from: from - MEMORY,
  });
  const suspects = days.filter(
    ({ day, requests }) => day >= from && requests >= (test.share / 10) * crawl.slots.sum("googlebot", day, day + DAY),
  );
  const breaks = await Promise.all(
    suspects.map(async ({ section, day }) => {
      const answers = await askSection(host, section, answer, day - 8 * DAY, day + 2 * DAY, day - DAY);
      const started = brokeAt(answers, day, crawl, test, turned);
      return started === undefined ? [] : [{ section, started }];
    }),
  );

  async function follow(section: string, starts: number[]): Promise<BrokenSection[]> {
    const found: BrokenSection[] = [];
    for (const started of starts.sort((a, b) => a - b)) {
      const previous = found.at(-1);
      if (previous && started <= (previous.overAt ?? previous.started + SETTLED)) continue;
      const until = Math.min(host.at + 1, started + SETTLED);
      const healing = await host.series<"bad" | "starts" | "healed" | "last">("healing", {
        answer,
        turned: false,
        section,
        from: started,
        until,
        turned_until: until,
      });
      const mending = mend(healing, started, started, host.at);
      const share =
        healing.sum("bad", started, mending.last + 1) / crawl.slots.sum("googlebot", started, mending.last + 1);
      found.push({ ...mending, section, started, share });
    }
    return found;
  }
  const bySection = groupBy(breaks.flat(), ({ section }) => section);
  return (
    await Promise.all(
      [...bySection].map(([section, own]) =>
        follow(
          section,
          own.map(({ started }) => started),
        ),
      ),
    )
  ).flat();
}

/** The smallest section that holds nearly all of an episode's requests, unless that is most of the site. */
export async function confinement(host: Host, { sections, started, last, urls }: Evidence): Promise<string | null> {
  if (sections === null || (urls ?? 0) < 3) return null;
  const [from, until] = [started - DAY, Math.min(last, started + DAY) + 1];
  const totals = host.rows<{ requests: number }>("totals", { from, until, origin: from, step: until - from });
  const sized = await Promise.all(
    sections.map(async (section) => ({
      section,
      requests: (await askSection(host, section, "", from, until)).sum("requests", from, until),
    })),
  );
  // Of two with the same requests, a segment has the better name.
  const [smallest] = sized.sort(
    (a, b) => a.requests - b.requests || Number(a.section.startsWith("/")) - Number(b.section.startsWith("/")),
  );
  const [all] = await totals;
  return smallest && all && smallest.requests < WHOLE_HOST * all.requests ? smallest.section : null;
}
