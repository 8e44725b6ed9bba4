import { lstatSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { workFolder } from "../../../node/paths.ts";
import { findModel } from "../../../node/storage/model-folders.ts";
import { writeWholeFolder } from "../../../node/storage/whole-files.ts";
import { readCheckpoint, writeCheckpoint } from "../../../trainer/model/checkpoint.ts";

const scratch = mkdtempSync(join(tmpdir(), "earthmark-folders-"));
afterAll(() => rmSync(scratch, { recursive: true }));

test("a folder that is named with a closing slash is written, and replaced", async () => {
  const folder = `${join(scratch, "worker")}/`;
  await writeWholeFolder(folder, { old: "1" });
  await writeWholeFolder(folder, { new: "2" });
  expect(readdirSync(folder)).toEqual(["new"]);
});

test.each(["new/", "empty/.", "link"])(
  "a checkpoint is saved in %s, and the folder stays what it was",
  async (name) => {
    const parent = mkdtempSync(join(scratch, "out-"));
    mkdirSync(join(parent, "empty"));
    symlinkSync(join(parent, "empty"), join(parent, "link"));
    const checkpoint = await readCheckpoint(findModel("fast"));
    await writeCheckpoint(`${parent}/${name}`, checkpoint);
    expect((await readCheckpoint(join(parent, name))).model).toBe(checkpoint.model);
    expect(lstatSync(join(parent, "link")).isSymbolicLink()).toBe(true);
  },
);

test("an empty EARTHMARK_HOME counts as unset", () => {
  vi.stubEnv("EARTHMARK_HOME", "");
  expect(workFolder("models")).toBe(resolve(".earthmark", "models"));
});
