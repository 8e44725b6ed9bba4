import { afterAll, beforeAll } from "vitest";
import { ensureExport } from "../../cli/models/ensure-export.ts";
import { bundleWorker } from "../../cli/serving/bundle-worker.ts";
import { type RunningWorker, startWorker } from "../../cli/serving/start-worker.ts";
import { EarthmarkClient, signStudentToken } from "../../edge/client/index.ts";
import { HANG_MS } from "../patience.ts";

export const API_KEY = "the-teachers-key";
export const TOKEN_SECRET = "the-quiz-servers-secret";

export const REFERENCE = "The moon's gravity pulls on the oceans and makes the water bulge.";
export const TIDES = { question: "What causes the tides?", references: [REFERENCE] };
export const GOOD = "Gravity from the moon pulls the ocean water into a bulge.";
export const WRONG = "Strong winds blow the waves up the beach twice a day.";
export const LIKE_WRONG = "Strong winds blow the waves up the beach two times a day.";

export const tokenFor = (student, scope) => signStudentToken({ secret: TOKEN_SECRET, student, ...scope });

export { all } from "./gather.ts";

/** The shipped model in workerd, with D1 and a queue, for the tests of one file. The local judge only if asked for. */
export function useService({ entry, judge = false, variables = () => ({}) } = {}) {
  let worker: RunningWorker;
  let count = 0;
  const service = {
    url: "",
    log: "",
    teacher: undefined,

    student: (token) => new EarthmarkClient({ url: service.url, token, retries: 0, timeoutMs: HANG_MS }),

    /** A client with a new key, which it has as `key`. */
    async member(course, role = "teacher", name = `The ${role}`) {
      const { id, key } = await service.teacher.createKey({ course, role, name });
      const client = new EarthmarkClient({ url: service.url, apiKey: key, retries: 0, timeoutMs: HANG_MS });
      return Object.assign(client, { key, keyId: id, course });
    },

    /** A request as it is, with the API key unless another `bearer` (or null) is given. */
    async send(method, path, { body, raw = JSON.stringify(body), bearer = API_KEY, headers } = {}) {
      const response = await fetch(service.url + path, {
        method,
        body: raw,
        duplex: "half",
        headers: {
          ...(raw !== undefined && { "content-type": "application/json" }),
          ...(bearer !== null && { authorization: `Bearer ${bearer}` }),
          ...headers,
        },
      });
      const text = await response.text();
      const json = text && /json/.test(response.headers.get("content-type")) ? JSON.parse(text) : undefined;
      return { status: response.status, headers: response.headers, text, json };
    },

    async addQuestion(fields) {
      const id = `question-${++count}`;
      await service.teacher.putQuestion(id, { ...TIDES, ...fields });
      return id;
    },

    addAnswers: (id, answers) =>
      service.teacher.importAnswers(
        id,
        answers.map((row) => ({ rowId: `row-${++count}`, ...(typeof row === "string" ? { answer: row } : row) })),
      ),

    async regrade(id, teacher = service.teacher) {
      let progress = await teacher.startRegrade(id);
      while (progress.status === "running") {
        await new Promise((resolve) => setTimeout(resolve, 50));
        progress = await teacher.getRegrade(id);
      }
      return progress;
    },
  };

  beforeAll(async () => {
    worker = await startWorker({
      modules: await bundleWorker({ exportFolder: await ensureExport("fast"), entry, judge }),
      variables: { EARTHMARK_API_KEY: API_KEY, EARTHMARK_TOKEN_SECRET: TOKEN_SECRET, ...variables() },
      log: (text) => {
        service.log += text;
      },
    });
    service.url = worker.url;
    service.teacher = new EarthmarkClient({ url: worker.url, apiKey: API_KEY, retries: 0, timeoutMs: HANG_MS });
  });
  afterAll(() => worker?.stop());
  return service;
}
