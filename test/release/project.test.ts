import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { EARTHMARK, importEntry, ROOT, readFixture, unzipFixture } from "./package.ts";

const { model, task, answers, expected } = readFixture("tiny-model.json");
const scratch = mkdtempSync(join(tmpdir(), "earthmark-project-"));
const project = join(scratch, "project");
unzipFixture("project.zip", project);
afterAll(() => rmSync(scratch, { recursive: true }));

test.each([
  ["checkpoint", "models"],
  ["export", "exports"],
])("the release's %s grades as it did", async (kind, home) => {
  // Apart from the project, so that neither can stand in for the other.
  cpSync(join(project, ".earthmark", home, model), join(scratch, kind), { recursive: true });
  vi.stubEnv("EARTHMARK_HOME", join(scratch, `${kind}-home`));
  const grader = await (await importEntry(".")).createGrader({ model: join(scratch, kind) });
  expect(grader.model).toMatch(/^tiny-demo-/);
  // The rules may move a grade a little. A weight or a cue that is misread moves it much more.
  const grades = await grader.gradeBatch(task, answers);
  expect(grades.map((grade) => grade.expected)).toEqual(expected.map((value) => expect.closeTo(value, 1)));
});

test("the release's project deploys the model that was exported in it, and finds the migrations", () => {
  // As `npm install` would leave it, but with the sources for the package.
  const bin = join(project, "node_modules", ".bin");
  mkdirSync(bin, { recursive: true });
  symlinkSync(ROOT, join(project, "node_modules", "earthmark"), "junction");
  const command = [process.execPath, ...EARTHMARK].map((word) => JSON.stringify(word)).join(" ");
  writeFileSync(join(bin, "earthmark"), `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });

  const out = join(scratch, "upload");
  const wrangler = join(ROOT, "node_modules", "wrangler", "bin", "wrangler.js");
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [wrangler, "deploy", "--dry-run", "--env", "quiz", "--outdir", out],
    { cwd: project, env: { ...process.env, EARTHMARK_HOME: "" }, encoding: "utf8" },
  );
  expect(status, stdout + stderr).toBe(0);
  const manifests = readdirSync(out).filter((name) => name.includes("manifest"));
  expect(manifests.map((name) => readFileSync(join(out, name), "utf8")).join()).toContain("tiny-demo-");

  const [, migrations] = /migrations_dir = "(.*)"/.exec(readFileSync(join(project, "wrangler.toml"), "utf8"));
  expect(readdirSync(join(project, migrations))).toContain("0001_questions_and_answers.sql");
});
