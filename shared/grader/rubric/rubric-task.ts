import { TaskError } from "../../errors.ts";
import { prepareReference } from "../read/prepare.ts";
import type { Task } from "../types.ts";
import { checkRubric } from "./scheme/check.ts";
import { itemsOf, joinedItems, maxScoreOf } from "./scheme/items.ts";

/** Checks a task's rubric and ticks, and fills in what the rubric makes optional. Any other task is given back as it is. */
export function withRubricDefaults(task: Task): Task {
  const { rubric, examples = [] } = task;
  if (rubric !== undefined) checkRubric(rubric);
  const ids = new Set(rubric && itemsOf(rubric).map(({ id }) => id));
  for (const [at, { items = [] }] of examples.entries()) {
    if (!Array.isArray(items))
      throw new TaskError(`examples.${at}.items`, "items must be an array of the rubric's ids.");
    const unknown = items.findIndex((id) => !ids.has(id));
    if (unknown < 0) continue;
    const cure = rubric ? `Its ids are ${[...ids].join(", ")}.` : "Send the rubric, or leave items out.";
    throw new TaskError(`examples.${at}.items.${unknown}`, `No item of the rubric has this id. ${cure}`);
  }
  if (!rubric) return task;
  const references = task.references?.length ? task.references : [standInFor(joinedItems(rubric))];
  return { ...task, references, maxScore: maxScoreOf(task), step: undefined };
}

/** An `exact` item may be nothing but markup, and a reference may not be blank. */
function standInFor(joined: string): string {
  return prepareReference(joined).key === "" ? "?" : joined;
}
