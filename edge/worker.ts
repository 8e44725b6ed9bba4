import { assets, model, warmUps } from "earthmark:files";
import { createApp } from "./app.ts";
import type { Bindings, RegradeMessage } from "./bindings.ts";
import { loadGraderInWorkerd } from "./load-in-workerd.ts";
import { createRegradeConsumer } from "./marking/regrade.ts";

// At module level, not on the first request: a promise shared between requests dies with the one that made it.
const grader = await loadGraderInWorkerd(model);
// The runtime has its own copy of the weights, and these would count against the 128 MB for ever.
for (const file of Object.values(model)) file.transfer(0);
for (const { answer, ...task } of warmUps) await grader.grade(task, answer);

export default {
  fetch: createApp({ grader, assets }).fetch,
  queue: createRegradeConsumer(grader),
} satisfies ExportedHandler<Bindings, RegradeMessage>;
