import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { SAMPLE_COURSE } from "../../../node/paths.ts";

const home = mkdtempSync(join(tmpdir(), "earthmark-train-"));
afterAll(() => rmSync(home, { recursive: true }));

const options = { env: { ...process.env, EARTHMARK_HOME: home }, encoding: "utf8" };
const cli = (...words) => ["--import", "tsx", "cli/cli.ts", ...words];
const earthmark = (...words) => spawnSync(process.execPath, cli(...words), options);

test("a killed run resumes, its demo model exports with a warning, and there is a way back", async () => {
  const runs = join(home, "runs");
  mkdirSync(runs);
  const saves = () => readdirSync(runs).filter((name) => name.endsWith(".safetensors"));
  // It kills itself at its second run's first save. From outside, the kill could come after it has finished.
  const fuse = `import { readdirSync, watch } from "node:fs";
    const runs = ${JSON.stringify(runs)};
    const saves = () => readdirSync(runs).filter((name) => name.endsWith(".safetensors"));
    watch(runs, () => saves().length > 1 && process.kill(process.pid, "SIGKILL")).unref();`;
  const withFuse = ["--import", `data:text/javascript,${encodeURIComponent(fuse)}`, ...cli("train")];
  expect(spawnSync(process.execPath, withFuse, options).signal).toBe("SIGKILL");
  expect(existsSync(join(home, "models"))).toBe(false);

  const { status, stdout, stderr } = earthmark("train");
  expect(status, stderr).toBe(0);
  expect(stderr).toMatch(/^Training on .*180 answers to 15 questions[\s\S]*Resuming at step [1-9]/m);
  expect(stdout).toMatch(/the starting model +RMSE[\s\S]*\(kept\)[\s\S]*Saved fast-demo-[0-9a-f]{6} /);
  expect(saves()).toEqual([]);

  const exported = earthmark("export");
  expect(exported.stderr).toMatch(/ONNX and tfjs differ by at most[\s\S]*sample course.*--model fast/);
  expect(JSON.parse(readFileSync(join(exported.stdout.trim(), "manifest.json"), "utf8")).model).toMatch(/^fast-demo-/);
  expect(earthmark("export", "--model", "fast").stderr).not.toMatch(/sample course/);
  expect(readFileSync(join(home, "last-exported"), "utf8")).toBe("fast\n");
});

const unmarked = join(home, "unmarked.csv");
writeFileSync(unmarked, "reference,answer\nIt floats.,It sinks.\n");

test.each([
  [["--recipe", "quick"], /no recipe "quick"\. Choose one of: fast/],
  [["--recipe", "fast", "--vectors", SAMPLE_COURSE], /needs a BERT/],
  [["--out", home], /is not empty/],
  [[unmarked], /none of its answers has a mark/],
  [["--seed", "1.5"], /whole number/],
])("train %j is refused in one line", (words, message) => {
  const { status, stderr } = earthmark("train", ...words);
  expect(status).toBe(1);
  expect(stderr.trim().split("\n")).toEqual([expect.stringMatching(message)]);
});
