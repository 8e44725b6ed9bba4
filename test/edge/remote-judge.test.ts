import { expect, test } from "vitest";
import { JUDGE_KEY, useChatStandIn } from "../chat-stand-in.ts";
import { GOOD, TIDES, useService, WRONG } from "./service.ts";

const standIn = useChatStandIn();
const service = useService({
  judge: true,
  variables: () => ({ ...standIn.settings, JUDGE_DAILY_CALLS: "5", OPEN_GRADING: "true" }),
});
const TASK = { ...TIDES, judge: "remote", reviewBelow: 1 };

test("remote needs the key where grading is open", async () => {
  const { status, json } = await service.send("POST", "/v1/grade", { body: { ...TASK, answer: GOOD }, bearer: null });
  expect([status, json.errors[0].field, standIn.calls.length]).toEqual([401, "judge", 0]);
});

test("it is asked only about what is in doubt, and once", async () => {
  expect(await service.teacher.grade({ ...TASK, reviewBelow: 0, answer: GOOD })).toMatchObject({ judge: "local" });
  const grade = await service.teacher.grade({ ...TASK, answer: GOOD });
  expect(grade).toMatchObject({ judge: "remote", reason: "It names the cause." });
  expect(await service.teacher.grade({ ...TASK, answer: GOOD })).toEqual(grade);
  expect(standIn.calls).toHaveLength(1);
});

test("a failure gives the local grade with a flag, and is shown without the key", async () => {
  standIn.reply = () => ({ status: 401, body: { error: `Wrong key ${JUDGE_KEY}` } });
  const local = await service.teacher.grade({ ...TASK, judge: "local", answer: WRONG });
  const grade = await service.teacher.grade({ ...TASK, answer: WRONG });
  expect(grade).toEqual({ ...local, flags: [...local.flags, "judge_unavailable"] });
  const judges = await service.teacher.getJudges();
  expect(judges.remote).toMatchObject({ model: "large", today: { lastFailure: expect.stringContaining("401") } });
  expect(JSON.stringify(judges) + service.log).not.toContain(JUDGE_KEY);
});

test("requests at once share the day's calls exactly", async () => {
  const before = (await service.teacher.getJudges()).remote.today;
  const answers = ["The sun", "Wind", "Rain", "The moon", "Heat", "Salt"].map((cause) => `${cause} moves the sea.`);
  const grades = await Promise.all(answers.map((answer) => service.teacher.grade({ ...TASK, answer })));
  const left = 5 - before.calls;
  expect([standIn.calls.length, grades.filter(({ judge }) => judge === "remote").length]).toEqual([left, left]);
  const { today } = (await service.teacher.getJudges()).remote;
  expect(today).toMatchObject({ calls: 5, inputTokens: before.inputTokens + 100 * left });
});
