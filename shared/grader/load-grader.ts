import type { Files } from "../runtime/checksums.ts";
import { type ExportManifest, TOKENIZER_FILE } from "../runtime/manifest.ts";
import { Network, type Runtime } from "../runtime/network.ts";
import { WordPieces } from "../runtime/tokenizer.ts";
import type { LocalJudgeSource } from "./judge/local-judge.ts";
import { Pipeline } from "./pipeline.ts";

export interface GraderOptions {
  /** Names the export in an error. */
  place?: string;
  /** A request estimated to take longer is refused. The default suits a worker's 30 s. */
  workLimitMs?: number;
  /** Without it, a task that asks for a judge gets the first pass's grades, flagged. */
  judge?: LocalJudgeSource;
}

/** A slower encoder, such as a BERT, would spend too much of the second in which a worker must start. */
export function isQuick({ work }: ExportManifest): boolean {
  return work.msPerToken <= 0.1;
}

/** V8 compiles a function, and a pattern, as it first runs. These take most of the paths that an ordinary answer does. */
const WARM_UP = {
  task: {
    question: "Why does the engine of a car get hot?",
    references: ["Burning fuel releases heat, and friction between the moving parts adds to it."],
  },
  examples: [{ answer: "It is not 2 degrees.", score: 0 }],
  answers: [
    "<p>It get's warmer.</p>",
    "The fuel burns in the cylinders, which gives off more heat than the radiater can take away (and parts rub too).",
  ],
};

/** Opens an export's files on ONNX Runtime. A quick model warms up, so that the first real answer is not the slow one. */
export async function loadGrader(runtime: Runtime, files: Files, options: GraderOptions = {}): Promise<Pipeline> {
  const network = await Network.load(runtime, files, options.place);
  const pieces = new WordPieces(files[TOKENIZER_FILE], network.manifest.maxTokens);
  const grader = new Pipeline(network, pieces, options.workLimitMs ?? 20_000, options.judge);
  if (!isQuick(network.manifest)) return grader;
  const { task, examples, answers } = WARM_UP;
  await grader.grade({ ...task, examples }, answers[0]);
  await grader.grade(task, answers[1]);
  return grader;
}
