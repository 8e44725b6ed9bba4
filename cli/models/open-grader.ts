import { openLocalJudge } from "../../node/local-judge.ts";
import { questionFingerprint } from "../../node/question-fingerprint.ts";
import { runtime } from "../../node/runtime.ts";
import { loadGrader } from "../../shared/grader/load-grader.ts";
import type { Pipeline } from "../../shared/grader/pipeline.ts";
import type { TableQuestion } from "../../shared/tables/table-question.ts";
import { ensureExport, readExport } from "./ensure-export.ts";

export interface OpenGrader {
  grader: Pipeline;
  wasTrainedOn(question: TableQuestion): boolean;
}

/** A model's grader in Node, where no request is too long. Without a name, the one last exported, else the shipped one. */
export async function openGrader(nameOrFolder?: string, { onEveryCore = false } = {}): Promise<OpenGrader> {
  const place = await ensureExport(nameOrFolder);
  const judge = await openLocalJudge({ onEveryCore });
  const grader = await loadGrader(runtime, await readExport(place), { place, judge, workLimitMs: Infinity });
  const trainedOn = new Set([...grader.manifest.trainedOn, ...judge.manifest.trainedOn]);
  return { grader, wasTrainedOn: (question) => trainedOn.has(questionFingerprint(question)) };
}
