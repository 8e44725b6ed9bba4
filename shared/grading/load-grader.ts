import type { Files } from "../model/checksums.ts";
import { TOKENIZER_FILE } from "../model/manifest.ts";
import { Network, type Runtime } from "../model/network.ts";
import { WordPieces } from "../model/tokenizer.ts";
import { Pipeline } from "./pipeline.ts";

export interface GraderOptions {
  /** Names the export in an error. */
  place?: string;
  /** A request estimated to take longer is refused. The default suits a worker's 30 s. */
  workLimitMs?: number;
}

/** Opens an export's files on ONNX Runtime, and grades once, so that the first real answer is not the slow one. */
export async function loadGrader(runtime: Runtime, files: Files, options: GraderOptions = {}): Promise<Pipeline> {
  const network = await Network.load(runtime, files, options.place);
  const pieces = new WordPieces(files[TOKENIZER_FILE], network.manifest.maxTokens);
  const grader = new Pipeline(network, pieces, options.workLimitMs ?? 20_000);
  const examples = [{ answer: "It is not 2 degrees.", score: 0 }];
  await grader.grade({ question: "Why?", references: ["The engine warms up."], examples }, "<p>It get's warmer.</p>");
  return grader;
}
