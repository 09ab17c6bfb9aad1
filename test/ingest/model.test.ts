// Random histories of a log folder, against a model that knows which request each line is.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { seeded } from "../../scripts/dice.js";
import { line, load, setUp, storedPaths, visitLine, visitorLine, W3C_HEADER, w3cLine } from "../support/logs.js";

/** A copy of a line has the same `event`. */
type Line = { text: string; event?: { path: string; isVisit: boolean } };
/** The writer may have stopped some bytes before the end. */
type File = { lines: Line[]; unwritten: number };

const SEEDS = Number(process.env.MODEL_SEEDS ?? 12);

test.each(Array.from({ length: SEEDS }, (_, seed) => seed + 1))("a random history of logs (seed %i)", async (seed) => {
  const { folder, store } = await setUp();
  const random = seeded(seed);
  const logs = join(folder, "logs");
  mkdirSync(logs);
  const w3c = seed % 6 === 3;
  const hasEdits = seed % 2 === 0;
  // Past 2 MB a plain file is read by offset, and resumed.
  const filler = seed % 4 === 0 || seed % 12 === 1 ? 9000 : 0;

  const files = new Map<string, File>();
  const seen = new Set<Line["event"]>();
  let count = 0;

  const save = (name: string, file: File) => {
    const whole = file.lines.map(({ text }) => text).join("");
    const text = whole.slice(0, whole.length - file.unwritten);
    writeFileSync(join(logs, name), name.endsWith(".gz") ? gzipSync(text, { level: 1 }) : text);
    files.set(name, file);
  };
  const live = () => files.get("access.log");
  const append = (lines = live().lines) => {
    const added: Line[] = [];
    // One or two lines are too few to show that a log of another name is a copy.
    for (let left = (hasEdits ? 4 : 1) + random(4); left > 0; left--) {
      const [path, second] = [`/${++count}`, count >> 2];
      if (!w3c && random(2) === 0) added.push({ text: visitLine(path, second), event: { path, isVisit: true } });
      if (!w3c && random(3) === 0) added.push({ text: visitorLine(second).repeat(1 + (left === 1 ? filler : 0)) });
      for (let twins = random(5) === 0 ? 2 : 1; twins > 0; twins--) {
        added.push({ text: w3c ? w3cLine(path) : line(path, { second }), event: { path, isVisit: false } });
      }
    }
    save("access.log", { lines: [...lines, ...added], unwritten: [0, 0, 1, 20][random(4)] });
  };
  const begin = () => append(w3c ? [{ text: W3C_HEADER }] : []);
  const written = ({ lines, unwritten }: File) => (unwritten > 1 ? lines.slice(0, -1) : lines);
  const anyFile = () => [...files][random(files.size)];
  const paths = (isVisit: boolean) =>
    [...seen].flatMap((event) => (event.isVisit === isVisit ? [event.path] : [])).sort();

  const check = async () => {
    const [requests, visits] = [paths(false).length, paths(true).length];
    for (const { event } of [...files.values()].flatMap(written)) if (event) seen.add(event);
    const summary = await load(store, logs, { visits: true });
    expect(await storedPaths(store)).toEqual(paths(false));
    const visited = await store.all("SELECT path FROM visits, range(visits)");
    expect(visited.map(({ path }) => path).sort()).toEqual(paths(true));
    const added = { added: paths(false).length - requests, visits: paths(true).length - visits };
    expect(summary).toMatchObject({ failed: 0, rejected: 0, ...added });
  };
  const rotate = (name?: string) => {
    // Without a name it is truncated, and what was not yet read is gone.
    if (name !== undefined) save(name, { ...live(), unwritten: 0 });
    if (name?.endsWith(".gz")) rmSync(join(logs, "access.log"));
    begin();
  };
  const edit = (change: (lines: Line[]) => Line[]) => {
    const [name, file] = anyFile();
    save(name, { lines: change(file.lines), unwritten: 0 });
  };

  const changes: ((step: number) => unknown)[] = [
    ...Array(3).fill(() => append()),
    ...Array(3).fill(check),
    (step) => {
      const lines = written(live());
      const length = lines.length - random(hasEdits ? 3 : lines.length);
      save(`copy-${step}${["", ".gz"][random(2)]}`, { lines: lines.slice(0, length), unwritten: 0 });
    },
    (step) => rotate(`access.log.${step}`),
    (step) => rotate(`access.log.${step}.gz`),
    () => rotate(),
  ];
  const edits: typeof changes = [
    () => edit((lines) => lines.map((one) => ({ ...one, text: one.text.replace(/^(\d+\.\d+\.\d+)\.\d+/gm, "$1.0") }))),
    () => edit((lines) => (lines.length > 8 ? lines.toSpliced(random(lines.length), 1) : lines)),
    (step) =>
      save(`grep-${step}`, { lines: written(anyFile()[1]).filter(({ text }) => /Googlebot/.test(text)), unwritten: 0 }),
    (step) => {
      // A stretch that a log has twice counts twice until a log that has it once is read.
      const [one, other] = [written(anyFile()[1]), written(anyFile()[1])];
      const areApart = !one.some(({ event }) => event && other.some((line) => line.event === event));
      save(`cat-${step}`, { lines: areApart ? [...one, ...other] : one, unwritten: 0 });
    },
  ];
  if (hasEdits) changes.push(...edits);

  begin();
  for (let step = 0; step < 30; step++) await changes[random(changes.length)](step);
  await check();
});
