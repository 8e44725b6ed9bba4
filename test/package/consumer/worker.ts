import { createApp, createRegradeConsumer } from "earthmark/app";
import { loadGraderInWorkerd } from "earthmark/worker";
import { Hono } from "hono";

declare const model: Record<string, ArrayBuffer>;

const grader = await loadGraderInWorkerd(model);
const app = new Hono().route("/grading", createApp({ grader }));
export default { fetch: app.fetch, queue: createRegradeConsumer(grader) };
