import { existsSync } from "node:fs";
import { packageFile } from "../../src/package-files.js";

/** The folder of other people's logs and exports that the conformance tests read. It is not part of the project. */
export const SHARED = process.env.CRAWLWATCH_SHARED ?? packageFile("../shared");

if (!existsSync(`${SHARED}/public`)) throw new Error(`${SHARED}/public is missing; set CRAWLWATCH_SHARED`);
