import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { SAMPLE_COURSE } from "../../node/paths.ts";
import { readTableQuestions } from "../../node/read-table.ts";
import { MANIFEST_FILE } from "../../shared/runtime/checksums.ts";
import type { ExportManifest } from "../../shared/runtime/manifest.ts";

/** By the manifest's estimate, which gives `fast` 600 grades and a slower model fewer. */
const WORK_MS = 600;
const TOKENS_PER_ANSWER = 25;

export interface WarmUp {
  question: string;
  references: string[];
  answer: string;
}

/**
 * V8 optimises the runtime's code only after some hundred grades, which until then take twice as long. A deployed
 * worker must start within a second, but a local one can get that over with before it listens.
 */
export async function warmUpsFor(exportFolder: string): Promise<WarmUp[]> {
  const { work }: ExportManifest = JSON.parse(await readFile(join(exportFolder, MANIFEST_FILE), "utf8"));
  const sample = (await readTableQuestions(SAMPLE_COURSE)).flatMap(({ question, references, answers }) =>
    answers.map(({ answer }) => ({ question, references, answer })),
  );
  const msPerGrade = TOKENS_PER_ANSWER * Math.max(work.msPerToken, TOKENS_PER_ANSWER * work.msPerTokenPair);
  return Array.from({ length: WORK_MS / msPerGrade }, (_, at) => sample[at % sample.length]);
}
