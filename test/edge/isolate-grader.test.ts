import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { IsolateGrader } from "../../edge/isolate-grader.ts";

const pause = () => new Promise((resolve) => setTimeout(resolve));

test("grades go on as before after others are ended midway, wherever they stood", async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ["--import", "tsx", "test/edge/ended-grades.ts"]);
  const { before, after, loads } = JSON.parse(stdout.trim().split("\n").at(-1));
  expect(after).toEqual(Array(after.length).fill(before));
  expect(loads).toBeGreaterThan(1);
});

/** A grader whose every answer is one run of 30 ms, and which notes the order of the runs. */
function noting() {
  const seen = { runs: [], loads: 0 };
  const load = async (inTurn) => {
    const life = ++seen.loads;
    return {
      async gradeBatch(_task, answers, { store }) {
        await store?.load([]);
        for (const answer of answers) {
          await inTurn(30, () => (answer === "dies" ? new Promise(() => {}) : Promise.resolve(seen.runs.push(answer))));
        }
        return life;
      },
    };
  };
  return { seen, grader: new IsolateGrader({ model: "m", load, pause }) };
}

test("a short call is done while a long one is under way, and nothing loads until it is needed", async () => {
  const { seen, grader } = noting();
  expect(seen.loads).toBe(0);
  await Promise.all([
    grader.gradeBatch({}, Array(50).fill("long")),
    pause().then(() => grader.gradeBatch({}, ["short"])),
  ]);
  expect(seen.runs.indexOf("short")).toBeLessThan(12);
  expect([seen.runs.length, seen.loads]).toEqual([51, 1]);
});

test("a call that was waiting when another died starts again on the new grader", async () => {
  const { grader } = noting();
  let release: () => void;
  const stored = new Promise((resolve) => {
    release = resolve;
  });
  const waiting = grader.gradeBatch({}, ["waits"], { store: { load: () => stored } });
  await pause();
  grader.gradeBatch({}, ["dies"]);
  await pause();
  release();
  expect(await waiting).toBe(2);
});
