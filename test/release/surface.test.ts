import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { expect, onTestFinished, test, vi } from "vitest";
import { apiBreaks, commandSchema, schemaBreaks } from "./breaks.ts";
import { CLI, fixturePath, importEntry, PACKAGE, ROOT, readFixture } from "./package.ts";

test("a program written against the release's exports still type-checks", () => {
  const folder = mkdtempSync(join(tmpdir(), "earthmark-types-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  // Beside package.json, the program finds "earthmark" through its `exports`.
  copyFileSync(join(ROOT, "package.json"), join(folder, "package.json"));
  copyFileSync(fixturePath("program.ts"), join(folder, "program.ts"));
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  const tsc = (...words) => {
    const compiler = join(ROOT, "node_modules", "typescript", "bin", "tsc");
    const { status, stdout } = spawnSync(process.execPath, [compiler, ...words], { cwd: folder, encoding: "utf8" });
    expect(status, stdout).toBe(0);
  };
  tsc("-p", join(ROOT, "tsconfig.package.json"), "--emitDeclarationOnly", "--outDir", join(folder, "dist"));
  const strictly = ["--strict", "--exactOptionalPropertyTypes", "--noImplicitOverride", "--skipLibCheck"];
  tsc(...strictly, "--noEmit", "--target", "es2022", "--module", "nodenext", "--types", "", "program.ts");
});

test.each([
  [".", ["createGrader", "TaskError"]],
  ["./app", ["createApp", "createRegradeConsumer"]],
  ["./client", ["EarthmarkClient", "EarthmarkError", "signStudentToken"]],
])("%s exports %j", async (entry, names) => {
  const exported = await importEntry(entry);
  expect(names.filter((name) => typeof exported[name] !== "function")).toEqual([]);
});

test("every command, argument, flag and npm script is still taken", async () => {
  const parse = vi.spyOn(Command.prototype, "parseAsync").mockResolvedValue(undefined);
  await import(CLI);
  expect(schemaBreaks(readFixture("commands.json"), commandSchema(parse.mock.contexts[0]), "sent")).toEqual([]);
  const scripts = ["start", "train", "export", "grade", "evaluate", "reproduce", "bench", "earthmark", "test"];
  expect(Object.keys(PACKAGE.scripts)).toEqual(expect.arrayContaining(scripts));
});

/** The app round a program's own `Grader`, which has only the members that the release asked for. */
async function appWithOwnGrader() {
  const inner = await (await importEntry(".")).createGrader({ model: "fast" });
  const grader = {
    model: inner.model,
    grade: (task, answer) => inner.grade(task, answer),
    gradeBatch: (task, answers) => inner.gradeBatch(task, answers),
    encodeExample: (task, answer) => inner.encodeExample(task, answer),
  };
  return (await importEntry("./app")).createApp({ grader });
}

test("every route and field of the API still holds, and the app takes a program's own grader", async () => {
  const app = await appWithOwnGrader();
  expect(apiBreaks(readFixture("openapi.json"), await (await app.request("/openapi.json")).json())).toEqual([]);

  const body = JSON.stringify({ references: ["It melts."], answer: "It melts." });
  const request = { method: "POST", headers: { "content-type": "application/json" }, body };
  const reply = await app.request("/v1/grade", request, { OPEN_GRADING: "true" });
  expect(await reply.json()).toMatchObject({ score: 5, maxScore: 5 });
});

test("the released migration is as it was", () => {
  const sql = readFileSync(join(ROOT, "edge", "migrations", "0001_questions_and_answers.sql"));
  expect(createHash("sha256").update(sql).digest("hex").slice(0, 16)).toBe("0602461d5b4a1550");
});
