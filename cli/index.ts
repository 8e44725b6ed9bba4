import type { Grader } from "../shared/grader/types.ts";
import { openGrader } from "./models/open-grader.ts";

export { TaskError } from "../shared/errors.ts";
export type { Alignment, Example, Flag, Grade, Grader, KeyPoint, Task } from "../shared/grader/types.ts";

export interface GraderOptions {
  /** A model's name or folder, as `--model` takes it. By default the one last exported, else the shipped one. */
  model?: string;
}

/**
 * A grader that runs in this Node process, and gives the worker's grades. Make one, and keep it.
 * @example
 * const grader = await createGrader();
 * const { score, needsReview } = await grader.grade({ references: ["The moon pulls the sea."] }, "Lunar gravity.");
 */
export async function createGrader({ model }: GraderOptions = {}): Promise<Grader> {
  return (await openGrader(model)).grader;
}
