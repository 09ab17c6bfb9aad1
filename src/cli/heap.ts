import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { SECOND } from "../time.js";

const HEADROOM_BYTES = 128e6;
const LEAST_GROWTH_PERCENT = 50;
/** The scanning threads' heaps widen too, so a process that is this large goes without. */
const MOST_RESIDENT_BYTES = 500e6;

/**
 * V8 counts every decompressed buffer against a limit a little above the live heap, so it would do a full collection
 * for each few of them, which takes as long as decompressing does. This keeps the limit further off, until it is undone.
 * The setting holds for the whole process, so the API leaves it alone.
 */
export function widenHeap(): () => void {
  const setGrowth = (percent: number): void => setFlagsFromString(`--heap-growing-percent=${percent}`);
  function adjust(): void {
    const headroom = process.memoryUsage.rss() < MOST_RESIDENT_BYTES ? HEADROOM_BYTES : 0;
    setGrowth(Math.max(LEAST_GROWTH_PERCENT, Math.round((100 * headroom) / getHeapStatistics().used_heap_size)));
  }
  const timer = setInterval(adjust, SECOND / 10);
  return () => {
    clearInterval(timer);
    setGrowth(0);
  };
}
