// Hostile inputs, made from good ones. All are byte strings, one character per byte.

/** Gives a whole number below its bound. */
export type Random = (below: number) => number;

/** `repeated` stands between the other two as often as the input is to be long. It is empty for a short input. */
export interface HostileInput {
  /** Which of the target's seeds it was made from. */
  seed: number;
  before: string;
  repeated: string;
  after: string;
}

/** What has a meaning in one syntax or another. */
const TOKENS = [
  ..." \t\r\n\0\"'\\,;:|=-+.%#&?/*$@[]{}()<>019aZ\xc3\xff",
  ...['" "', '\\"', '""', ", ", " : ", " - ", "\\x", "\\u", "\\ud800", "%25", "%2", "\x1b[", "\x1b[0m", "\xef\xbb\xbf"],
  ...[
    "null",
    "true",
    "[]",
    "{}",
    "[[1]]",
    '{"toString":1}',
    '[{"valueOf":1,"toString":1}]',
    '"__proto__"',
    "constructor",
  ],
  ...["-1", "1e999", "99999999999999999999", "::", "192.0.2.1", "a.", "a=", "://", "<![CDATA[", "&#x", "<!--"],
];

function pick<T>(items: T[], random: Random): T {
  return items[random(items.length)] as T;
}

/** A stretch of the text: a few bytes, many, or a word or JSON value, whose replacement leaves the syntax whole. */
function stretchOf(text: string, random: Random): [start: number, end: number] {
  const words = random(2) === 0 ? [...text.matchAll(random(2) === 0 ? /[\w.]+/g : /(?<=":)(?:"[^"]*"|[\w.]+)/g)] : [];
  if (words.length > 0) {
    const { 0: word, index } = pick(words, random);
    return [index, index + word.length];
  }
  const start = random(text.length + 1);
  return [start, start + random(pick([1, 3, 8, 60], random))];
}

function fragment(seeds: string[], random: Random): string {
  const seed = pick(seeds, random);
  const kind = random(8);
  if (kind === 0) return String.fromCharCode(...Array.from({ length: 1 + random(8) }, () => random(256)));
  if (kind <= 2) return seed.slice(...stretchOf(seed, random));
  return pick(TOKENS, random) + (kind === 3 ? pick(TOKENS, random) : "");
}

export function hostileInput(seeds: string[], random: Random, isLong: boolean): HostileInput {
  const seed = random(seeds.length);
  let text = seeds[seed] as string;
  for (let changes = isLong ? random(2) : 1 + random(4); changes > 0; changes--) {
    const [start, end] = stretchOf(text, random);
    text = text.slice(0, start) + (random(5) === 0 ? "" : fragment(seeds, random)) + text.slice(end);
  }
  if (!isLong) return { seed, before: text, repeated: "", after: "" };
  const [start, end] = stretchOf(text, random);
  const stretch = (random(2) === 0 && text.slice(start, end)) || fragment(seeds, random) || " ";
  // Many short lines cost the most to try, and seldom find anything.
  const repeated = random(20) === 0 ? stretch : stretch.replaceAll("\n", " ");
  // A pattern backtracks when it fails, so some inputs lose their end.
  return { seed, before: text.slice(0, start), repeated, after: pick([text.slice(end), "\x01"], random) };
}

export function textOf({ before, repeated, after }: HostileInput, length: number): string {
  return before + repeated.repeat(length / (repeated.length || 1)) + after;
}
