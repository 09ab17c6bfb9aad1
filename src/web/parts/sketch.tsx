/** Small bars, with the bad part of each in red. */
export function Sketch({ values, bad = [] }: { values: number[]; bad?: number[] }) {
  const top = Math.max(1, ...values, ...bad);
  const bars = (heights: number[]): string =>
    heights.map((height, x) => `M${x + 0.1} ${top}v${-height}h.8v${height}z`).join("");
  return (
    <svg
      class="sketch"
      viewBox={`0 0 ${Math.max(1, values.length)} ${top}`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path class="bars" d={bars(values)} />
      <path class="errors" d={bars(bad)} />
    </svg>
  );
}
