import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { afterAll, beforeAll } from "vitest";
import { EARTHMARK, importEntry, unzipFixture } from "./package.ts";

const { EarthmarkClient, signStudentToken } = await importEntry("./client");
const [API_KEY, SECRET] = ["the-teachers-key", "the-quiz-servers-secret"];

export const tokenFor = (student) => signStudentToken({ secret: SECRET, student, quiz: "week-1" });

/** Today's `earthmark serve` on the database that the release left, for the tests of one file. */
export function useReleasedClass() {
  const home = mkdtempSync(join(tmpdir(), "earthmark-class-"));
  let server: ChildProcess;
  let ended: Promise<unknown>;
  const service = {
    url: "",
    teacher: undefined,
    student: async (name) => new EarthmarkClient({ url: service.url, token: await tokenFor(name) }),
    get: async (path, key = API_KEY) =>
      (await fetch(service.url + path, { headers: { authorization: `Bearer ${key}` } })).json(),
    answersTo: async (id) =>
      (await service.get(`/v1/questions/${encodeURIComponent(id)}/answers?order=received`)).items,
  };
  beforeAll(async () => {
    unzipFixture("state.zip", join(home, "state"));
    server = spawn(process.execPath, [...EARTHMARK, "serve", "--port", "0"], {
      env: { ...process.env, EARTHMARK_HOME: home, EARTHMARK_API_KEY: API_KEY, EARTHMARK_TOKEN_SECRET: SECRET },
      stdio: ["ignore", "pipe", "inherit"],
    });
    ended = once(server, "close");
    for await (const line of createInterface(server.stdout)) {
      service.url = /ready at (\S+)/.exec(line)?.[1];
      if (service.url) break;
    }
    if (!service.url) throw new Error("The server did not start on the release's database.");
    service.teacher = new EarthmarkClient({ url: service.url, apiKey: API_KEY });
  });
  afterAll(async () => {
    server?.kill();
    await ended;
    rmSync(home, { recursive: true, force: true });
  });
  return service;
}
