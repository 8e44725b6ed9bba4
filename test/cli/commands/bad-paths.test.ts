import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../../node/paths.ts";

const cwd = realpathSync(mkdtempSync(join(tmpdir(), "earthmark-paths-")));
afterAll(() => rmSync(cwd, { recursive: true }));
writeFileSync(join(cwd, "notes"), "mine");
mkdirSync(join(cwd, "folder"));

const tsx = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;
const NO_FOLDER = /notes is a file, not a folder\. /;

test.each([
  ["train --out notes", "home", NO_FOLDER],
  ["train --out notes/model", "home", NO_FOLDER],
  ["train", "notes", /notes is a file.*EARTHMARK_HOME/],
  ["cross-validate marks.csv", "notes", /notes is a file.*EARTHMARK_HOME/],
  ["cross-validate marks.csv --recipe lstm-exact-emd-svor", "home", /has no ONNX form/],
  ["reproduce folder", "notes", /notes is a file.*EARTHMARK_HOME/],
  ["reproduce notes", "home", /notes is a file\. Name the folder/],
  ["export", "notes", /notes is a file.*EARTHMARK_HOME/],
  ["explain --reference a --answer b --model accurate", "notes", /notes is a file.*EARTHMARK_HOME/],
  ["serve --port 65536", "home", /whole number from 0 to 65535/],
  ["build --out notes", "home", NO_FOLDER],
  ["build --out .", "home", /would replace the current folder/],
  ["import folder --out notes", "home", NO_FOLDER],
  ["import gone.zip --out folder", "home", /gone\.zip: there is no such file or folder\. Check/],
  ["evaluate marks.csv --report notes/report.html", "home", NO_FOLDER],
  ["explain --reference a --answer b --svg notes", "home", /End its name in \.svg/],
  ["explain --reference a --answer b --svg notes/plan.svg", "home", NO_FOLDER],
])("%s, with %s to work in, is refused in one line before anything is written", (words, home, message) => {
  const args = ["--import", tsx, join(PACKAGE_ROOT, "cli/cli.ts"), ...words.split(" ")];
  const env = { ...process.env, EARTHMARK_HOME: home };
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, env, encoding: "utf8" });
  expect([status, stderr.trim().split("\n")]).toEqual([1, [expect.stringMatching(message)]]);
  expect(readdirSync(cwd, { recursive: true }).sort()).toEqual(["folder", "notes"]);
  expect(readFileSync(join(cwd, "notes"), "utf8")).toBe("mine");
});
