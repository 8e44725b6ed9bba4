import { createGrader, type Grade, type Task, TaskError } from "earthmark";
import { type Bindings, createApp } from "earthmark/app";
import { EarthmarkClient } from "earthmark/client";
import { Hono } from "hono";

function check(isTrue: boolean, fault: string): void {
  if (!isTrue) throw new Error(fault);
}

const task: Task = { references: ["Plants turn sunlight into sugar."] };
const apiKey = ["a key"].at(0);
const answer = "A plant makes sugar from sunlight.";

const grader = await createGrader();
const direct: Grade = await grader.grade(task, answer);
check(direct.score >= 4, "A right answer got a low mark.");
const refusal = await grader.grade({ references: [""] }, answer).catch((error: unknown) => error);
check(refusal instanceof TaskError && refusal.field === "references.0", "A blank reference was not refused.");

const app = new Hono().route("/grading", createApp({ grader }));
const settings: Bindings = { EARTHMARK_API_KEY: apiKey };
globalThis.fetch = async (input, init) => app.request(input, init, settings);
const mounted = new EarthmarkClient({ url: "http://127.0.0.1/grading", apiKey });
check((await mounted.grade({ ...task, answer })).expected === direct.expected, "The mounted app grades otherwise.");
check((await app.request("/grading/v1/questions")).status === 401, "With no settings, the app does not ask for a key.");

export const store = () => mounted.putQuestion("plants", task);

export function misuses(): unknown[] {
  return [
    // @ts-expect-error: a task needs references
    grader.grade({}, answer),
    // @ts-expect-error: an answer is text
    mounted.grade({ ...task, answer: 1 }),
    // @ts-expect-error: the app needs a grader
    createApp({ grader: "fast" }),
  ];
}
