import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { makeIgnoredFolder } from "../../node/storage/make-folder.ts";
import { UserError } from "../../shared/errors.ts";
import { endpointOf } from "../../shared/grader/judge/remote/endpoint.ts";
import { ensureExport } from "../models/ensure-export.ts";
import { bundleWorker } from "./bundle-worker.ts";
import { endWithNpm } from "./end-with-npm.ts";
import { localSecret } from "./local-secrets.ts";
import { SAMPLE_QUIZ_PAGE, seedSampleQuiz } from "./sample-quiz.ts";
import { startWorker, writeFailures } from "./start-worker.ts";
import { claimStateFolder } from "./state-folder.ts";
import { warmUpsFor } from "./warm-up.ts";

const SETTINGS = ["OPEN_GRADING", "ALLOWED_ORIGINS", "JUDGE_URL", "JUDGE_MODEL", "JUDGE_API_KEY", "JUDGE_DAILY_CALLS"];

export interface ServeOptions {
  port: number;
  model?: string;
  state?: string;
}

/** Serves on loopback until the process is stopped. */
export async function serve({ port, model, state }: ServeOptions): Promise<void> {
  endWithNpm();
  const stateFolder = await claimStateFolder(state);
  const exportFolder = await ensureExport(model);
  const databaseFolder = await makeIgnoredFolder(join(stateFolder, "d1"));
  const apiKey = await localSecret("EARTHMARK_API_KEY");
  const tokenSecret = await localSecret("EARTHMARK_TOKEN_SECRET");
  const settings = Object.entries(process.env).filter(([name]) => SETTINGS.includes(name));
  let isOwnRequest = true;
  const worker = await startWorker({
    modules: await bundleWorker({
      exportFolder,
      warmUps: await warmUpsFor(exportFolder),
      extraAssets: { "quiz.html": await readFile(SAMPLE_QUIZ_PAGE) },
    }),
    variables: {
      EARTHMARK_API_KEY: apiKey.value,
      EARTHMARK_TOKEN_SECRET: tokenSecret.value,
      OPEN_GRADING: "true",
      ...Object.fromEntries(settings),
    },
    port,
    databaseFolder,
    log(text) {
      if (isOwnRequest) writeFailures(text);
      else process.stderr.write(text);
      // The last of ours. Its line may come after its reply.
      isOwnRequest &&= !text.includes('"route":"/v1/health"');
    },
  });
  try {
    await seedSampleQuiz(worker.url, apiKey.value, databaseFolder);
    const health = (await (await fetch(`${worker.url}/v1/health`)).json()) as { model: string };
    console.log(`Earthmark is ready at ${worker.url} with the model ${health.model}. Ctrl-C stops it.
  Marking page  ${worker.url}/
  Sample quiz   ${worker.url}/quiz.html
  API key       ${apiKey.path ? apiKey.value : "as in EARTHMARK_API_KEY"}
  Token secret  ${tokenSecret.path ? `in ${tokenSecret.path}` : "as in EARTHMARK_TOKEN_SECRET"}
  Database      in ${stateFolder}${remoteJudgeLine()}`);
    await worker.ended;
    throw new UserError("workerd has stopped. Start the server again; every acknowledged answer is kept.");
  } finally {
    await worker.stop();
  }
}

function remoteJudgeLine(): string {
  if (!process.env.JUDGE_URL && !process.env.JUDGE_MODEL) return "";
  try {
    const { model, host } = endpointOf(process.env);
    return `\n  Remote judge  ${model} at ${host}, for what asks for it`;
  } catch (error) {
    return `\n  Remote judge  none: ${(error as Error).message}`;
  }
}
