// A message as HTML. Mail programs drop style sheets, scripts and SVG, so this is tables and inline styles.
import { type Html, html } from "../render/html.js";
import type { Tone } from "../render/output.js";
import { printable } from "../render/text.js";
import { countOf } from "../wording.js";
import type { Letter } from "./letter.js";
import type { Topic } from "./topic.js";

const COLOURS: Record<Tone, string> = { critical: "#b3261e", warning: "#9a5b00", good: "#1a7340", quiet: "#57606a" };
const UNAFFECTED = "#c3cad3";
const AFFECTED = "#d1352b";
const CHART_HEIGHT = 56;

const SMALL = `font-size:13px;color:${COLOURS.quiet}`;
const CAPTION = `margin:18px 0 6px;font-weight:600;${SMALL}`;
const CODE = "margin:0;padding:8px 10px;background:#f3f5f7;border-radius:6px;font:13px/1.45 Menlo,Consolas,monospace";
/** A URL has no spaces to wrap at, and would otherwise widen the page on a phone. */
const WRAP = "word-break:break-word;overflow-wrap:anywhere";

function chart({ steps, from, to }: NonNullable<Topic["timeline"]>): Html {
  const peak = Math.max(1, ...steps.map(({ requests }) => requests));
  const bar = (count: number, colour: string): Html | false =>
    count > 0 &&
    html`<div style="height:${Math.max(2, Math.round((count / peak) * CHART_HEIGHT))}px;background:${colour};font-size:0;line-height:0">&nbsp;</div>`;
  const columns = steps.map(
    ({ requests, affected }) =>
      html`<td valign="bottom" style="height:${CHART_HEIGHT}px;padding:0 1px">${bar(requests - affected, UNAFFECTED)}${bar(affected, AFFECTED)}</td>`,
  );
  return html`<p style="${CAPTION}">Google's requests, <span style="color:${AFFECTED}">affected ones in red</span></p>
<p style="margin:0 0 2px;${SMALL};font-size:12px;border-bottom:1px dotted ${UNAFFECTED}">${countOf(peak, "request")}</p>
<table role="presentation" width="100%" cellspacing="0" style="table-layout:fixed;border-bottom:1px solid ${UNAFFECTED}"><tr>${columns}</tr></table>
<table role="presentation" width="100%" cellspacing="0" style="${SMALL};font-size:12px"><tr><td>${from}</td><td align="right">${to}</td></tr></table>`;
}

function card({ label, tone, title, paragraphs, timeline, list, commands = [] }: Topic): Html {
  const colour = COLOURS[tone];
  const lines = (items: string[]): Html[] =>
    items.map((item) => html`<div style="padding:2px 0">${printable(item)}</div>`);
  return html`<div style="margin:0 0 16px;padding:16px;background:#ffffff;border-top:4px solid ${colour};border-radius:6px">
<p style="margin:0;font-size:12px;font-weight:700;letter-spacing:.06em;text-transform:uppercase;color:${colour}">${label}</p>
<h2 style="margin:2px 0 10px;font-size:19px;line-height:1.3">${printable(title)}</h2>
${paragraphs.map(({ lead, text }) => html`<p style="margin:0 0 10px">${lead && html`<b>${printable(lead)}:</b> `}${printable(text)}</p>\n`)}
${timeline && chart(timeline)}
${list && html`<p style="${CAPTION}">${list.title}</p><div style="${CODE}">${lines(list.items)}</div>`}
${commands.map(
  ({ title, text }) =>
    html`<p style="${CAPTION}">${title}</p><pre style="${CODE};font-size:11px;white-space:pre-wrap;${WRAP}">${text.split("\n").map(printable).join("\n")}</pre>\n`,
)}</div>
`;
}

/** On a phone, the second topic of a message begins several screens down. */
function contents(topics: Topic[]): Html {
  const lines = topics.map(
    ({ label, tone, title }) =>
      html`<div style="padding:2px 0"><b style="color:${COLOURS[tone]}">${label}:</b> ${printable(title)}</div>\n`,
  );
  return html`<div style="margin:0 0 16px;padding:10px 16px;background:#ffffff;border-radius:6px;font-size:14px">${lines}</div>`;
}

export function renderEmailHtml({ subject, topics, footer }: Letter): string {
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1"><title>${subject}</title></head>
<body style="margin:0;padding:12px 8px;background:#eceff2">
<div style="max-width:620px;margin:0 auto;color:#1f2328;font:15px/1.5 -apple-system,Segoe UI,Roboto,Helvetica,Arial,sans-serif;${WRAP}">
${topics.length > 1 && contents(topics)}
${topics.map(card)}
<p style="margin:0 8px;${SMALL}">${printable(footer)}</p>
</div></body></html>
`.markup;
}
