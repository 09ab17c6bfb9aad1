// A rising rate of refusals on URLs that the logs have never seen answer. An admin area must not pass for one.
import { DAY, HOUR } from "../../time.js";
import type { Thresholds } from "../catalogue.js";
import type { Counts } from "../host.js";
import type { Detector } from "../rule.js";
import { crawlOf, followLosses, LOSS_REACH, type LossFacts } from "./rising-rate.js";
import { findSpikes, type Spike } from "./spikes.js";

/** For this long a log has shown too few URLs to say which of them used to answer. */
const FIRST_LOG = 7 * DAY;
const LEAST_URLS = 5;
/** As a share of a day's crawl. */
const MORE_THAN_AN_ADMIN_AREA = 0.4;
/** After the first log, only a block of nearly everything, for this long, counts without a history. */
const SHUT_OUT = { share: 0.9, length: HOUR };
const REFUSED: Counts = { answer: "refused" };

export const newRefusals: Detector<Thresholds<"blocked">, LossFacts> = {
  reach: LOSS_REACH,
  async find(host, { requests, urls, firstLogShare }, from) {
    const crawl = await crawlOf(host, REFUSED, "googlebot");
    const { signal, slots } = crawl;

    async function isBlock({ first, end }: Spike): Promise<boolean> {
      const [started, last] = [signal.time(first), signal.get("last", end - 1)];
      const isEarly = started < host.first + FIRST_LOG;
      const around = [started - DAY / 2, last + DAY / 2] as const;
      if (isEarly && signal.sum("bad", ...around) >= MORE_THAN_AN_ADMIN_AREA * slots.sum("googlebot", ...around))
        return true;
      if (!isEarly && (last - started < SHUT_OUT.length || crawl.shareOf(first, end) < SHUT_OUT.share)) return false;
      const [inOpenFolders] = await host.rows<{ share: number }>("refused-sections", {
        ...{ from: started - FIRST_LOG, until: Math.min(host.at + 1, started + FIRST_LOG) },
        ...{ refused_from: started, refused_until: last + 1 },
      });
      return (inOpenFolders?.share ?? 0) >= 0.5;
    }

    const test = {
      requests,
      urls: Math.max(urls, LEAST_URLS),
      rise: firstLogShare,
      inBursts: true,
      needsGoodAnswers: true,
    };
    const spikes = findSpikes(crawl, test, from);
    const blocks = await Promise.all(spikes.map(isBlock));
    return followLosses(
      host,
      crawl,
      REFUSED,
      spikes.filter((_, index) => blocks[index]),
    );
  },
};
