// Feeds each parser hostile input, looking for exceptions and for time that grows faster than the input.
// Usage: [SECONDS_EACH=180] [SEED=1] npm run fuzz [-- TARGET…]
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { seeded } from "../scripts/dice.js";
import { messageOf } from "../src/errors.js";
import { MAX_LINE_BYTES } from "../src/ingest/piece.js";
import { SECOND } from "../src/time.js";
import { formatCount } from "../src/wording.js";
import { hostileInput } from "./fuzz/inputs.js";
import { feed, TARGETS, type Target } from "./fuzz/targets.js";

const SECONDS_EACH = Number(process.env.SECONDS_EACH ?? 180);
const SEED = Number(process.env.SEED ?? Date.now() % 1e6);
const MAX_FINDINGS = 3;
const HANG_MS = 120 * SECOND;
const SHORTEST_PROBE = 16 << 10;
/** Below this at the shortest probe, even a quadratic parser would need under 20 seconds for the longest line. */
const NOTICEABLE_MS = 4;
const SLOW_MS = 300;
/** For four times the input, a linear parser needs four times as long and a quadratic one sixteen. */
const FASTEST_GROWTH = 9;
const MOST_MS_PER_BYTE = 0.05;

/** Processor time, which other work on the machine disturbs less than it does the clock. */
function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Makes the input four times as long while its cost grows faster than that, or up to the limit if `toLimit`. */
async function findSlowness(attempt: (length: number) => Promise<void>, toLimit: boolean): Promise<string | undefined> {
  const cost = async (length: number): Promise<number> => {
    const start = cpuMs();
    await attempt(length);
    return cpuMs() - start;
  };
  let quarter = NOTICEABLE_MS / FASTEST_GROWTH;
  for (let length = SHORTEST_PROBE; length <= MAX_LINE_BYTES; length *= 4) {
    const isSuspicious = (ms: number): boolean => ms > FASTEST_GROWTH * quarter || ms > length * MOST_MS_PER_BYTE;
    let ms = await cost(length);
    // A collection or a compilation may have fallen into the first attempt.
    if (isSuspicious(ms)) ms = Math.min(ms, await cost(length));
    if (!isSuspicious(ms) && !toLimit) return undefined;
    if (isSuspicious(ms) && ms > SLOW_MS && length > SHORTEST_PROBE) {
      return `${Math.round(ms)} ms for ${length} bytes, and ${Math.round(quarter)} ms for a quarter`;
    }
    quarter = ms;
  }
  return undefined;
}

async function fuzz(target: Target, folder: string): Promise<void> {
  const random = seeded(SEED);
  const [end, cpuBefore] = [Date.now() + SECONDS_EACH * SECOND, cpuMs()];
  let [inputs, findings] = [0, 0];
  for (; Date.now() < end && findings < MAX_FINDINGS; inputs++) {
    const input = hostileInput(target.seeds, random, inputs % 3 === 0);
    // Overwriting is much faster than truncating first. The newline marks the end.
    writeFileSync(join(folder, "current"), `${JSON.stringify({ target: target.name, ...input })}\n`, { flag: "r+" });
    const attempt = (length: number): Promise<void> => feed(target, input, length, folder);
    const result = input.repeated === "" ? attempt(0) : findSlowness(attempt, random(500) === 0);
    const fault = await result.catch((error) => messageOf(error).slice(0, 200));
    if (!fault) continue;
    console.log(JSON.stringify({ target: target.name, fault, ...input }));
    findings++;
  }
  const seconds = Math.round((cpuMs() - cpuBefore) / SECOND);
  console.log(`${target.name}: ${formatCount(inputs)} inputs, ${seconds} s of processor time, ${findings} faults`);
  if (findings > 0) process.exitCode = 1;
}

/** The work is done in a child process, since nothing else can stop a pattern that never ends. */
async function supervise(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "crawlwatch-fuzz-"));
  const current = join(folder, "current");
  writeFileSync(current, "");
  const child = fork(process.argv[1] as string, process.argv.slice(2), {
    env: { ...process.env, FUZZ_FOLDER: folder },
  });
  const watch = setInterval(() => Date.now() - statSync(current).mtimeMs > HANG_MS && child.kill("SIGKILL"), SECOND);
  const [code] = await once(child, "exit");
  clearInterval(watch);
  if (code === null) console.log(`It hung or crashed on this input:\n${readFileSync(current, "utf8").split("\n")[0]}`);
  process.exitCode = code ?? 1;
  rmSync(folder, { recursive: true });
}

const names = process.argv.slice(2);
const chosen = TARGETS.filter(({ name }) => names.length === 0 || names.includes(name));
if (chosen.length < names.length) throw new Error(`the targets are ${TARGETS.map(({ name }) => name).join(", ")}`);
if (process.env.FUZZ_FOLDER === undefined) await supervise();
else {
  console.log(`SEED=${SEED}. Once a fault is fixed, add its line to test/fixtures/fuzz-findings.ndjson.`);
  for (const target of chosen) await fuzz(target, process.env.FUZZ_FOLDER);
}
