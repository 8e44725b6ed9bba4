import { describe, expect, test } from "vitest";
import { Answer } from "../../shared/api/answers.ts";
import { Question } from "../../shared/api/questions.ts";
import { readAnswerTable } from "../../shared/tables/read-answer-table.ts";
import { all, GOOD, LIKE_WRONG, REFERENCE, TIDES, useService, WRONG } from "./service.ts";

const service = useService();
const answersTo = (id, query) => all(service.teacher.listAnswers(id, { order: "received", ...query }));

describe("questions", () => {
  test("a question is closed by default, and can be sent back as it was read", async () => {
    const id = "Unit 1/ü ?#%25'";
    const saved = await service.teacher.putQuestion(id, TIDES);
    expect(saved).toMatchObject({ id, version: 1, access: "closed", reveal: "score", maxScore: 5, ...TIDES });
    expect(Question.parse(saved)).toEqual(saved);
    expect(await service.teacher.putQuestion(id, await service.teacher.getQuestion(id))).toEqual(saved);
  });

  test("the version grows only with what decides grades", async () => {
    const id = await service.addQuestion();
    expect((await service.teacher.putQuestion(id, { ...TIDES, access: "open" })).version).toBe(1);
    expect((await service.teacher.putQuestion(id, { ...TIDES, strictness: "strict" })).version).toBe(2);
  });

  test.each([
    ["maxAttempts", { access: "open", maxAttempts: 1 }],
    ["keyPoints", { reveal: "points" }],
    ["references.0", { references: [""] }],
  ])("a question with a fault in %s is refused", async (field, fault) => {
    await expect(service.addQuestion(fault)).rejects.toMatchObject({ status: 422, errors: [{ field }] });
  });

  test("a quiz's questions are listed page by page, and deleted with their answers", async () => {
    const ids = [];
    for (const quiz of ["paged", "paged", "kept", "paged"]) ids.push(await service.addQuestion({ quiz }));
    const [answer] = await service.addAnswers(ids[0], [{ answer: WRONG, score: 5 }]);
    const listed = await all(service.teacher.listQuestions({ quiz: "paged", limit: 2 }));
    expect(listed.map(({ id }) => id)).toEqual([ids[0], ids[1], ids[3]]);

    await service.teacher.deleteQuiz("paged");
    expect(await all(service.teacher.listQuestions({ quiz: "paged" }))).toEqual([]);
    await expect(service.teacher.markAnswer(answer.id, 1)).rejects.toMatchObject({ status: 404 });
    await service.teacher.putQuestion(ids[0], TIDES);
    expect((await service.addAnswers(ids[0], [WRONG]))[0].score).toBeLessThan(5);

    await service.teacher.deleteQuestion(ids[2]);
    await expect(service.teacher.deleteQuestion(ids[2])).rejects.toMatchObject({ status: 404 });
  });

  test("a question's own examples count until they are withdrawn, and a mark overrides them", async () => {
    const id = await service.addQuestion({ examples: [{ answer: WRONG, score: 4.25 }] });
    const [first] = await service.addAnswers(id, [WRONG]);
    expect(first.score).toBe(4.25);
    await service.teacher.markAnswer(first.id, 1.25);
    expect((await service.addAnswers(id, [WRONG]))[0].score).toBe(1.25);
    await service.teacher.unmarkAnswer(first.id);
    await service.teacher.putQuestion(id, TIDES);
    expect((await service.addAnswers(id, [WRONG]))[0].score).toBe(
      (await service.teacher.grade({ ...TIDES, answer: WRONG })).score,
    );
  });
});

describe("answers", () => {
  test("an import keeps its text, ids and marks, and a repeat changes nothing", async () => {
    const id = await service.addQuestion();
    const rows = [
      { rowId: "7", student: "Zoë O'Neil", answer: `${GOOD}\u0000 🌊`, score: 4 },
      { rowId: "07", answer: WRONG },
    ];
    const first = await service.teacher.importAnswers(id, rows);
    expect(first).toMatchObject([
      { ...rows[0], status: "final" },
      { ...rows[1], mark: null, student: null },
    ]);
    expect(Answer.parse(first[0])).toEqual(first[0]);
    expect(first[0].grade).toMatchObject({ model: (await service.teacher.health()).model, questionVersion: 1 });

    const corrected = await service.teacher.markAnswer(first[0].id, 2);
    expect(await service.teacher.importAnswers(id, rows)).toEqual([corrected, first[1]]);
    const fresh = [{ rowId: "8", answer: GOOD }];
    await Promise.all([1, 2, 3].map(() => service.teacher.importAnswers(id, fresh)));
    expect(await answersTo(id)).toHaveLength(3);
  });

  test.each([
    [409, "answers.1.rowId", { rowId: "taken", answer: WRONG }],
    [422, "answers.1.rowId", { rowId: "new", answer: WRONG }],
    [422, "answers.1.score", { rowId: "other", answer: WRONG, score: 6 }],
  ])("a chunk is refused whole with %i for %s", async (status, field, row) => {
    const id = await service.addQuestion();
    await service.addAnswers(id, [{ rowId: "taken", answer: GOOD }]);
    const chunk = [{ rowId: "new", answer: GOOD }, row];
    await expect(service.addAnswers(id, chunk)).rejects.toMatchObject({ status, errors: [{ field }] });
    expect(await answersTo(id)).toHaveLength(1);
  });

  test("pages run from the least confident answer, through ties, and can be filtered for review", async () => {
    const id = await service.addQuestion({ reviewBelow: 0.95 });
    const stored = await service.addAnswers(id, [REFERENCE, "", WRONG, GOOD, WRONG, WRONG, "The moon.", WRONG]);
    const expected = stored.toSorted((a, b) => a.grade.confidence - b.grade.confidence);
    expect(await answersTo(id, { order: "confidence", limit: 2 })).toEqual(expected);
    expect(await answersTo(id, { limit: 3 })).toEqual(stored);
    const pending = await answersTo(id, { order: "confidence", status: "pending", limit: 2 });
    expect(pending).toEqual(expected.filter(({ grade }) => grade.needsReview));
    expect(pending.length).toBeGreaterThan(0);
    expect(pending.length).toBeLessThan(stored.length);
    await expect(answersTo(id, { cursor: "nonsense" })).rejects.toMatchObject({ errors: [{ field: "cursor" }] });
  });
});

describe("marks", () => {
  const written = (revision) => ({ revision, markId: expect.any(String) });

  test("a mark moves the next similar answer, and removing it restores everything", async () => {
    const id = await service.addQuestion();
    const [wrong, before] = await service.addAnswers(id, [WRONG, LIKE_WRONG]);
    expect(await service.teacher.markAnswer(wrong.id, 5)).toEqual({
      ...wrong,
      mark: 5,
      score: 5,
      status: "final",
      ...written(2),
    });
    const [similar, equal] = await service.addAnswers(id, [LIKE_WRONG, `<p>${WRONG.toUpperCase()}</p>`]);
    expect(similar.score).toBeGreaterThan(before.score);
    expect(equal).toMatchObject({ score: 5, status: "graded", textKey: wrong.textKey });

    expect(await service.teacher.unmarkAnswer(wrong.id)).toEqual({ ...wrong, ...written(3) });
    expect((await service.addAnswers(id, [LIKE_WRONG]))[0].grade).toEqual(before.grade);
  });

  test("many marks are stored all or none", async () => {
    const id = await service.addQuestion();
    const [a, b] = await service.addAnswers(id, [GOOD, WRONG]);
    const mark = (...marks) => service.teacher.markAnswers(marks);
    await expect(mark({ id: a.id, score: 1 }, { id: b.id, score: 9 })).rejects.toMatchObject({
      errors: [{ field: "marks.1.score" }],
    });
    await expect(mark({ id: a.id, score: 1 }, { id: "gone", score: 1 })).rejects.toMatchObject({ status: 404 });
    expect(await answersTo(id)).toEqual([a, b]);
    expect(await mark({ id: b.id, score: 0 }, { id: a.id, score: 3.3 })).toMatchObject([{ mark: 0 }, { mark: 3.3 }]);
    expect(await mark({ id: a.id, score: null }, { id: b.id, score: null })).toEqual(
      [a, b].map((each) => ({ ...each, ...written(3) })),
    );
  });

  test("a text that was given two different marks goes to review", async () => {
    const id = await service.addQuestion();
    const [, odd] = await service.addAnswers(id, [{ answer: GOOD, score: 4.25 }, GOOD]);
    await service.teacher.markAnswer(odd.id, 0);
    expect((await service.addAnswers(id, [GOOD]))[0].status).toBe("pending");
    await service.teacher.unmarkAnswer(odd.id);
    expect((await service.addAnswers(id, [GOOD]))[0]).toMatchObject({ status: "graded", score: 4.25 });
  });

  test("marks follow a change of scale", async () => {
    const id = await service.addQuestion({ maxScore: 3 });
    await service.addAnswers(id, [{ answer: GOOD, score: 1 }]);
    await service.teacher.putQuestion(id, { ...TIDES, maxScore: 30 });
    expect(await answersTo(id)).toMatchObject([{ mark: 10, maxScore: 30 }]);
  });

  test("a regrade renews unmarked answers and leaves marked ones", async () => {
    const id = await service.addQuestion();
    const [, marked] = await service.addAnswers(id, [WRONG, { answer: GOOD, score: 2 }]);
    expect((await service.teacher.putQuestion(id, { ...TIDES, references: [WRONG] })).counts.stale).toBe(1);
    expect(await service.regrade(id)).toEqual({ status: "done", total: 1, done: 1, failed: 0 });
    expect(await answersTo(id)).toMatchObject([{ score: 5, grade: { questionVersion: 2 } }, marked]);
    expect((await service.teacher.getQuestion(id)).counts.stale).toBe(0);
  });

  test("a quiz counts its answers, and how often the grader's earlier score agreed", async () => {
    const id = await service.addQuestion({ quiz: "counted", reviewBelow: 1 });
    await service.addQuestion({ quiz: "counted" });
    const marked = [5, 4, 3.5].map((score) => ({ answer: REFERENCE, score }));
    await service.addAnswers(id, [...marked, WRONG]);
    const quiz = (await all(service.teacher.listQuizzes())).find((each) => each.id === "counted");
    const counts = { answers: 4, pending: 1, marked: 3, stale: 1, compared: 3, agreed: 2, exact: 1 };
    expect(quiz).toMatchObject({ questions: 2, counts });
  });
});

describe("taking results away", () => {
  test("an export reads back as an answer table with only the teacher's marks as scores", async () => {
    const fields = { references: [REFERENCE, "The moon."], keyPoints: ["moon", "pull"], maxScore: 4, step: 1 };
    const id = await service.addQuestion({ ...fields, quiz: "exported" });
    const other = await service.addQuestion({ quiz: "exported" });
    const rows = [
      { answer: '=SUM(A1), "quoted"\nsecond line é', score: 3, student: "ann" },
      { answer: GOOD, student: "bob" },
    ];
    await service.addAnswers(id, rows);
    await service.addAnswers(other, [WRONG]);
    const read = async (query) => {
      const text = await service.teacher.exportAnswers(query);
      expect(text).not.toMatch(/(^|,)"?=SUM/m);
      return readAnswerTable({ name: "answers.csv", bytes: new TextEncoder().encode(text) }).questions;
    };
    const [question, ...rest] = await read({ question: id });
    expect(question).toMatchObject({ id, question: TIDES.question, ...fields, answers: rows });
    expect(question.answers[1].score).toBeUndefined();
    expect(rest).toEqual([]);
    expect((await read({ quiz: "exported" })).map((each) => each.id)).toEqual([id, other]);
    expect((await read()).length).toBeGreaterThanOrEqual(2);
    await expect(read({ quiz: "misspelt" })).rejects.toMatchObject({ status: 404 });
  });

  test("an export longer than one query has every row once", async () => {
    const id = await service.addQuestion();
    for (let i = 0; i < 6; i++) await service.addAnswers(id, Array(200).fill(""));
    const lines = (await service.teacher.exportAnswers({ question: id })).trimEnd().split("\n");
    expect([lines.length, new Set(lines).size]).toEqual([1201, 1201]);
  });

  test("totals count the last attempt, and keep apart what awaits review", async () => {
    const first = await service.addQuestion({ quiz: "totalled" });
    const second = await service.addQuestion({ quiz: "totalled", maxScore: 10, reviewBelow: 1 });
    await service.addAnswers(first, [
      { student: "ann", answer: GOOD, score: 5 },
      { student: "ann", answer: WRONG, score: 1.5 },
      { student: "bob", answer: REFERENCE },
      GOOD,
    ]);
    const [pending] = await service.addAnswers(second, [{ student: "ann", answer: GOOD }]);
    expect(await all(service.teacher.listTotals("totalled"))).toEqual([
      { student: "ann", score: 1.5, provisionalScore: 1.5 + pending.score, maxScore: 15, answered: 2, pending: 1 },
      { student: "bob", score: 5, provisionalScore: 5, maxScore: 15, answered: 1, pending: 0 },
    ]);
  });

  test("a cursor gives just the results that changed since", async () => {
    const id = await service.addQuestion({ quiz: "synced" });
    const [a, b, c] = await service.addAnswers(id, [WRONG, "", { answer: GOOD, student: "leaver" }]);
    let cursor: string | undefined;
    const next = async (limit) => {
      const changes = await service.teacher.listChanges({ quiz: "synced", cursor, limit });
      cursor = changes.cursor;
      return [changes.items.map((each) => each.id), changes.more];
    };
    expect([await next(2), await next(2)]).toEqual([
      [[a.id, b.id], true],
      [[c.id], false],
    ]);
    await service.regrade(id);
    expect(await next()).toEqual([[], false]);
    // The newest change goes, and the next must not be given its number.
    await service.teacher.deleteStudent("leaver");
    await service.teacher.markAnswer(a.id, 2);
    expect(await next()).toEqual([[a.id], false]);
    await service.teacher.putQuestion(id, { ...TIDES, quiz: "synced", maxScore: 10 });
    expect(await next()).toEqual([[a.id, b.id], false]);
  });

  test("deleting a student removes their answers, and their marks stop being examples", async () => {
    const id = await service.addQuestion();
    const [kept] = await service.addAnswers(id, [{ student: "stays", answer: LIKE_WRONG }]);
    await service.addAnswers(id, [{ student: "goes", answer: WRONG, score: 5 }]);
    expect((await service.addAnswers(id, [{ student: "goes", answer: LIKE_WRONG }]))[0].grade).not.toEqual(kept.grade);
    expect(await service.teacher.deleteStudent("goes")).toEqual({ deleted: 2 });
    expect(await answersTo(id)).toEqual([kept]);
    expect((await service.addAnswers(id, [LIKE_WRONG]))[0].grade).toEqual(kept.grade);
  });
});
