import { cpSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { ensureExport, readExport } from "../../../cli/models/ensure-export.ts";
import { runtime } from "../../../node/runtime.ts";
import { findModel } from "../../../node/storage/model-folders.ts";
import { UserError } from "../../../shared/errors.ts";
import { loadGrader } from "../../../shared/grader/load-grader.ts";
import { readCheckpoint, writeCheckpoint } from "../../../trainer/model/checkpoint.ts";

const scratch = mkdtempSync(join(tmpdir(), "earthmark-damage-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function copyOf(folder) {
  const copy = mkdtempSync(join(scratch, "model-"));
  cpSync(folder, copy, { recursive: true });
  return copy;
}

function editManifest(folder, edit) {
  const path = join(folder, "manifest.json");
  writeFileSync(path, JSON.stringify(edit(JSON.parse(readFileSync(path, "utf8")))));
}

const DAMAGES = {
  "with a bit flipped": (path) => {
    const bytes = readFileSync(path);
    bytes[bytes.length - 2] ^= 1;
    writeFileSync(path, bytes);
  },
  "cut short": (path) => truncateSync(path, 100),
  missing: (path) => rmSync(path),
};

async function expectRefusal(opening, pattern) {
  const error = await opening.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toMatch(pattern);
}

describe.each([
  ["a checkpoint", findModel("fast"), readCheckpoint, ["weights.safetensors", "words.safetensors"]],
  [
    "an export",
    await ensureExport("fast"),
    async (folder) => loadGrader(runtime, await readExport(folder)),
    ["encoder.onnx", "encoder.data", "comparer.onnx"],
  ],
])("%s", (_, original, open, files) => {
  const cases = [...files, "tokenizer.json", "manifest.json"].flatMap((file) =>
    Object.keys(DAMAGES).map((how) => [file, how]),
  );
  test.each(cases)("refuses %s %s, by name", async (file, how) => {
    const folder = copyOf(original);
    DAMAGES[how](join(folder, file));
    await expectRefusal(open(folder), new RegExp(`^${file}`));
  });

  test("refuses a format version from the future", async () => {
    const folder = copyOf(original);
    editManifest(folder, (manifest) => ({ ...manifest, version: 2 }));
    await expectRefusal(open(folder), /format version 2.*Upgrade/);
  });
});

test("a checkpoint whose calibration was edited is refused, since its name would then lie", async () => {
  const folder = copyOf(findModel("fast"));
  editManifest(folder, (manifest) => ({ ...manifest, calibration: { ...manifest.calibration, slope: 1 } }));
  await expectRefusal(readCheckpoint(folder), /^manifest.json.*does not describe fast-/);
});

test("a checkpoint reads back as it was written", async () => {
  const checkpoint = await readCheckpoint(findModel("fast"));
  await writeCheckpoint(join(scratch, "copy"), checkpoint);
  const { words, tokenizer, ...rest } = await readCheckpoint(join(scratch, "copy"));
  expect(checkpoint).toMatchObject(rest);
  expect(Buffer.compare(tokenizer, checkpoint.tokenizer)).toBe(0);
  expect(words.codes.shape).toEqual(checkpoint.words.codes.shape);
});

test("an unknown model is refused with the names that there are", () => {
  expect(() => findModel("quick")).toThrow(/no model "quick".*one of accurate, fast,/);
  expect(() => findModel("judge")).toThrow(/no model "judge"/);
});
