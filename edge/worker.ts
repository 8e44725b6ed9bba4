import { assets, model } from "earthmark:files";
import { createApp } from "./app.ts";
import type { Bindings, RegradeMessage } from "./bindings.ts";
import { loadGraderInWorkerd } from "./load-in-workerd.ts";
import { createRegradeConsumer } from "./marking/regrade.ts";

// At module level, not on the first request: a promise shared between requests dies with the one that made it.
const grader = await loadGraderInWorkerd(model);

export default {
  fetch: createApp({ grader, assets }).fetch,
  queue: createRegradeConsumer(grader),
} satisfies ExportedHandler<Bindings, RegradeMessage>;
