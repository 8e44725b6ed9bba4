import { TaskError } from "../errors.ts";
import type { Task } from "./types.ts";

/** For callers without types. The worker's schemas do more, but carry its limits, and would check each request twice. */
export function checkShape(task: Task): void {
  if (typeof task !== "object" || task === null) throw new TaskError("task", "The task must be an object.");
  if (task.references !== undefined || task.rubric === undefined) checkTexts("references", task.references);
  if (task.question !== undefined) checkText("question", task.question);
  if (task.keyPoints !== undefined) checkTexts("keyPoints", task.keyPoints);
  if (task.examples === undefined) return;
  if (!Array.isArray(task.examples)) throw new TaskError("examples", "examples must be an array.");
  const at = task.examples.findIndex((one) => typeof one?.answer !== "string" || typeof one.score !== "number");
  if (at >= 0) throw new TaskError(`examples.${at}`, "An example must have a string `answer` and a number `score`.");
}

export function checkTexts(field: string, texts: unknown): void {
  if (!Array.isArray(texts)) throw new TaskError(field, `${field} must be an array of strings.`);
  const at = texts.findIndex((text) => typeof text !== "string");
  if (at >= 0) checkText(`${field}.${at}`, texts[at]);
}

export function checkText(field: string, text: unknown): void {
  if (typeof text !== "string") throw new TaskError(field, `${field} must be a string.`);
}
