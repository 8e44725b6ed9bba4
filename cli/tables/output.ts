import { stat } from "node:fs/promises";
import { dirname, extname } from "node:path";
import { startProgress } from "../../node/progress.ts";
import { checkWritable } from "../../node/storage/check-writable.ts";
import { UserError } from "../../shared/errors.ts";
import type { GradingOptions } from "./table-grader.ts";

/** Below this, the work is over before a bar could be read. */
const ANSWERS_WORTH_A_BAR = { firstPass: 500, judged: 20 };

/** Checked before any grading. Files are compared by identity, so that no link or other spelling hides an input. */
export async function checkOutputPath(
  path: string,
  extensions: readonly string[],
  inputs: readonly (string | undefined)[],
): Promise<void> {
  const target = await stat(path, { bigint: true }).catch(() => undefined);
  if (target?.isDirectory()) throw new UserError(`${path} is a folder. Name a file inside it.`);
  for (const input of inputs) {
    const source = input === undefined ? undefined : await stat(input, { bigint: true }).catch(() => undefined);
    if (source && source.dev === target?.dev && source.ino === target.ino)
      throw new UserError(`${path} is an input, and is never overwritten. Choose another name for the result.`);
  }
  if (!extensions.includes(extname(path).toLowerCase()))
    throw new UserError(`${path} has the wrong extension. End its name in ${extensions.join(" or ")}.`);
  await checkWritable(dirname(path));
}

/** A reader such as `head` may close the pipe early, which is no fault. */
export function print(text: string): void {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  process.stdout.write(text);
}

export async function withProgress<Result>(
  answers: number,
  { judge }: Pick<GradingOptions, "judge">,
  work: (onAnswer: () => void) => Promise<Result>,
): Promise<Result> {
  const progress =
    answers >= ANSWERS_WORTH_A_BAR[judge === "off" ? "firstPass" : "judged"] ? startProgress("Grading") : undefined;
  let done = 0;
  try {
    return await work(() => progress?.update(++done / answers));
  } finally {
    progress?.stop();
  }
}
