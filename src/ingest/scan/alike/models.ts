import type { Entry } from "../../../formats/entry.js";
import type { Outliner } from "../../../formats/format.js";
import { MAX_REMEMBERED_LINE_BYTES } from "../../piece.js";
import { compile, type Plan } from "./compile.js";
import type { CutLine } from "./cut-line.js";
import { Memo } from "./memo.js";

/** A log's lines have a few outlines at most, unless it leaves out the empty ones of many fields. */
const MAX_PLANS = 12;

/** Outlining a line costs what parsing ten does. So a short log is only parsed, and later outlines must be earned. */
const OUTLINES = { afterMisses: 50, free: 1500, linesSpared: 30 };

/** Lines are cut only while that has spared the parser more than it missed, but for so many. */
const TRIAL_MISSES = 10_000;

/**
 * Spares the parser, where making strings is most of the cost, each line that differs from an earlier one only in the
 * values of a `CutLine`. That one is its model. A line becomes a model only if its own outline gives the plan that cuts
 * it, and the parser read from it what was cut.
 */
export class Models<Model extends { entry: Entry }> {
  private readonly plans: { plan: Plan; models: Memo<Model> }[] = [];
  /** Of the line that was looked for last, if it has a model. */
  private plan: Plan | undefined;
  private found = 0;
  private missed = 0;
  private outlined = 0;

  constructor(
    readonly line: CutLine,
    private readonly outline: Outliner,
  ) {}

  /** The model's entry is given this line's times and size. Its peer, URL, referer and id are in `line`. */
  find(start: number, end: number): Model | undefined {
    const { line, plans } = this;
    this.plan = undefined;
    if (!this.isWorthCutting(start, end)) return undefined;
    for (let index = 0; index < plans.length; index++) {
      const known = plans[index];
      const model = known !== undefined && line.cut(known.plan, start, end) ? known.models.get() : undefined;
      if (known === undefined || model === undefined) continue;
      // The commonest plan rises to the front.
      if (index > 0) plans.splice(index - 1, 0, ...plans.splice(index, 1));
      this.plan = known.plan;
      this.found++;
      model.entry.bytes = line.size;
      return line.setTimes(known.plan, model.entry) ? model : undefined;
    }
    return undefined;
  }

  /** Takes what the parser made of the line that was looked for last. True if `line` now holds the same values. */
  learn(start: number, end: number, text: string, model: Model): boolean {
    const { line } = this;
    if (this.plan !== undefined) return line.agrees(this.plan, model.entry);
    if (++this.missed <= OUTLINES.afterMisses || !this.isWorthCutting(start, end)) return false;
    if (this.outlined >= OUTLINES.free + this.found / OUTLINES.linesSpared) return false;
    this.outlined++;
    const outline = this.outline(text);
    const own = outline && compile(outline, text);
    if (own === undefined) return false;
    const known = this.plans.find(({ plan }) => plan.signature === own.signature);
    const { plan, models } = known ?? { plan: own, models: new Memo<Model>(line.haystack) };
    const { places } = line.haystack;
    const isInPlace = ({ start: from, end: to }: Plan["cells"][number], at: number): boolean =>
      places[2 * at] === start + from && places[2 * at + 1] === start + to;
    if (!line.cut(plan, start, end) || !own.cells.every(isInPlace) || !line.agrees(plan, model.entry)) return false;
    line.cut(plan, start, end);
    models.set(model);
    if (known === undefined) this.plans.splice(MAX_PLANS - 1, 1, { plan, models });
    return true;
  }

  private isWorthCutting(start: number, end: number): boolean {
    return end - start <= MAX_REMEMBERED_LINE_BYTES && this.missed < TRIAL_MISSES + this.found;
  }
}
