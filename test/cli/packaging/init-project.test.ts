import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parse } from "smol-toml";
import { afterAll, expect, test } from "vitest";
import { initProject } from "../../../cli/packaging/init-project.ts";
import { PACKAGE_ROOT } from "../../../node/paths.ts";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "init-")));
afterAll(() => rmSync(scratch, { recursive: true }));

test("the project has Earthmark's own settings, and builds with the Earthmark that wrote it", async () => {
  const folder = join(scratch, "my worker", "deep");
  await initProject(folder);
  const [written, own] = [folder, PACKAGE_ROOT].map((root) => parse(readFileSync(join(root, "wrangler.toml"), "utf8")));
  own.build.command = "npx --no -- earthmark build --out .earthmark/worker";
  own.env.quiz.d1_databases[0].migrations_dir = "node_modules/earthmark/edge/migrations";
  expect(written).toEqual(own);
  const { dependencies } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  expect(resolve(folder, dependencies.earthmark.replace("file:", ""))).toBe(resolve(PACKAGE_ROOT));
});

test("a folder with a file that would be replaced is left as it is", async () => {
  const folder = mkdtempSync(join(scratch, "taken-"));
  writeFileSync(join(folder, "wrangler.toml"), "mine");
  await expect(initProject(folder)).rejects.toThrow(/wrangler\.toml exists/);
  expect(readdirSync(folder)).toEqual(["wrangler.toml"]);
  expect(readFileSync(join(folder, "wrangler.toml"), "utf8")).toBe("mine");
});

test.each(["", "worker"])("a file that stands in the folder's way is named (%j)", async (below) => {
  const file = join(scratch, "notes.txt");
  writeFileSync(file, "mine");
  await expect(initProject(join(file, below))).rejects.toThrow(`${file} is a file, not a folder. Name a new folder.`);
});
