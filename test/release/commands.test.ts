import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { EARTHMARK } from "./package.ts";

test("grade with no flag prints the release's columns and nothing else, writes no file, and ends", () => {
  const cwd = mkdtempSync(join(tmpdir(), "earthmark-commands-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "class.csv"), "reference,answer\nThe ice melts.,It turns to water.\nThe ice melts.,\n");
  const env = { ...process.env, EARTHMARK_HOME: join(cwd, "home") };
  const { status, stdout, stderr } = spawnSync(process.execPath, [...EARTHMARK, "grade", "class.csv"], { cwd, env });
  expect([status, String(stderr)]).toEqual([0, expect.not.stringContaining("warning")]);
  expect(String(stdout).split("\n")).toEqual([
    "reference,answer,auto_score,confidence,needs_review,flags",
    expect.stringMatching(/^The ice melts\.,It turns to water\.,[0-5](\.5)?,[\d.]+,(true|false),$/),
    "The ice melts.,,0,1,false,blank",
    "",
  ]);
  expect(readdirSync(cwd)).toEqual(["class.csv"]);
});
