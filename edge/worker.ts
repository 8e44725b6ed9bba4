import { assets, judge, model, warmUps } from "earthmark:files";
import { createApp } from "./app.ts";
import type { Bindings, RegradeMessage } from "./bindings.ts";
import { loadGraderInWorkerd } from "./load-in-workerd.ts";
import { createRegradeConsumer } from "./services/regrade.ts";

// At module level, not on the first request: a promise shared between requests dies with the one that made it.
const grader = await loadGraderInWorkerd(model, "manifest.json" in judge ? judge : undefined);
// The runtime has its own copy of the weights, and these would count against the 128 MB for ever.
for (const file of Object.values(model)) file.transfer(0);
for (const { answer, ...task } of warmUps) await grader.grade(task, answer);

const app = createApp({ grader, assets });
const LONG_REQUEST_MS = 1000;

export default {
  async fetch(request, env, context) {
    const start = performance.now();
    const response = await app.fetch(request, env, context);
    // Local workerd dates a connection's 5 s of idleness from its last wait, so after a long computation it would hang up
    // on the caller's next request. A pause sets its clock right. Deployed, this clock stands still while we compute.
    if (performance.now() - start > LONG_REQUEST_MS) await scheduler.wait(1);
    return response;
  },
  queue: createRegradeConsumer(grader),
} satisfies ExportedHandler<Bindings, RegradeMessage>;
