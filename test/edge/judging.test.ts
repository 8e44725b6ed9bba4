import { expect, test } from "vitest";
import { completion, useChatStandIn } from "../chat-stand-in.ts";
import { all, GOOD, LIKE_WRONG, TIDES, tokenFor, useService, WRONG } from "./service.ts";

const standIn = useChatStandIn();
// Its queue delivers every message three times.
const service = useService({ entry: "test/edge/probe-worker.ts", judge: true, variables: () => standIn.settings });
const sql = async (query) => (await service.send("POST", "/sql", { body: query })).json.results;
const verdictsOf = (id) => sql(`SELECT key FROM verdicts WHERE question_id = '${id}'`);
const answersTo = (id) => all(service.teacher.listAnswers(id, { order: "received" }));
const judged = (id) => expect.poll(async () => (await service.teacher.getRegrade(id)).status).toBe("done");
const importWith = async (id, answers, headers) => {
  const body = { answers: answers.map((answer, i) => ({ rowId: `${i}`, answer, student: `s${i}` })) };
  return (await service.send("POST", `/v1/questions/${id}/import`, { body, headers })).json.items;
};
const LOST = { "x-lose-messages": "true" };

test("an import is graded at once and judged by the queue, and nothing takes it for final meanwhile", async () => {
  const id = await service.addQuestion({ judge: "local", quiz: "waits", reviewBelow: 0 });
  const rows = await importWith(id, [GOOD, WRONG, LIKE_WRONG, ""], LOST);
  expect(rows.map(({ status }) => status)).toEqual(["pending", "pending", "pending", "graded"]);
  expect(rows[0].grade).toMatchObject({ score: expect.any(Number), judge: "off", awaitsJudge: true });
  expect((await service.teacher.getQuestion(id)).counts).toMatchObject({ pending: 3, awaitingJudge: 3, stale: 0 });
  expect((await all(service.teacher.listTotals("waits")))[0]).toMatchObject({ score: 0, pending: 1 });
  expect(await service.teacher.getRegrade(id)).toMatchObject({
    status: "running",
    total: 4,
    done: 1,
    awaitingJudge: 3,
  });

  // Asking how far it has come replaces the message that was lost.
  const marked = await service.teacher.markAnswer(rows[2].id, 1.25, { studentOnly: true });
  await sql("UPDATE judging SET sent_at = 0, moved_at = 0");
  await judged(id);
  const [good, wrong, mine] = await answersTo(id);
  expect(mine).toEqual(marked);
  for (const { answer, grade } of [good, wrong]) {
    const { maxScore, ...stateless } = await service.teacher.grade({
      ...TIDES,
      judge: "local",
      reviewBelow: 0,
      answer,
    });
    expect(grade).toEqual({ ...stateless, judge: "local", questionVersion: 1 });
  }
  expect((await service.teacher.getQuestion(id)).counts).toMatchObject({ awaitingJudge: 0, stale: 0 });
  expect((await service.send("GET", `/newer-judge/v1/questions/${id}`)).json.counts.stale).toBe(2);
  await expect.poll(() => sql("SELECT * FROM judging")).toEqual([]);
});

test("a new mark is weighed against stored verdicts, and asks no judge again", async () => {
  const id = await service.addQuestion({ judge: "remote", reviewBelow: 1, question: "Why are there tides?" });
  const rows = await importWith(id, [WRONG, LIKE_WRONG]);
  await judged(id);
  const [[, before], verdicts] = [await answersTo(id), await verdictsOf(id)];
  expect(before.grade).toMatchObject({ judge: "remote", reason: "It names the cause." });
  expect([standIn.calls.length, verdicts.length]).toEqual([2, 4]);
  expect(JSON.stringify(standIn.calls)).not.toMatch(new RegExp(`"s[01]|${rows[0].id}`));

  // Only the database knows this reason, so it cannot come from an isolate's cache.
  await sql("UPDATE verdicts SET verdict = json_replace(verdict, '$.reason', 'As stored.')");
  await service.teacher.markAnswer(rows[0].id, 5);
  await service.regrade(id);
  const [, after] = await answersTo(id);
  expect(after.grade.expected).toBeGreaterThan(before.grade.expected);
  expect([after.grade.reason, standIn.calls.length, await verdictsOf(id)]).toEqual(["As stored.", 2, verdicts]);
});

test("a student gets the local judge's grade in the reply, and never the remote judge's reason", async () => {
  const student = service.student(await tokenFor("ines", { quiz: "live" }));
  const settings = { quiz: "live", access: "token", showProvisional: true, maxAttempts: 1 };
  const local = await service.addQuestion({ ...settings, judge: "local", reviewBelow: 0 });
  const { score } = await student.submitAnswer(local, "The moon drags the sea along.");
  const [{ grade }] = await answersTo(local);
  expect([grade.judge, grade.score, grade.awaitsJudge]).toEqual(["local", score, undefined]);

  standIn.reply = () => completion({ reason: "For the teacher's eyes.", share: 0.5 });
  const remote = await service.addQuestion({ ...settings, judge: "remote", reviewBelow: 1 });
  const { id } = await student.submitAnswer(remote, "The sea follows the moon.");
  await expect(student.submitAnswer(remote, "One try too many.")).rejects.toThrow("No attempts");
  await judged(remote);
  expect((await answersTo(remote))[0].grade.reason).toBe("For the teacher's eyes.");
  expect(JSON.stringify([await student.getResult(id), await student.getPrompt(remote)])).not.toContain("eyes");
  expect([standIn.calls.length, (await verdictsOf(remote)).length]).toEqual([1, 2]);
});

test("a remote judge that fails leaves the local grade with the flag, and is asked again by a regrade that no mark called for", async () => {
  const { reply } = standIn;
  standIn.reply = () => ({ status: 500 });
  const id = await service.addQuestion({ judge: "remote", reviewBelow: 1 });
  const [, other] = await importWith(id, ["The earth wobbles.", "Whales splash about."]);
  await judged(id);
  const [{ grade }] = await answersTo(id);
  expect([grade.judge, grade.flags.includes("judge_unavailable")]).toEqual(["local", true]);
  standIn.reply = reply;
  await service.teacher.markAnswer(other.id, 0);
  await service.regrade(id);
  expect(standIn.calls).toHaveLength(2);
  expect((await service.teacher.getQuestion(id)).counts).toMatchObject({ judgeUnavailable: 1, pending: 1, stale: 0 });
  await service.regrade(id);
  expect((await answersTo(id))[0].grade.judge).toBe("remote");
});

test("the queue sits out a pause that is longer than one answer would wait", async () => {
  const id = await service.addQuestion({ judge: "remote", reviewBelow: 1, quiz: "paused" });
  await sql(`UPDATE judge_usage SET paused_until = ${Date.now() + 110_000}`);
  await importWith(id, ["The sea breathes in and out."], LOST);
  const jobOf = async () => (await sql("SELECT job FROM judging WHERE quiz = 'paused'"))[0]?.job;
  const lost = await jobOf();
  await sql("UPDATE judging SET sent_at = 0");
  await service.teacher.getRegrade(id);
  await expect.poll(jobOf).not.toBe(lost);
  expect((await service.teacher.getQuestion(id)).counts).toMatchObject({ awaitingJudge: 1, judgeUnavailable: 0 });

  await sql("UPDATE judge_usage SET paused_until = 0");
  await sql("UPDATE judging SET sent_at = 0");
  await judged(id);
  expect([(await answersTo(id))[0].grade.judge, standIn.calls.length]).toEqual(["remote", 1]);
});

test("verdicts go with the last student who wrote the text, with the question and with the quiz", async () => {
  const ids = [
    await service.addQuestion({ judge: "local" }),
    await service.addQuestion({ judge: "local", quiz: "gone" }),
  ];
  const rows = [GOOD, GOOD, WRONG].map((answer, i) => ({ answer, student: `leaver-${i}` }));
  for (const id of ids) await service.addAnswers(id, rows);
  for (const id of ids) await judged(id);
  const left = () => Promise.all(ids.map(async (id) => (await verdictsOf(id)).length));
  await service.teacher.deleteStudent("leaver-0");
  expect(await left()).toEqual([2, 2]);
  await service.teacher.deleteStudent("leaver-1");
  expect(await left()).toEqual([1, 1]);
  await service.teacher.deleteQuestion(ids[0]);
  await service.teacher.deleteQuiz("gone");
  expect(await left()).toEqual([0, 0]);
});

test("remote is refused by name where none is set up", async () => {
  const headers = { "x-env": JSON.stringify({ JUDGE_URL: null }) };
  const body = { ...TIDES, judge: "remote" };
  for (const { status, json } of [
    await service.send("PUT", "/v1/questions/refused", { body, headers }),
    await service.send("POST", "/v1/grade", { body: { ...body, answer: GOOD }, headers }),
  ])
    expect([status, json.detail]).toEqual([422, expect.stringMatching(/^judge: .*JUDGE_URL/)]);
  expect((await service.send("GET", "/v1/judges", { headers })).json).toEqual({ local: true, remote: null });
});

test("the spot check counts drawn answers alone, by the score that was shown, and equal answers once", async () => {
  const id = await service.addQuestion({ quiz: "audit", reviewBelow: 0 });
  const kinds = "big pale round full new old grey near bright cold rocky dusty quiet silver".split(" ");
  const texts = kinds.map((kind) => `The gravity of the ${kind} moon pulls on the oceans.`);
  const rows = await service.addAnswers(id, [...texts, ...texts, ""]);
  const byLot = rows.slice(0, texts.length).sort((a, b) => (a.id < b.id ? -1 : 1));
  const check = (answers, score) =>
    service.teacher.markAnswers(answers.map(({ id }) => ({ id, score, spotCheck: { suggested: 2 } })));
  const read = () => service.teacher.getSpotCheck("audit");

  const drawn = byLot.map(({ textKey }) => ({ questionId: id, textKey, answers: 2 }));
  expect((await read()).due).toEqual(drawn.slice(0, 7));
  expect((await service.teacher.getSpotCheck("audit", { atLeast: 9 })).due).toEqual(drawn.slice(0, 9));
  await check(byLot.slice(2, 9), 3);
  await check(byLot.slice(9, 11), 3.5);
  await service.teacher.markAnswer(byLot[1].id, 0);
  expect(await read()).toMatchObject({ unread: 4, checked: 0, estimate: null });
  await check(byLot.slice(0, 1), 1);
  expect(await read()).toMatchObject({ unread: 3, checked: 10, off: 2, estimate: { likely: 1 } });
  await service.teacher.markAnswer(byLot[9].id, 2);
  expect(await read()).toMatchObject({ checked: 10, off: 1 });
});
