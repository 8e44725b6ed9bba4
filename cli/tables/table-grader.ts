import { openVerdictFile } from "../../node/verdict-file.ts";
import type { JudgeOptions } from "../../shared/grader/judge/judge.ts";
import type { Grader, JudgeName, Strictness } from "../../shared/grader/types.ts";
import { type OpenGrader, openGrader } from "../models/open-grader.ts";
import { openRemoteJudge } from "./remote-judge.ts";

export interface GradingOptions {
  model?: string;
  strictness?: Strictness;
  reviewBelow?: number;
  judge?: JudgeName;
  verdicts?: string;
}

export type TableGrader = Grader & Pick<OpenGrader, "wasTrainedOn">;

/** Does a command's work with a grader whose judges are those of the options, and whose `model` names them. */
export async function withTableGrader(
  { model, judge = "off", verdicts }: GradingOptions,
  work: (grader: TableGrader) => Promise<void>,
): Promise<void> {
  const remote = judge === "remote" ? openRemoteJudge() : undefined;
  const store = verdicts === undefined ? undefined : await openVerdictFile(verdicts);
  const judges: JudgeOptions = { remote: remote?.judge, store };
  const { grader, wasTrainedOn } = await openGrader(model, { onEveryCore: true });
  const judged: TableGrader = {
    wasTrainedOn,
    model: (judge !== "off" && grader.judgedModel) || grader.model,
    grade: (task, answer) => grader.grade({ ...task, judge }, answer, judges),
    gradeBatch: (task, answers) => grader.gradeBatch({ ...task, judge }, answers, judges),
    encodeExample: (task, answer) => grader.encodeExample(task, answer),
  };
  await work(judged).finally(() => grader.release());
  await remote?.report();
}
