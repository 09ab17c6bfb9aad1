// The filters that hold on every screen, and those that a click has added.
import { useState } from "preact/hooks";
import { UNNAMED_HOST } from "../../app/explore/terms.js";
import { capitalised, siteName } from "../../render/page/words.js";
import { ANSWERS, FILE_TYPES } from "../../reports/answers.js";
import { addDays, fromWallClock, isoTime, MINUTE } from "../../time.js";
import {
  FILTERS,
  go,
  here,
  LIST_FILTERS,
  type Name,
  NO_PERIOD,
  params,
  periodOf,
  pick,
  REQUEST_FILTERS,
} from "../address.js";
import { onClock, readable } from "../format.js";
import { type Choices, useSite } from "../site.js";
import { Choice, type Options, Typed } from "./fields.js";

const RECENT_DAYS = [1, 7, 30];
const ANSWER_NAMES: Record<string, string> = { gone: "Gone (4xx)", failure: "Any failure", good: "Good (2xx, 304)" };

const CHIPS: Partial<Record<Name, (value: string) => string>> = {
  response: (value) => value,
  googlebotType: (value) => `Googlebot type: ${value}`,
  outcome: (value) => (value === "failure" ? "Failures (5xx, 429, timeouts)" : "Errors (4xx, 5xx, timeouts)"),
  isRobots: (value) => (value === "true" ? "Only robots.txt" : "Without robots.txt"),
  timezone: (value) => `Days in ${value}`,
  purpose: (value) => `Purpose: ${value}`,
  folder: (value) => `In ${value}`,
  directlyIn: (value) => `Directly in ${value}`,
  verification: (value) => `All ${value} requests`,
  claim: (value) => `Named ${value}`,
  layer: (value) => `Logged at the ${value}`,
  ip: (value) => `From ${value}`,
  location: (value) => `Redirect target: ${value}`,
  page: (value) => `${value} with any query`,
  parameter: (value) => `With the parameter ${value}`,
  isTimed: () => "With a response time",
  url: (value) => `URL ${value}`,
  episode: () => "The evidence of one problem",
};

function Period() {
  const { choices, head } = useSite();
  const given = pick(["from", "to", "start", "end"]);
  const { to: newest } = choices.head;
  const presets = newest
    ? [
        ...RECENT_DAYS.map((days) => [days === 1 ? "Newest day" : `Newest ${days} days`, addDays(newest, 1 - days)]),
        ["All days", choices.oldest ?? newest],
      ].map(([label = "", from]) => ({ label, from, to: newest }))
    : [];
  const isDefault = Object.keys(given).length === 0;
  const preset = presets.find(({ from, to }) => from === given.from && to === given.to && !given.start);
  const zone = head.timezone;
  const hasMoments = Boolean(given.start ?? given.end);
  const reading = (moment: string | null): string => (moment === null ? "" : onClock(moment, zone).slice(0, 16));
  const ends = hasMoments ? [reading(head.since), reading(head.until)] : [given.from ?? head.from, given.to ?? head.to];

  function change(index: number, value: string): void {
    // A year is typed a digit at a time.
    if (value < "1990") return;
    const [first, last] = (index === 0 ? [value, ends[1] || value] : [ends[0] || value, value]) as [string, string];
    if (!hasMoments) go(here(first <= last ? { from: first, to: last } : { from: value, to: value }));
    else {
      const [since, until] = [first, last].map((time) => fromWallClock(Date.parse(`${time}Z`), zone)) as [
        number,
        number,
      ];
      go(here(periodOf(since, Math.max(until, since + MINUTE), zone)));
    }
  }
  function choose(label: string): void {
    const { from, to } = presets.find((each) => each.label === label) ?? {};
    go(here({ ...NO_PERIOD, from, to }));
  }
  return (
    <>
      <label class={isDefault ? "field" : "field set"}>
        <span>Period</span>
        <select
          value={isDefault ? "" : (preset?.label ?? "own")}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          <option value="">Default</option>
          {presets.map(({ label }) => (
            <option key={label}>{label}</option>
          ))}
          <option value="own" disabled>
            Custom
          </option>
        </select>
      </label>
      {["From", "To"].map((label, index) => (
        <label key={label} class="field date">
          <span>{label}</span>
          <input
            type={hasMoments ? "datetime-local" : "date"}
            value={ends[index] ?? ""}
            max={isoTime(Date.UTC(9999, 0)).slice(0, hasMoments ? 16 : 10)}
            onChange={(event) => change(index, event.currentTarget.value)}
          />
        </label>
      ))}
    </>
  );
}

function crawlerOptions({ crawlers }: Choices): Options {
  return [
    ["googlebot", "Googlebot only"],
    ...(crawlers.some(({ isAi }) => isAi) ? [["ai", "All AI crawlers"] as const] : []),
    ...(crawlers.some(({ operator }) => operator !== "Google") ? [["all", "All crawlers"] as const] : []),
    ...crawlers.map(({ name }) => [name, name] as const),
  ];
}

function segmentsOf({ segments, ownSettings }: Choices, host: string | undefined): string[] {
  if (host === undefined) return [...new Set([...segments, ...ownSettings.flatMap((own) => own.segments)])];
  return ownSettings.find((own) => own.host === host)?.segments ?? segments;
}

export function FilterBar() {
  const { choices } = useSite();
  const [isOpen, setOpen] = useState(false);
  const names = [...FILTERS, ...LIST_FILTERS, ...(location.pathname === "/requests" ? REQUEST_FILTERS : [])];
  const set = Object.entries(pick(names)) as [Name, string][];
  const cleared = Object.fromEntries(set.map(([name]) => [name, undefined]));
  const chips = set.map(([name, value]) => ({ name, text: CHIPS[name]?.(readable(value)) })).filter(({ text }) => text);
  const hosts = choices.hosts.map((host) => [host ?? UNNAMED_HOST, siteName(host)] as const);
  const segments = segmentsOf(choices, params().host);
  const answers = ANSWERS.map((name) => [name, ANSWER_NAMES[name] ?? capitalised(name.replace("-", " "))] as const);
  return (
    <search class="filters" aria-label="Filters">
      <button type="button" class="tool unfold" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Filters{set.length > 0 && ` (${set.filter(([name]) => name !== "to" && name !== "end").length})`}
      </button>
      <div class="fields">
        <Choice label="Host" name="host" any="All hosts" options={hosts} />
        <Period />
        <Choice label="Crawler" name="crawler" any="Google" options={crawlerOptions(choices)} />
        <Choice
          label="Segment"
          name="segment"
          any={segments.length > 0 ? "All" : "None"}
          options={segments.map((name) => [name, name])}
        />
        <Typed
          label="Path"
          name="path"
          hint="/shop/ or *.pdf$"
          tidy={(text) => text.replace(/^(?![/*]|https?:)/, "*")}
        />
        <Choice label="Answer" name="answer" any="Any" options={answers} />
        <Typed label="Status" name="status" hint="Any" />
        <Choice label="File type" name="fileType" any="Any" options={FILE_TYPES.map((type) => [type, type])} />
        <button type="button" class="tool clear" disabled={set.length === 0} onClick={() => go(here(cleared))}>
          Clear
        </button>
      </div>
      {chips.length > 0 && (
        <div class="chips">
          {chips.map(({ name, text }) => (
            <a key={name} class="chip" href={here({ [name]: undefined })} aria-label={`Remove the filter: ${text}`}>
              {text}
            </a>
          ))}
        </div>
      )}
    </search>
  );
}
