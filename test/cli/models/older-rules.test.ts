import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { createGrader } from "../../../cli/index.ts";
import { ensureExport } from "../../../cli/models/ensure-export.ts";
import { SHIPPED_MODELS } from "../../../node/paths.ts";
import { RULES_VERSION } from "../../../shared/grader/version.ts";

const readManifest = async (folder) => JSON.parse(await readFile(join(folder, "manifest.json"), "utf8"));

test.each(["fast", "accurate"])("%s is calibrated under today's rules", async (name) => {
  expect((await readManifest(join(SHIPPED_MODELS, name))).calibration.rules).toBe(RULES_VERSION);
});

test("an export from older rules grades under another version, and says so once", async () => {
  const folder = await mkdtemp(join(tmpdir(), "earthmark-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await cp(await ensureExport("fast"), folder, { recursive: true });
  const manifest = await readManifest(folder);
  delete manifest.calibration.rules;
  await writeFile(join(folder, "manifest.json"), JSON.stringify(manifest));
  const warn = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());

  const [current, older] = [await createGrader({ model: "fast" }), await createGrader({ model: folder })];
  expect(warn.mock.calls).toEqual([[expect.stringContaining("calibrated under other rules")]]);
  const asked = [{ references: ["Plants make sugar."] }, "They produce sugar."];
  const model = `${current.model}-r${RULES_VERSION}`;
  expect(await older.grade(...asked)).toEqual({ ...(await current.grade(...asked)), model });
});
