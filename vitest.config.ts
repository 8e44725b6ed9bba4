import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { HANG_MS } from "./test/patience.ts";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: "test/setup.ts",
    tags: [{ name: "slow", description: "Seldom fails, so `npm test` leaves it to .ci/slow." }],
    // On two cores the default is one worker, which leaves a core idle.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 2 * HANG_MS,
    hookTimeout: 2 * HANG_MS,
    expect: { poll: { timeout: HANG_MS } },
    env: { CLOUDFLARE_CF_FETCH_ENABLED: "false", WRANGLER_SEND_METRICS: "false" },
  },
});
