// `npm run load`: a crowd with a crash in the middle, then a large question beside a small one. Loopback only.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { EarthmarkClient } from "../../edge/client/index.ts";
import { spawnServer } from "../cli/serving/spawn-server.ts";
import { crowdWithCrash } from "./crowd.ts";
import { largeBesideSmall } from "./growth.ts";

const TIME_LIMIT_MS = 15 * 60_000;
const apiKey = crypto.randomUUID();
const state = mkdtempSync(join(tmpdir(), "earthmark-load-"));

async function start(port) {
  const started = await spawnServer(["--port", port, "--state", state], { EARTHMARK_API_KEY: apiKey });
  if (!started.url) throw new Error(started.stderr);
  return started;
}

let server = await start("0");
const { url } = server;
process.on("exit", () => {
  server.kill();
  rmSync(state, { recursive: true, force: true, maxRetries: 3 });
});
process.on("SIGINT", () => process.exit(130));
setTimeout(() => {
  console.error("The time limit has passed.");
  process.exit(1);
}, TIME_LIMIT_MS);

const teacher = new EarthmarkClient({ url, apiKey });
console.log(
  `${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}, ${(await teacher.health()).model}`,
);
const checks = [
  ...(await crowdWithCrash(url, teacher, async () => {
    await server.kill();
    server = await start(new URL(url).port);
  })),
  ...(await largeBesideSmall(teacher)),
];
for (const [holds, text] of checks) console.log(`${holds ? "ok    " : "FAILED"} ${text}`);
process.exit(checks.every(([holds]) => holds) ? 0 : 1);
