import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { makeFolder } from "../../../node/storage/make-folder.ts";

let project = "";
const listed = () => readdirSync(project, { recursive: true }).sort();

beforeEach(() => {
  project = mkdtempSync(join(tmpdir(), "earthmark-"));
  vi.stubEnv("EARTHMARK_HOME", join(project, "work"));
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(project, { recursive: true });
});

test("a new work folder is hidden from git", async () => {
  await makeFolder(join(project, "work", "models"));
  expect(listed()).toEqual(["work", "work/.gitignore", "work/models"]);
});

test("a work folder that was there already, and any other folder, is not", async () => {
  await makeFolder(join(project, "workshop"));
  mkdirSync(join(project, "work"));
  await makeFolder(join(project, "work", "models"));
  expect(listed()).toEqual(["work", "work/models", "workshop"]);
});
