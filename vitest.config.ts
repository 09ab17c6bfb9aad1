import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const env = { CRAWLWATCH_OFFLINE: "1", AWS_EC2_METADATA_DISABLED: "true" };
const maxWorkers = Math.max(2, availableParallelism() - 1);
// Test files share a process, which spares each loading and warming up the source.
const quick = { env, maxWorkers, isolate: false, testTimeout: 120_000, hookTimeout: 120_000 };
const slow = { env, testTimeout: 600_000, hookTimeout: 600_000, fileParallelism: false };

export default defineConfig({
  test: {
    projects: [
      { test: { name: "unit", include: ["test/**/*.test.ts"], exclude: ["test/{services,conformance}/**"], ...quick } },
      { test: { name: "e2e", include: ["test/**/*.e2e.ts"], ...quick, isolate: true } },
      { test: { name: "conformance", include: ["test/conformance/**/*.test.ts"], ...quick } },
      { test: { name: "services", include: ["test/services/**/*.test.ts"], ...slow } },
    ],
  },
});
