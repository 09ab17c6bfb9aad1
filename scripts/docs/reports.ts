import { listReports } from "../../src/reports/catalogue.js";

/** The question that each report answers. */
export function reports(): string[] {
  return listReports(undefined).flatMap(({ name, description }) => {
    const [question] = /^[^?]*\?/.exec(description) ?? [];
    return question === undefined ? [] : `- \`${name}\`: ${question}`;
  });
}
