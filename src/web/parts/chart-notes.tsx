// What stands around a chart: the figures of the step under the cursor, and the list of its marks.
import { countOf } from "../../wording.js";

/** A longer list of marks is folded. */
const LISTED_MARKS = 8;

/** An episode or an annotation. */
export interface Mark extends Record<"since" | "until", number> {
  sign: string;
  label: string;
  level: string;
  href?: string;
}

interface ReadoutProps {
  title: string;
  step: { isPart?: boolean; isGap?: boolean };
  figures: [label: string, text: string][];
  /** Where the cursor is, from 0 to 1. */
  place: number;
}

export function Readout({ title, step, figures, place }: ReadoutProps) {
  return (
    <div class={`tooltip readout ${place < 0.5 ? "right" : "left"}`} style={{ "--place": `${100 * place}%` }}>
      <b>{title}</b>
      {step.isGap && <p>No logs</p>}
      {figures.map(([label, text]) => (
        <p key={label}>
          <span>{label}</span> <b>{text}</b>
        </p>
      ))}
      {step.isPart && <p class="quiet">The logs cover only part of it</p>}
    </div>
  );
}

export function Legend({ marks }: { marks: Mark[] }) {
  if (marks.length === 0) return null;
  const list = (
    <ul class="annotations" aria-label="Episodes and annotations">
      {marks.map(({ sign, level, label, href }) => (
        <li key={sign} class={level}>
          <span class="badge">{sign}</span> {href ? <a href={href}>{label}</a> : label}
        </li>
      ))}
    </ul>
  );
  if (marks.length <= LISTED_MARKS) return list;
  return (
    <details class="more">
      <summary>{countOf(marks.length, "episode or annotation", "episodes and annotations")}</summary>
      {list}
    </details>
  );
}
