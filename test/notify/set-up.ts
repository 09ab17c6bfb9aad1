import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { HOUR } from "../../src/time.js";
import { scratch } from "../support/cli.js";
import { startSmtp } from "../support/smtp.js";
import { combinedLog } from "../support/traffic.js";

/** Near the real clock, which is what `schedule` judges by. */
export const NOW = Math.floor(Date.now() / HOUR) * HOUR;

/** A site that has answered 503 for the last three hours. */
export async function setUp({ to = ["seo@example.com"], server = {}, ...settings } = {}) {
  const smtp = await startSmtp(server);
  const cwd = scratch();
  const file = (name) => join(cwd, name);
  writeFileSync(
    file("access.log"),
    combinedLog(NOW - 48 * HOUR, NOW, (time) => (time < NOW - 3 * HOUR ? 200 : 503)),
  );
  const sources = [{ name: "web", input: "access.log", host: "www.example.com" }];
  writeFileSync(
    file("crawlwatch.yaml"),
    JSON.stringify({ schedule: "15 3 * * *", sources, email: { from: "c@example.com", to }, ...settings }),
  );
  return { smtp, file, options: { cwd, env: { CRAWLWATCH_SMTP_URL: smtp.url } } };
}
