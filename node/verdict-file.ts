import { appendFile, readFile } from "node:fs/promises";
import { UserError } from "../shared/errors.ts";
import type { JudgeVerdict, VerdictStore } from "../shared/grader/judge/judge.ts";

const HEADER = "earthmark-verdicts 1";

/** Verdicts in a file that only grows, one to a line. It holds hashes, probabilities and the remote judge's reasons. */
export async function openVerdictFile(path: string): Promise<VerdictStore> {
  await appendFile(path, "");
  const text = await readFile(path, "utf8");
  if (text === "") await appendFile(path, HEADER);
  else if (text.split("\n", 1)[0] !== HEADER) {
    throw new UserError(`${path} is not a file of verdicts that this Earthmark knows. Name a new file.`);
  }
  // A line that a kill cut short lacks its end, and is passed over.
  const lines = text.match(/^\["\w+",\{.*\}\] \.$/gm) ?? [];
  const verdicts = new Map<string, JudgeVerdict>(lines.map((line) => JSON.parse(line.slice(0, -2))));
  return {
    load: async (keys) =>
      new Map(keys.flatMap((key) => (verdicts.has(key) ? [[key, verdicts.get(key) as JudgeVerdict]] : []))),
    async save(entries) {
      for (const { key, verdict } of entries) verdicts.set(key, verdict);
      await appendFile(path, entries.map(({ key, verdict }) => `\n${JSON.stringify([key, verdict])} .`).join(""));
    },
  };
}
