import { questionFingerprint } from "../../node/question-fingerprint.ts";
import { runtime } from "../../node/runtime.ts";
import { loadGrader } from "../../shared/grader/load-grader.ts";
import type { Grader } from "../../shared/grader/types.ts";
import type { TableQuestion } from "../../shared/tables/table-question.ts";
import { ensureExport, readExport } from "./ensure-export.ts";

export interface OpenGrader {
  grader: Grader;
  wasTrainedOn(question: TableQuestion): boolean;
}

/** A model's grader in Node, where no request is too long. Without a name, the one last exported, else the shipped one. */
export async function openGrader(nameOrFolder?: string): Promise<OpenGrader> {
  const place = await ensureExport(nameOrFolder);
  const grader = await loadGrader(runtime, await readExport(place), { place, workLimitMs: Infinity });
  const trainedOn = new Set(grader.manifest.trainedOn);
  return { grader, wasTrainedOn: (question) => trainedOn.has(questionFingerprint(question)) };
}
