import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { WorkerOptions } from "miniflare";
import { parse } from "smol-toml";
import * as z from "zod";
import { PACKAGE_ROOT } from "../../node/paths.ts";
import { UserError } from "../../shared/errors.ts";

const Config = z.object({
  compatibility_date: z.string(),
  env: z.object({
    quiz: z.object({
      vars: z.record(z.string(), z.json()),
      queues: z.object({
        consumers: z
          .array(z.object({ max_batch_size: z.int(), max_batch_timeout: z.int(), max_retries: z.int() }))
          .nonempty(),
      }),
      ratelimits: z.array(
        z.object({ name: z.string(), simple: z.object({ limit: z.int(), period: z.literal([10, 60]) }) }),
      ),
    }),
  }),
});

type Deployed = Pick<
  WorkerOptions,
  "compatibilityDate" | "bindings" | "d1Databases" | "queueProducers" | "queueConsumers" | "ratelimits"
>;

/** The `quiz` environment of wrangler.toml as Miniflare takes it, so that what runs here is what would be deployed. */
export async function readDeployedOptions(): Promise<Deployed> {
  const { compatibility_date, env } = await readConfig(join(PACKAGE_ROOT, "wrangler.toml"), Config);
  const [{ max_batch_size, max_batch_timeout, max_retries }] = env.quiz.queues.consumers;
  return {
    compatibilityDate: compatibility_date,
    bindings: env.quiz.vars,
    // The local database's file is named after this id, so it must not follow the deployed one's.
    d1Databases: { DB: "earthmark" },
    queueProducers: { REGRADE_QUEUE: "regrade" },
    queueConsumers: {
      regrade: { maxBatchSize: max_batch_size, maxBatchTimeout: max_batch_timeout, maxRetries: max_retries },
    },
    ratelimits: Object.fromEntries(env.quiz.ratelimits.map(({ name, simple }) => [name, { simple }])),
  };
}

export async function readConfig<Schema extends z.ZodType>(path: string, schema: Schema): Promise<z.output<Schema>> {
  const text = await readFile(path, "utf8");
  try {
    return schema.parse(parse(text.replace(/^\uFEFF/, "")));
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const cause = issue ? `${issue.path.join(".")}: ${issue.message}` : String(error).split("\n")[0];
    throw new UserError(`${path} cannot be used (${cause}). Mend it, or restore it from git.`);
  }
}
