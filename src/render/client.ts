// What goes to a client says nothing of flags, commands and the configuration, which are for whoever runs crawlwatch.

const KEYS = "ignorePaths|keyUrls|keepDays|delayMinutes|trustProxy|logFormat|logTimezone|customCrawlers";
/** Each starts a word, so none is part of a URL. */
const FOR_OPERATOR = new RegExp(
  `(?:^|\\s)["(]?(?:--[a-z]{2}|crawlwatch[ .][a-z]|in the configuration|[Tt]he report [a-z]+-|(?:${KEYS})\\b)`,
);
const SENTENCE_END = /(?<=[.?!]"?) (?=[A-Z"\d])/;
const CLAUSE_START = /(?=; |, (?:and|or) |(?<!,) and (?:list|ingest|name) )/;

/** The text with each sentence cut off where it begins to address the operator. */
export function forClient(text: string): string {
  const sentences = text.split(SENTENCE_END).map((sentence) => {
    const clauses = sentence.split(CLAUSE_START);
    const first = clauses.findIndex((clause) => FOR_OPERATOR.test(clause));
    return first < 0 ? sentence : first === 0 ? "" : `${clauses.slice(0, first).join("")}.`;
  });
  return sentences.filter(Boolean).join(" ");
}

export function notesForClient(notes: string[]): string[] {
  return [...new Set(notes.map(forClient))].filter(Boolean);
}

export function problemForClient<T extends { summary: string; action: string | null }>(problem: T): T {
  return { ...problem, summary: forClient(problem.summary), action: forClient(problem.action ?? "") || null };
}
