// Picks a day or hour in a stack of charts by pointer, touch or keys, and shows its tooltip.

const KEY_MOVES: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageUp: -7,
  PageDown: 7,
  Home: -Infinity,
  End: Infinity,
};
const MARGIN_PX = 14;

export function watchCharts(countSteps: () => number, describe: (step: number, stack: Element) => string): void {
  let active: Element | undefined;
  let step = countSteps() - 1;

  function hide(): void {
    active?.classList.remove("picked");
    active = undefined;
  }

  function show(stack: Element, plot: Element, wanted: number): void {
    const tip = stack.querySelector(".tooltip") as HTMLElement;
    const steps = countSteps();
    const next = Math.max(0, Math.min(steps - 1, wanted));
    // A screen reader speaks every change, so the same step is not written twice.
    if (active !== stack || next !== step) tip.innerHTML = describe(next, stack);
    hide();
    [active, step] = [stack, next];
    stack.classList.add("picked");
    for (const cursor of stack.querySelectorAll(".cursor")) cursor.setAttribute("x", String(step));
    const [frame, area] = [stack.getBoundingClientRect(), plot.getBoundingClientRect()];
    const x = area.left - frame.left + ((step + 0.5) / steps) * area.width;
    const left = x + MARGIN_PX + tip.offsetWidth < frame.width ? x + MARGIN_PX : x - MARGIN_PX - tip.offsetWidth;
    tip.style.left = `${Math.max(0, left)}px`;
    tip.style.top = `${area.top - frame.top}px`;
  }

  function point({ target, clientX }: PointerEvent): void {
    const plot = target instanceof Element ? target.closest(".plot") : null;
    const stack = plot?.closest(".stack");
    if (plot && stack) {
      const area = plot.getBoundingClientRect();
      show(stack, plot, Math.floor(((clientX - area.left) / area.width) * countSteps()));
    } else hide();
  }

  document.addEventListener("pointermove", point);
  document.addEventListener("pointerdown", point);
  document.addEventListener("focusout", ({ target }) => target === active && hide());
  document.addEventListener("keydown", (event) => {
    const stack = document.activeElement?.closest(".stack");
    const plot = stack?.querySelector(".plot");
    const move = KEY_MOVES[event.key];
    if (event.key === "Escape") hide();
    if (!stack || !plot || move === undefined) return;
    event.preventDefault();
    show(stack, plot, active === stack || !Number.isFinite(move) ? step + move : step);
  });
}
