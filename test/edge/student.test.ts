import { describe, expect, test, vi } from "vitest";
import { HANG_MS } from "../patience.ts";
import { all, GOOD, REFERENCE, TIDES, tokenFor, useService, WRONG } from "./service.ts";

const ORIGIN = "https://school.example";
const service = useService({ variables: () => ({ ALLOWED_ORIGINS: `https://lms.example, ${ORIGIN}/` }) });
const storedFor = (id) => all(service.teacher.listAnswers(id));
const signedIn = async (student, id) => service.student(await tokenFor(student, { questions: [id] }));

describe("what a student sees", () => {
  const keyPoints = ["the moon's gravity", "the water bulges"];
  const SURE = { reviewBelow: 0 };
  const UNSURE = { reviewBelow: 1 };

  test.each([
    [{ ...SURE, reveal: "nothing" }, "graded", []],
    [SURE, "graded", ["score", "maxScore"]],
    [{ ...SURE, keyPoints }, "graded", ["score", "maxScore"]],
    [{ ...SURE, reveal: "points", keyPoints }, "graded", ["score", "maxScore", "points"]],
    [{ ...UNSURE, reveal: "points", keyPoints }, "pending", []],
    [{ ...UNSURE, showProvisional: true }, "pending", ["score", "maxScore", "provisional"]],
    [{ ...UNSURE, showProvisional: true, reveal: "nothing" }, "pending", []],
  ])("%j gives %s with %j", async (settings, status, fields) => {
    const id = await service.addQuestion({ access: "open", ...settings });
    const result = await service.student().submitAnswer(id, GOOD);
    expect(result.status).toBe(status);
    expect(Object.keys(result)).toEqual(["id", "status", "attempt", ...fields]);
    expect(await service.student().getResult(result.id)).toEqual(result);
  });

  test("a picture awaits review, with no provisional 0", async () => {
    const id = await service.addQuestion({ access: "open", ...SURE, showProvisional: true });
    const result = await service.student().submitAnswer(id, '<p><img src="tides.png"></p>');
    expect(result).toEqual({ id: result.id, status: "pending", attempt: 1 });
  });

  test("points are the teacher's own, and go when withdrawn or overruled", async () => {
    const settings = { ...TIDES, ...SURE, access: "open", reveal: "points", keyPoints };
    const id = await service.addQuestion(settings);
    const result = await service.student().submitAnswer(id, REFERENCE);
    const shown = async () => (await service.student().getResult(result.id)).points?.map(({ text }) => text);
    expect(await shown()).toEqual(keyPoints);
    await service.teacher.putQuestion(id, { ...settings, keyPoints: keyPoints.slice(1) });
    expect(await shown()).toEqual(keyPoints.slice(1));
    await service.teacher.markAnswer(result.id, 0);
    expect(await shown()).toBeUndefined();
  });

  test("points stay when the teacher's mark is exactly a fifth of the scale away", async () => {
    const id = await service.addQuestion({ ...SURE, access: "open", reveal: "points", keyPoints, maxScore: 3 });
    const result = await service.student().submitAnswer(id, REFERENCE);
    await service.teacher.markAnswer(result.id, 2.4);
    expect(result.score).toBe(3);
    expect((await service.student().getResult(result.id)).points).toEqual(result.points);
  });

  test("the prompt has the question and one's own last attempt, and nothing else", async () => {
    const examples = [{ answer: WRONG, score: 1 }];
    const id = await service.addQuestion({ access: "token", maxAttempts: 2, keyPoints, examples });
    const [ann, bob] = [await signedIn("ann", id), await signedIn("bob", id)];
    const last = await ann.submitAnswer(id, GOOD);
    const prompt = { id, question: TIDES.question, maxScore: 5, maxAttempts: 2 };
    expect(await bob.getPrompt(id)).toEqual(prompt);
    expect(await ann.getPrompt(id)).toEqual({ ...prompt, last, lastAnswer: GOOD });
  });

  test("the teacher's mark reaches its student alone, even after the question closes", async () => {
    const id = await service.addQuestion({ ...UNSURE, access: "token" });
    const ann = await signedIn("ann", id);
    const sent = await ann.submitAnswer(id, GOOD);
    await service.teacher.putQuestion(id, TIDES);
    await service.teacher.markAnswer(sent.id, 3.5);
    expect(await ann.getResult(sent.id)).toEqual({ ...sent, status: "final", score: 3.5, maxScore: 5 });
    await expect((await signedIn("bob", id)).getResult(sent.id)).rejects.toMatchObject({ status: 404 });
    await expect(ann.submitAnswer(id, GOOD)).rejects.toMatchObject({ status: 403 });
    const [imported] = await service.addAnswers(id, [GOOD]);
    await expect(ann.getResult(imported.id)).rejects.toMatchObject({ status: 404 });
  });

  test("a closed question keeps its attempts, and is shown only to those who answered it", async () => {
    const settings = { ...TIDES, access: "token", maxAttempts: 2 };
    const id = await service.addQuestion(settings);
    const ann = await signedIn("ann", id);
    const last = await ann.submitAnswer(id, GOOD);
    const closed = await service.teacher.putQuestion(id, { ...settings, access: "closed" });
    expect(closed).toMatchObject({ access: "closed", maxAttempts: 2 });
    expect(await ann.getPrompt(id)).toMatchObject({ closed: true, last, lastAnswer: GOOD });
    for (const other of [await signedIn("bob", id), await signedIn("ann", "another"), service.student()]) {
      await expect(other.getPrompt(id, { answerId: last.id })).rejects.toMatchObject({ status: 403 });
    }
  });

  test("without a token, an answer's id opens that answer, and no imported or signed one", async () => {
    const [id, otherId] = [
      await service.addQuestion({ access: "open" }),
      await service.addQuestion({ access: "open" }),
    ];
    const anyone = service.student();
    const textOf = async (questionId, { id }) => (await anyone.getPrompt(questionId, { answerId: id })).lastAnswer;
    const own = await anyone.submitAnswer(id, GOOD);
    expect([await textOf(id, own), await textOf(otherId, own)]).toEqual([GOOD, undefined]);
    expect(await textOf(id, await (await signedIn("ann", id)).submitAnswer(id, WRONG))).toBeUndefined();
    expect(await textOf(id, (await service.addAnswers(id, [WRONG]))[0])).toBeUndefined();
  });

  test("a student cannot send their own grading fields", async () => {
    const id = await service.addQuestion({ access: "open" });
    const body = { answer: WRONG, references: [WRONG], explain: true };
    const { json } = await service.send("POST", `/v1/questions/${id}/answers`, { body, bearer: null });
    expect(json.errors.map(({ field }) => field)).toEqual(["references", "explain"]);
  });
});

describe("attempts", () => {
  test("maxAttempts holds under simultaneous requests, for each student", async () => {
    const id = await service.addQuestion({ access: "token", maxAttempts: 3 });
    const ann = await signedIn("ann", id);
    const outcomes = await Promise.allSettled(Array.from({ length: 20 }, () => ann.submitAnswer(id, GOOD)));
    const told = outcomes.map(({ value, reason }) => value?.attempt ?? reason.status);
    expect(told.sort((a, b) => a - b)).toEqual([1, 2, 3, ...Array(17).fill(409)]);
    expect((await (await signedIn("bob", id)).submitAnswer(id, GOOD)).attempt).toBe(1);
    expect(await storedFor(id)).toHaveLength(4);
  });

  test("retries with one key are one attempt, even at once and with none left", async () => {
    const id = await service.addQuestion({ access: "token", maxAttempts: 1 });
    const ann = await signedIn("ann", id);
    const halfAnEmoji = `${GOOD} \ud83c`;
    const results = await Promise.all(Array.from({ length: 8 }, () => ann.submitAnswer(id, halfAnEmoji, "key")));
    expect(results).toEqual(Array(8).fill(await ann.submitAnswer(id, halfAnEmoji, "key")));
    await expect(ann.submitAnswer(id, WRONG, "key")).rejects.toMatchObject({ errors: [{ field: "Idempotency-Key" }] });
    expect((await (await signedIn("bob", id)).submitAnswer(id, halfAnEmoji, "key")).id).not.toBe(results[0].id);
    expect(await storedFor(id)).toHaveLength(2);
  });

  test("with ifAttempt, one text is one attempt and one of two texts wins, even at once", async () => {
    const id = await service.addQuestion({ access: "token" });
    const ann = await signedIn("ann", id);
    const race = (texts, ifAttempt) =>
      Promise.allSettled(texts.map((text) => ann.submitAnswer(id, text, undefined, { ifAttempt }))).then((outcomes) =>
        outcomes.map(({ value, reason }) => value?.attempt ?? reason.status).sort(),
      );
    expect(await race([GOOD, GOOD, GOOD], 0)).toEqual([1, 1, 1]);
    expect(await race([GOOD], 1)).toEqual([1]);
    expect(await race([WRONG, REFERENCE], 1)).toEqual([2, 409]);
    expect(await storedFor(id)).toHaveLength(2);
  });

  test("with ifAttempt, an attempt that has been replaced is not passed off as the last", async () => {
    const id = await service.addQuestion({ access: "open" });
    const ann = await signedIn("ann", id);
    await ann.submitAnswer(id, GOOD, "key", { ifAttempt: 0 });
    await ann.submitAnswer(id, WRONG);
    await expect(ann.submitAnswer(id, GOOD, "key", { ifAttempt: 2 })).rejects.toMatchObject({ status: 409 });
    await expect(service.student().submitAnswer(id, GOOD, "key", { ifAttempt: 0 })).rejects.toMatchObject({
      errors: [{ field: "ifAttempt" }],
    });
  });

  test("without a key, each request is an attempt", async () => {
    const id = await service.addQuestion({ access: "open" });
    for (const bearer of [null, null, await tokenFor("ann", { questions: [id] })]) {
      await service.send("POST", `/v1/questions/${id}/answers`, { body: { answer: GOOD }, bearer });
    }
    expect((await storedFor(id)).map(({ student }) => student)).toEqual([null, null, "ann"]);
  });
});

describe("browsers and crowds", () => {
  test.each([
    [ORIGIN, ORIGIN],
    [`${ORIGIN}.other.example`, null],
    ["null", null],
  ])("a page on %s is allowed as %s, errors included", async (origin, allowed) => {
    const headers = { origin, "access-control-request-method": "POST" };
    const preflight = await service.send("OPTIONS", "/v1/questions/any/answers", { headers, bearer: null });
    expect(preflight.status).toBe(204);
    expect(preflight.headers.get("access-control-allow-origin")).toBe(allowed);
    expect(preflight.headers.get("access-control-allow-headers")).toContain("Idempotency-Key");
    const error = await service.send("GET", "/v1/questions/any/prompt", { headers: { origin }, bearer: null });
    expect([error.status, error.headers.get("access-control-allow-origin")]).toEqual([404, allowed]);
    expect(error.headers.get("cache-control")).toBe("no-store");
  });

  test("a class of 300 behind one address is not limited", async () => {
    const id = await service.addQuestion({ access: "open" });
    const request = { body: { answer: "" }, bearer: null, headers: { "cf-connecting-ip": "192.0.2.1" } };
    for (let row = 0; row < 10; row++) {
      const sent = Array.from({ length: 30 }, () => service.send("POST", `/v1/questions/${id}/answers`, request));
      expect((await Promise.all(sent)).map(({ status }) => status)).toEqual(Array(30).fill(200));
    }
  });

  test("one student's flood is told when to come back, and holds up nobody else", async () => {
    const id = await service.addQuestion({ access: "token" });
    const bearer = await tokenFor("flood", { questions: [id] });
    // The count starts afresh on the minute, so a flood that falls across one, or is slow, must go on for longer.
    const flood = async () => {
      const sent = Array.from({ length: 50 }, () => service.send("GET", "/v1/answers/none/result", { bearer }));
      return (await Promise.all(sent)).find(({ status }) => status === 429);
    };
    const reply = await vi.waitUntil(flood, { timeout: HANG_MS });
    expect([reply.status, reply.headers.get("retry-after")]).toEqual([429, "60"]);
    expect((await (await signedIn("calm", id)).submitAnswer(id, GOOD)).attempt).toBe(1);
  });
});
