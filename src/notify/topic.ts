// What a message says, apart from how it looks. All text is plain: each renderer escapes it for its medium.
import type { Episode } from "../alerts/episode.js";
import type { Tone } from "../render/output.js";

/** One topic of a message, in the order in which it is read. */
export interface Topic {
  /** A word or two, such as "Critical". */
  label: string;
  tone: Tone;
  title: string;
  paragraphs: { lead?: string; text: string }[];
  timeline?: { steps: Episode["timeline"]; from: string; to: string };
  /** Lines that may hold anything that a stranger wrote. Where each is an alert, `alerts` counts the unlisted too. */
  list?: { title: string; items: string[]; alerts?: number };
  commands?: { title: string; text: string }[];
}
