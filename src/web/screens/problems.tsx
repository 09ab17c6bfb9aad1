// Episodes, open and past, and what the checks found.
import { capitalised, verdict } from "../../render/page/words.js";
import { isProblem } from "../../reports/problem.js";
import { formatTime } from "../../wording.js";
import { type Filter, filter, pick } from "../address.js";
import { type Answer, explore, useGet } from "../api.js";
import { countLevels, EpisodeCard, levelOf, ProblemCard } from "../parts/problem.js";
import { Empty, Load, Notes } from "../parts/states.js";
import { PlainTable } from "../parts/table.js";
import { Title } from "../parts/title.js";
import { useHead } from "../site.js";

export type Findings = Answer<typeof explore.findings>;

/** A check weighs some answers against the others, so a filter by answer would make it find what is not there. */
export function problemFilter(): Filter {
  return pick(["host", "from", "to", "start", "end", "timezone", "crawler", "segment", "path"]);
}

function Checks({ findings, notes }: Findings) {
  const found = findings.filter(isProblem);
  const others = findings
    .filter((finding) => !isProblem(finding))
    .map(({ host, headline, state, summary }) => ({
      check: headline,
      host,
      result: capitalised(state.replace("-", " ")),
      summary,
    }));
  return (
    <>
      {found.length === 0 && <Empty>The checks found nothing.</Empty>}
      {found.map((finding) => (
        <ProblemCard
          key={`${finding.host} ${finding.check} ${finding.headline}`}
          id={finding.check}
          problem={finding}
          level={finding.severity}
        />
      ))}
      <details class="more">
        <summary>Checks that found nothing or could not be made</summary>
        <div class="card">
          <PlainTable name="Other checks" rows={others} />
        </div>
      </details>
      <Notes notes={notes} />
    </>
  );
}

export function Problems() {
  const judged = useGet(explore.episodes, problemFilter());
  const found = useGet(explore.findings, judged.isLoading || judged.error ? undefined : problemFilter());
  useHead(judged.data?.head);
  const isNarrowed = Object.keys(filter()).some((name) => !/^(host|from|to|start|end|timezone)$/.test(name));
  return (
    <>
      <Title>Problems</Title>
      <Load loaded={judged} text="Looking for problems">
        {({ episodes, requests, at, note, head }) => {
          const open = episodes.filter(({ state }) => state === "open");
          const past = episodes.filter(({ state }) => state !== "open");
          const findings = found.isLoading ? undefined : found.data?.findings.filter(isProblem);
          const levels = countLevels([...episodes.map(levelOf), ...(findings ?? []).map(({ severity }) => severity)]);
          const [level, headline] = verdict(levels, requests);
          return (
            <>
              <section>
                <div class={`verdict ${level}`}>
                  <h2>
                    {open.length === 0 && findings === undefined && note === undefined ? "No alert is open" : headline}
                  </h2>
                  <p class="quiet">
                    {at !== null && `As of ${formatTime(at, head.timezone)}. `}
                    {isNarrowed &&
                      "Alerts judge Google’s crawl of a whole host. The checks also follow crawler, segment and path."}
                  </p>
                </div>
                {note && <Empty>{note}</Empty>}
                {open.map((episode) => (
                  <EpisodeCard key={episode.id} episode={episode} cause={found.data?.causes[episode.id]} />
                ))}
              </section>
              <section>
                <h2>Past episodes</h2>
                {past.length === 0 && <Empty>None in this period.</Empty>}
                {past.map((episode) => (
                  <EpisodeCard key={episode.id} episode={episode} cause={found.data?.causes[episode.id]} />
                ))}
              </section>
              <section>
                <h2>What the checks found</h2>
                <Load loaded={found} text="Running the checks">
                  {(data) => <Checks {...data} />}
                </Load>
              </section>
            </>
          );
        }}
      </Load>
    </>
  );
}
