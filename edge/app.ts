import { OpenAPIHono } from "@hono/zod-openapi";
import type { Hono } from "hono";
import type { Grader } from "../shared/grader/types.ts";
import type { AppEnv } from "./bindings.ts";
import { limitBody, requireUtf8 } from "./http/body.ts";
import { allowListedOrigins } from "./http/cors.ts";
import { replyToError } from "./http/error-replies.ts";
import { invalidFields, ProblemError } from "./http/problems.ts";
import { logRequest } from "./http/request-log.ts";
import { logFailure } from "./log.ts";
import { summonScoring } from "./lti/scores.ts";
import { addAnswerRoutes } from "./routes/answers.ts";
import { addAssetRoutes } from "./routes/assets.ts";
import { addExportRoute } from "./routes/export.ts";
import { addGradebookRoutes } from "./routes/gradebook.ts";
import { addGradingRoutes } from "./routes/grading.ts";
import { addHealthRoute } from "./routes/health.ts";
import { addJudgesRoute } from "./routes/judges.ts";
import { addKeyRoutes } from "./routes/keys.ts";
import { addLinkRoutes } from "./routes/links.ts";
import { addLtiRoutes } from "./routes/lti.ts";
import { addMarkRoutes } from "./routes/marks.ts";
import { addOpenApiRoute } from "./routes/openapi.ts";
import { addPlatformRoutes } from "./routes/platforms.ts";
import { addQuestionRoutes } from "./routes/questions.ts";
import { addQuizRoutes } from "./routes/quizzes.ts";
import { addRegradeRoutes } from "./routes/regrade.ts";
import { addStudentRoutes } from "./routes/student.ts";
import { StoredGrader } from "./services/stored-grader.ts";

const MAY_MOVE_TOTALS = ["questions", "answers", "marks", "quizzes", "launches"].map((kind) => `/v1/${kind}/*`);

export interface AppOptions {
  grader: Grader;
  /** The marking page and the quiz element, by path. Without them the app is the API alone. */
  assets?: Record<string, ArrayBuffer>;
}

/**
 * The whole service as a Hono app, to export from a worker or to mount in another app with `route`.
 * @example export default new Hono().route("/grading", createApp({ grader }));
 */
export function createApp({ grader, assets = {} }: AppOptions): Hono<AppEnv> {
  const app = new OpenAPIHono<AppEnv>({
    defaultHook: (result) => {
      if (!result.success) throw invalidFields(result.error);
    },
  });
  app.onError(replyToError);
  app.notFound((c) => {
    const detail = `There is no route ${c.req.method} ${c.req.path}. /openapi.json lists the routes.`;
    return replyToError(new ProblemError(404, detail), c);
  });
  app.use(logRequest);
  app.use("/v1/*", (c, next) => {
    // Outside a worker there may be no environment. The routes then say which setting they miss.
    c.env ??= {};
    return next();
  });
  app.use("/v1/*", allowListedOrigins, limitBody, requireUtf8);
  app.use("/lti/*", limitBody);
  app.on(["POST", "PUT", "PATCH", "DELETE"], MAY_MOVE_TOTALS, async (c, next) => {
    await next();
    // The write is stored, so its caller must not hear of a failure here. The next write or look tries again.
    if (!c.error) await summonScoring(c.env).catch((error) => logFailure("Sending scores", error, c.var.requestId));
  });

  const storedGrader = new StoredGrader(grader);
  addHealthRoute(app, grader);
  addGradingRoutes(app, grader);
  addJudgesRoute(app, grader);
  addQuestionRoutes(app, grader);
  addQuizRoutes(app, grader);
  addAnswerRoutes(app, storedGrader);
  addMarkRoutes(app, storedGrader);
  addRegradeRoutes(app);
  addGradebookRoutes(app);
  addExportRoute(app);
  addStudentRoutes(app, storedGrader);
  addKeyRoutes(app);
  addLinkRoutes(app);
  addPlatformRoutes(app);
  addLtiRoutes(app);
  addOpenApiRoute(app);
  addAssetRoutes(app, assets);
  return app;
}
