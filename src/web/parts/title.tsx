import type { ComponentChildren } from "preact";
import { periodName } from "../format.js";
import { useSite } from "../site.js";

/** A screen's heading, with the period that it shows. */
export function Title({ children, about }: { children: ComponentChildren; about?: string }) {
  const { head } = useSite();
  const facts = [head.crawler && `Requests of ${head.crawler}`, periodName(head), `times in ${head.timezone}`];
  return (
    <div class="title">
      <h1>{children}</h1>
      <p class="quiet">{about ?? facts.filter(Boolean).join(" · ")}</p>
    </div>
  );
}
