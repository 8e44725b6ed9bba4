import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { createGrader } from "../../../cli/index.ts";
import { gradeTable } from "../../../cli/tables/grade-table.ts";
import { JUDGE_KEY, useChatStandIn } from "../../chat-stand-in.ts";

const standIn = useChatStandIn();
const folder = mkdtempSync(join(tmpdir(), "earthmark-remote-"));
const REFERENCE = "Yeast gives off gas.";
afterEach(() => vi.unstubAllEnvs());
afterAll(() => rmSync(folder, { recursive: true }));

test("grade sends no names, keeps to the cap, and says what it used", async () => {
  const [table, out] = [join(folder, "class.csv"), join(folder, "marked.csv")];
  const rows = ["Ines,It ferments.", "Omar,The oven is hot.", "Wen,Bubbles form."].map((row) => `${row},${REFERENCE}`);
  writeFileSync(table, ["student,answer,reference", ...rows].join("\n"));
  const options = { model: "fast", judge: "remote", reviewBelow: 1, out };
  const said = vi.spyOn(console, "error").mockImplementation(() => {});
  vi.stubEnv("JUDGE_URL", "");
  await expect(gradeTable(table, options)).rejects.toThrow("JUDGE_URL");

  for (const [name, value] of Object.entries({ ...standIn.settings, JUDGE_DAILY_CALLS: "2" })) vi.stubEnv(name, value);
  await gradeTable(table, options);
  expect(JSON.stringify(standIn.calls)).not.toMatch(/Ines|Omar|Wen/);
  expect(readFileSync(out, "utf8").match(/judge_unavailable/g)).toHaveLength(1);
  const log = said.mock.calls.join("\n");
  expect(log).toContain("2 calls of 2 allowed, of which 0 failed; 200 tokens in, 20 out.");
  expect(log).toContain("JUDGE_DAILY_CALLS allows no more calls.");
  expect(log).not.toContain(JUDGE_KEY);
});

test("the library asks the remote judge only when a task does", async () => {
  const grader = await createGrader({ model: "fast", remoteJudge: { url: standIn.settings.JUDGE_URL, model: "own" } });
  const task = { references: [REFERENCE], reviewBelow: 1 };
  expect(await grader.grade(task, "It ferments.")).toMatchObject({ judge: "off" });
  const grade = await grader.grade({ ...task, judge: "remote" }, "It ferments.");
  expect(grade).toMatchObject({ judge: "remote", reason: "It names the cause." });
  expect(standIn.calls.map(({ body }) => body.model)).toEqual(["own"]);
});
