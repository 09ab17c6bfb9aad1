// Servers that format times with the system's locale write months in its language. The names come from Intl.

const ENGLISH = "january february march april may june july august september october november december".split(" ");
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const MAX_REMEMBERED = 1000;

interface MonthName {
  name: string;
  month: number;
  locale: string;
}

let everyName: MonthName[] | undefined;

function plain(name: string): string {
  return name.normalize().toLowerCase().replace(/[. ]/g, "");
}

/** Takes a few tenths of a second, so it waits for the first name that is not English. */
function listNames(): MonthName[] {
  // Those with a sort order of their own are about the ones that systems have locales for.
  const languages = Intl.Collator.supportedLocalesOf(LETTERS.flatMap((a) => LETTERS.map((b) => a + b)));
  // Many languages inflect the name when a day stands beside it.
  const styles: Intl.DateTimeFormatOptions[] = [
    { month: "short" },
    { month: "short", day: "numeric" },
    { month: "long" },
  ];
  return [...languages, "de-AT", "sr-Latn"].flatMap((locale) =>
    styles.flatMap((style) => {
      const format = new Intl.DateTimeFormat(locale, { ...style, timeZone: "UTC", calendar: "gregory" });
      return ENGLISH.map((_, index) => {
        const date = Date.UTC(2001, index, 15);
        const name = style.day
          ? format.formatToParts(date).find(({ type }) => type === "month")?.value
          : format.format(date);
        return { name: plain(name ?? ""), month: index + 1, locale };
      });
    }),
  );
}

/** C libraries abbreviate otherwise than Intl does: by cutting sooner, or by leaving out vowels, as in `Mrz`. */
function namesLike(text: string): MonthName[] {
  everyName ??= listNames();
  const exact = everyName.filter(({ name }) => name === text);
  if (exact.length > 0 || text.length < 3) return exact;
  return everyName.filter(
    ({ name }) => name.startsWith(text) || name.normalize("NFD").replace(/[aeiou\p{M}]/gu, "") === text,
  );
}

function isSpokenIn(locale: string, timezone: string): boolean {
  const place: Intl.Locale & { timeZones?: string[]; getTimeZones?(): string[] } = new Intl.Locale(locale).maximize();
  return (place.getTimeZones?.() ?? place.timeZones ?? []).some(
    (zone) => zone.toLowerCase() === timezone.toLowerCase(),
  );
}

function lookUp(bytes: string, timezone: string | undefined): number {
  const utf8 = Buffer.from(bytes, "latin1").toString();
  const text = plain(utf8.includes("\ufffd") ? bytes : utf8);
  const english = ENGLISH.findIndex((name) => text.length >= 3 && name.startsWith(text));
  if (english >= 0) return english + 1;
  const names = namesLike(text);
  // `lis` is November in Poland and October in Croatia.
  const local = timezone === undefined ? [] : names.filter(({ locale }) => isSpokenIn(locale, timezone));
  const months = new Set((local.length > 0 ? local : names).map(({ month }) => month));
  return months.size === 1 ? Math.min(...months) : 0;
}

const remembered = new Map<string, number>();

/** From 1 for January. 0 when no language has this name, or languages disagree and the log's zone does not say which. */
export function monthNamed(bytes: string, timezone?: string): number {
  const key = timezone === undefined ? bytes : `${bytes} ${timezone}`;
  let month = remembered.get(key);
  if (month === undefined) {
    month = lookUp(bytes, timezone);
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    remembered.set(key, month);
  }
  return month;
}
