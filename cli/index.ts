import type { Judge, JudgeOptions } from "../shared/grader/judge/judge.ts";
import { endpointOf } from "../shared/grader/judge/remote/endpoint.ts";
import { MemoryLedger } from "../shared/grader/judge/remote/ledger.ts";
import { RemoteJudge } from "../shared/grader/judge/remote/remote-judge.ts";
import type { Grader, Task } from "../shared/grader/types.ts";
import { openGrader } from "./models/open-grader.ts";

export { TaskError } from "../shared/errors.ts";
export type {
  Alignment,
  Example,
  Flag,
  Grade,
  Grader,
  ItemResult,
  KeyPoint,
  Rubric,
  RubricGroup,
  RubricItem,
  Task,
} from "../shared/grader/types.ts";

export interface GraderOptions {
  /** A model's name or folder, as `--model` takes it. By default the one last exported, else the shipped one. */
  model?: string;
  /** For tasks with `judge: "remote"`. By default, `JUDGE_URL` and the other settings of the environment. */
  remoteJudge?: { url: string; model: string; apiKey?: string; dailyCalls?: number };
}

/**
 * A grader that runs in this Node process, and gives the worker's grades. Make one, and keep it.
 * @example
 * const grader = await createGrader();
 * const { score, needsReview } = await grader.grade({ references: ["The moon pulls the sea."] }, "Lunar gravity.");
 */
export async function createGrader({ model, remoteJudge }: GraderOptions = {}): Promise<Grader> {
  const { grader } = await openGrader(model);
  const settings = remoteJudge && {
    JUDGE_URL: remoteJudge.url,
    JUDGE_MODEL: remoteJudge.model,
    JUDGE_API_KEY: remoteJudge.apiKey,
    JUDGE_DAILY_CALLS: remoteJudge.dailyCalls,
  };
  let remote: Judge | undefined;
  const judgesFor = (task: Task, given?: JudgeOptions): JudgeOptions | undefined => {
    if (task?.judge !== "remote" || given?.remote) return given;
    remote ??= new RemoteJudge(endpointOf(settings ?? process.env), new MemoryLedger());
    return { ...given, remote };
  };
  return {
    model: grader.model,
    judgedModel: grader.judgedModel,
    grade: async (task, answer, judges) => grader.grade(task, answer, judgesFor(task, judges)),
    gradeBatch: async (task, answers, judges) => grader.gradeBatch(task, answers, judgesFor(task, judges)),
    encodeExample: (task, answer) => grader.encodeExample(task, answer),
  };
}
