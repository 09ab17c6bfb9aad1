import { DAY } from "../../src/time.js";
import { START } from "./logs.js";
import { AGENTS, type TestRequest } from "./site.js";

/** Two days with enough requests for export to write them on several connections. */
export function* largeDays(): Iterable<TestRequest> {
  for (let index = 0; index < 100_000; index++) {
    yield {
      source: "large",
      time: START + (index % 2) * DAY + index,
      url: `/p/${index % 30_001}`,
      status: index % 97 === 0 ? 404 : 200,
      userAgent: index % 3 === 0 ? AGENTS.desktop : AGENTS.smartphone,
      contentType: index % 5 === 0 ? null : "text/html",
    };
  }
}
