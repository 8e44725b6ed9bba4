import { assets, judge, model, warmUps } from "earthmark:files";
import { GradeRequest } from "../shared/api/grading.ts";
import { createApp } from "./app.ts";
import type { Bindings, RegradeMessage } from "./bindings.ts";
import { loadGraderInWorkerd } from "./load-in-workerd.ts";
import { createRegradeConsumer } from "./services/regrade.ts";

const grader = await loadGraderInWorkerd(model, "manifest.json" in judge ? judge : undefined);
for (const { answer, ...task } of warmUps) await grader.grade(task, answer);

const app = createApp({ grader, assets });
// Hono builds its router on the first request, which must not be ended halfway through that.
app.router.match("GET", "/");
// Zod, too, readies a schema when it is first used.
await GradeRequest.parseAsync({ question: "", references: [""], answer: "" });

export default {
  fetch: app.fetch,
  queue: createRegradeConsumer(grader),
} satisfies ExportedHandler<Bindings, RegradeMessage>;
