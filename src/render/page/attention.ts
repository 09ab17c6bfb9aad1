// What needs attention: the episodes and findings that open the page.
import { countOf, formatTime } from "../../wording.js";
import { knownColumns } from "../cells.js";
import { type Html, html } from "../html.js";
import { adviceOf } from "../problem.js";
import { sketch } from "./chart.js";
import type { Card, Page, View } from "./model.js";
import { csvButton, shownOf, table } from "./table.js";
import { LEVELS, RISKS, verdict } from "./words.js";

interface NumberedCard {
  number: number;
  card: Card;
}

/** More than this would push the charts out of sight, so the rest are folded. */
const UNFOLDED = 5;

/** A card keeps its number on every view, so that people can refer to it. */
export function numberedCards(page: Page, view?: View): NumberedCard[] {
  return page.cards
    .map((card, index) => ({ number: index + 1, card }))
    .filter(({ card }) => page.hostCount < 2 || view?.combined || card.host === view?.name);
}

function isPressing({ level }: Card): boolean {
  return level === "critical" || level === "warning";
}

function facts({ episode }: Card, timezone: string): Html | undefined {
  if (!episode) return undefined;
  const { started, ended, requests, urls, risks, timeline } = episode;
  const [all, affected] = [timeline.map((step) => step.requests), timeline.map((step) => step.affected)];
  const drawing =
    affected.some(Boolean) &&
    html`${sketch(all, affected)}<p class="footnote">Requests around that time, the affected in red</p>`;
  const figures =
    ended === null &&
    html`<dl><dt>Began</dt><dd>${formatTime(started, timezone)}</dd>
${urls > 0 && html`<dt>Affected</dt><dd>${countOf(requests, "request")}, ${countOf(urls, "URL")}</dd>`}
${risks.length > 0 && html`<dt>Risk</dt><dd>${risks.map((risk) => RISKS[risk]).join(", ")}</dd>`}</dl>`;
  return html`<div class="facts">${drawing}${figures}</div>`;
}

function evidenceOf({ headline, host, evidence, evidenceCount, episode, sql }: Card): Html | false {
  const name = `${headline} on ${host}`;
  const rows =
    evidence.length > 0 &&
    html`<div data-table>${table({ name, rows: evidence, columns: knownColumns(evidence) })}${csvButton(name)}</div>`;
  const query = sql !== null && html`<details><summary>The query behind it</summary><pre>${sql}</pre></details>`;
  const extent =
    evidenceCount === null
      ? `${evidence.length} of many thousands of rows`
      : shownOf(evidence.length, evidenceCount, episode ? "URL" : "row");
  return (
    (rows || query) &&
    html`<details class="screen"><summary>Evidence${rows && ` (${extent})`}</summary>${rows}${query}</details>`
  );
}

function stakeOf({ visits, level }: Card): Html | false {
  if (!visits) return false;
  return html`<span class="stake">${countOf(visits, "visit")} ${level === "recovered" ? "were " : ""}at stake</span>`;
}

function cardOf({ number, card }: NumberedCard, timezone: string, namesHost: boolean): Html {
  const { level } = card;
  const state = card.episode?.ended === null ? `${LEVELS[level]}, still open` : LEVELS[level];
  // The visits stand in the card's head.
  const advice = html`${adviceOf({ ...card, visits: null }).map(([lead, text]) => html`<p><b>${lead}.</b> ${text}</p>\n`)}${evidenceOf(card)}`;
  // What is over or minor must not push the charts out of sight.
  const rest = isPressing(card) ? advice : html`<details class="more"><summary>Details</summary>${advice}</details>`;
  return html`<article class="card issue ${level}" id="issue-${number}" tabindex="-1"><span class="badge">#${number}</span><div class="story">
<div class="issue-head"><h3>${card.headline}</h3><span class="pill">${state}</span>${stakeOf(card)}${namesHost && html`<span class="quiet">${card.host}</span>`}</div>
<p>${card.summary}</p>${rest}</div>${facts(card, timezone)}</article>`;
}

/** Of many, one of each kind, so that a fault which all hosts share does not hide the others. */
function unfolded(cards: NumberedCard[]): NumberedCard[] {
  if (cards.length <= UNFOLDED) return cards;
  const isFirstOfKind = ({ card: { headline, level } }: NumberedCard, index: number): boolean =>
    cards.findIndex(({ card }) => card.headline === headline && card.level === level) === index;
  // What is over or minor gives way to any problem that the headline counts.
  const worth = (entry: NumberedCard, index: number): number =>
    2 * Number(isPressing(entry.card)) + Number(isFirstOfKind(entry, index));
  return cards
    .map((entry, index) => ({ entry, worth: worth(entry, index) }))
    .sort((a, b) => b.worth - a.worth)
    .slice(0, UNFOLDED)
    .map(({ entry }) => entry)
    .sort((a, b) => a.number - b.number);
}

export function attention(page: Page, view?: View): Html {
  const cards = numberedCards(page, view);
  const { levels } = view && page.hostCount > 1 ? view : page;
  const [level, headline] = verdict(levels, view?.totals.requests ?? 0, page.crawler);
  const leftOut = Object.values(levels).reduce((sum, count) => sum + count) - cards.length;
  const rest = [
    levels.recovered > 0 && `${countOf(levels.recovered, "episode has", "episodes have")} recovered.`,
    levels.notice > 0 && `${countOf(levels.notice, "finding is", "findings are")} worth a look.`,
    leftOut > 0 && `${countOf(leftOut, "is", "are")} left out for size.`,
    page.judgedAt !== null && `As of ${formatTime(page.judgedAt, page.timezone)}.`,
  ];
  const draw = (entries: NumberedCard[]): Html[] =>
    entries.map((entry) => cardOf(entry, page.timezone, entry.card.host !== view?.name));
  const first = unfolded(cards);
  const folded = cards.filter((entry) => !first.includes(entry));
  return html`<section><div class="verdict ${level}"><h2>${headline}</h2><p class="quiet">${rest.filter(Boolean).join(" ")}</p></div>
${draw(first)}${folded.length > 0 && html`<details class="more"><summary>${folded.length} more</summary>${draw(folded)}</details>`}</section>`;
}
