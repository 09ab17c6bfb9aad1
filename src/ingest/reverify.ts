import type { Ranges } from "../crawlers/ranges.js";
import { markJudged } from "../crawlers/refresh.js";
import { createVerifier } from "../crawlers/verifier.js";
import { query } from "../store/queries.js";
import type { Store } from "../store/store.js";
import { verdictAt } from "./judge.js";
import { prepareToLoad, settle } from "./load/settle.js";

type Judged = [ip: string, crawlerClass: string, verdict: number, earliest: number, latest: number];

/** Makes every stored verdict follow these ranges, and gives the number that changed. */
export async function correctVerdicts(store: Store, ranges: Ranges): Promise<number> {
  const verifier = createVerifier(ranges);
  const addresses = new Map<string, { ip: string; crawler_class: string; until: number | null }>();
  await store.each<Judged>(query("ingest/judged-addresses"), ([ip, crawler_class, verdict, earliest, latest]) => {
    const until = verifier.verifiedUntil(ip, crawler_class);
    if (verdictAt(earliest, until) === verdict && verdictAt(latest, until) === verdict) return;
    // JSON has no infinity.
    const finite = until === undefined ? null : Math.max(0, Math.min(until, Number.MAX_SAFE_INTEGER));
    addresses.set(`${ip} ${crawler_class}`, { ip, crawler_class, until: finite });
  });

  const firstRowId = await prepareToLoad(store);
  return store.transaction(async () => {
    await markJudged(store, ranges);
    if (addresses.size === 0) return 0;
    const { rowsChanged } = await store.run(query("ingest/correct-verdicts"), {
      addresses: JSON.stringify([...addresses.values()]),
    });
    await settle(store, { firstRowId });
    return rowsChanged;
  });
}
