import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

/** Starts the Chromium that is on PATH. */
export function launchChromium(): Promise<Browser> {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
    .find(existsSync);
  if (executablePath === undefined) {
    throw new Error("chromium is not on PATH; install it, as with apt-get install chromium");
  }
  return chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-lcd-text"] });
}
