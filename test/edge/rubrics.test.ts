import { describe, expect, test } from "vitest";
import { Answer } from "../../shared/api/answers.ts";
import { readAnswerTable } from "../../shared/tables/read-answer-table.ts";
import { all, GOOD, LIKE_WRONG, TIDES, tokenFor, useService, WRONG } from "./service.ts";

const service = useService();
const answersTo = (id) => all(service.teacher.listAnswers(id, { order: "received" }));
const marksIn = async (id) => (await answersTo(id)).map(({ mark }) => mark);

// Rules decide these items, so every grade is known beforehand.
const exact = (id, text, points, feedback) => ({ id, text, points, match: "exact", feedback });
const SALT = exact("salt", "NaCl", 2, "Name the salt.");
const WATER = exact("water", "H2O", 1, "What else forms?");
const GAS = exact("gas", "Cl2", -1, "No gas is given off.");
const REACTION = { question: "What does the reaction make?", references: [], rubric: [SALT, WATER, GAS] };
const edit = (id, fields) => service.teacher.putQuestion(id, { ...REACTION, ...fields });

describe("a stored rubric", () => {
  test("sets the scale, needs no reference, and can be sent back as it was read", async () => {
    const id = await service.addQuestion(REACTION);
    const stored = await service.teacher.getQuestion(id);
    expect(stored).toMatchObject({ ...REACTION, maxScore: 3, revision: 1 });
    expect(await service.teacher.putQuestion(id, stored)).toEqual(stored);

    const [answer] = await service.addAnswers(id, ["It makes NaCl and Cl2"]);
    expect(Answer.parse(answer)).toEqual(answer);
    const feedback = [WATER.feedback, GAS.feedback];
    expect(answer).toMatchObject({ score: 1, feedback, grade: { feedback } });
    expect(answer.grade.items.map(({ met }) => met)).toEqual([true, false, true]);
    expect(await answersTo(id)).toEqual([answer]);
  });

  test.each([
    ["rubric.0.points", [GAS], /Cl2/],
    ["rubric.0.any", [{ any: 3, of: [SALT, WATER] }], /NaCl/],
    ["rubric.1.text", [SALT, { text: "3 blorps", match: "number", points: 1 }], /Item 2/],
    ["references", undefined, /model answer/],
  ])("a fault in %s is refused by name", async (field, rubric, naming) => {
    const errors = [{ field, message: expect.stringMatching(naming) }];
    await expect(service.addQuestion({ ...REACTION, rubric })).rejects.toMatchObject({ status: 422, errors });
  });
});

describe("ticks", () => {
  async function tickedClass(fields) {
    const id = await service.addQuestion({ ...REACTION, ...fields });
    const answers = await service.addAnswers(id, [
      { student: "ann", answer: "Table salt and water", items: ["water", "salt"] },
      { student: "bo", answer: "Salt and chlorine", items: ["salt", "gas"], score: 1 },
      { student: "cy", answer: "Salt, I copied this", items: ["salt"], score: 1.5 },
      { student: "di", answer: "Something wet", score: 0.75 },
    ]);
    return { id, answers };
  }

  test("new points move the marks that rest on them, with totals, revisions and the feed", async () => {
    const { id, answers } = await tickedClass({ quiz: "weights" });
    expect(answers.map(({ mark, restsOnItems }) => [mark, restsOnItems])).toEqual([
      [3, true],
      [1, true],
      [1.5, false],
      [0.75, undefined],
    ]);
    const { cursor } = await service.teacher.listChanges({ quiz: "weights" });
    await edit(id, { quiz: "weights", rubric: [SALT, WATER, { ...GAS, points: -0.5 }] });
    const { items } = await service.teacher.listChanges({ quiz: "weights", cursor });
    expect(items).toMatchObject([{ student: "bo", mark: 1.5, revision: 2, feedback: [WATER.feedback, GAS.feedback] }]);
    const late = service.teacher.markAnswer(answers[1].id, 0, { ifRevision: 1 });
    await expect(late).rejects.toMatchObject({ status: 409, current: { mark: 1.5 } });

    // The other marks keep their share of full marks.
    await edit(id, { quiz: "weights", rubric: [{ ...SALT, points: 5 }, WATER, GAS] });
    expect(await marksIn(id)).toEqual([6, 4, 3, 1.5]);
    expect((await all(service.teacher.listTotals("weights"))).map(({ score }) => score)).toEqual([6, 4, 3, 1.5]);
    await edit(id, { rubric: [{ any: 1, of: [WATER, SALT] }, GAS] });
    expect(await marksIn(id)).toEqual([2, 1, 1, 0.5]);
  });

  test("a removed item takes its ticks with it, and without any of its items the marks stand alone", async () => {
    const { id } = await tickedClass();
    await edit(id, { rubric: [SALT, WATER] });
    await edit(id, {});
    expect((await answersTo(id))[1]).toMatchObject({ mark: 2, items: ["salt"] });
    await edit(id, { rubric: [exact("new", "KCl", 6)] });
    expect(await marksIn(id)).toEqual([6, 4, 3, 1.5]);
    expect((await answersTo(id)).filter(({ items }) => items)).toEqual([]);
  });

  test("items without ids cannot change places under their ticks", async () => {
    const [salt, water] = [SALT, WATER].map(({ id, ...item }) => item);
    const id = await service.addQuestion({ ...REACTION, rubric: [water, salt] });
    await edit(id, { rubric: [salt, water] });
    await service.addAnswers(id, [{ answer: "Salt", items: ["1"] }]);
    await expect(edit(id, { rubric: [water, salt] })).rejects.toMatchObject({ errors: [{ field: "rubric.0.id" }] });
    await edit(id, {
      rubric: [
        { ...water, id: "2" },
        { ...salt, id: "1" },
      ],
    });
    expect(await marksIn(id)).toEqual([2]);
  });

  test("given while the points change, they end at the points that stand", async () => {
    const id = await service.addQuestion(REACTION);
    const answers = await service.addAnswers(id, ["a", "b", "c", "d"]);
    const sets = [["salt"], ["water"], ["salt", "water"], ["salt", "gas"]];
    await Promise.all(
      answers.flatMap((answer, i) => [
        service.teacher.markAnswer(answer.id, sets[i]),
        edit(id, { rubric: [{ ...SALT, points: 3 + i }, WATER, GAS] }),
        service.addAnswers(id, [{ answer: `row ${i}`, items: ["water"] }]),
      ]),
    );
    const [{ points }] = (await service.teacher.getQuestion(id)).rubric;
    expect(await marksIn(id)).toEqual([points, 1, points + 1, points - 1, 1, 1, 1, 1]);
  });

  test("are examples for each item at once, even where the sum stays, unless they are for one student", async () => {
    const rubric = [
      { id: "moon", text: "The moon pulls on the oceans", points: 1 },
      { id: "sun", text: "The sun adds to the effect", points: 1 },
    ];
    const id = await service.addQuestion({ ...TIDES, rubric });
    const chances = async () => (await service.addAnswers(id, [LIKE_WRONG]))[0].grade.items.map((it) => it.probability);
    const [wrong] = await service.addAnswers(id, [WRONG, { answer: GOOD, items: ["moon", "sun"] }]);
    const before = await chances();
    await service.teacher.markAnswer(wrong.id, ["moon"]);
    const [moon, sun] = await chances();
    expect(moon).toBeGreaterThan(Math.max(before[0], sun) + 0.2);
    await service.teacher.markAnswer(wrong.id, ["sun"]);
    expect((await chances())[1]).toBeGreaterThan(sun + 0.2);
    expect((await service.addAnswers(id, [WRONG]))[0].grade.items).toMatchObject([{ met: false }, { met: true }]);
    await service.teacher.markAnswer(wrong.id, ["sun"], { studentOnly: true });
    expect(await chances()).toEqual(before);
  });

  test.each([
    ["items.1", REACTION, { items: ["salt", "pepper"] }],
    ["items", {}, { items: ["salt"] }],
    ["score", REACTION, { comment: "Good." }],
  ])("a mark with a fault in %s is refused", async (field, fields, body) => {
    const [{ id }] = await service.addAnswers(await service.addQuestion(fields), ["Salt"]);
    const { status, json } = await service.send("PUT", `/v1/answers/${id}/mark`, { body });
    expect([status, json.errors[0].field]).toEqual([422, field]);
  });
});

describe("feedback", () => {
  test("follows the ticks, and is not the grader's where it was overruled or read other items", async () => {
    const id = await service.addQuestion(REACTION);
    const [{ id: answerId }] = await service.addAnswers(id, ["NaCl"]);
    const feedbackFor = async (...mark) => (await service.teacher.markAnswer(answerId, ...mark)).feedback;
    expect(await feedbackFor(["water"], { comment: " See me. " })).toEqual([SALT.feedback, "See me."]);
    expect(await feedbackFor(2)).toEqual([WATER.feedback]);
    expect(await feedbackFor(3, { comment: "Fine." })).toEqual(["Fine."]);
    expect((await service.teacher.unmarkAnswer(answerId)).feedback).toEqual([WATER.feedback]);
    await edit(id, { rubric: [SALT, { ...WATER, feedback: "And water." }, GAS] });
    expect((await answersTo(id))[0].feedback).toEqual(["And water."]);
    await edit(id, { rubric: [SALT, { ...WATER, text: "Na" }, GAS] });
    expect((await answersTo(id))[0].feedback).toBeUndefined();
  });

  test.each([
    [{}, [false, false, false]],
    [{ showFeedback: "immediately" }, [true, true, true]],
    [{ showFeedback: "immediately", reviewBelow: 1 }, [false, true, true]],
    [{ showFeedback: "marked" }, [false, true, true]],
    [{ showFeedback: "closed" }, [false, false, true]],
  ])("with %j, a student sees it when sent, marked and closed: %j", async (settings, expected) => {
    const id = await service.addQuestion({ ...REACTION, ...settings, access: "token" });
    const student = service.student(await tokenFor("eve", { questions: [id] }));
    const sent = await student.submitAnswer(id, "NaCl");
    await service.teacher.markAnswer(sent.id, ["salt"]);
    const marked = await student.getResult(sent.id);
    await edit(id, { ...settings, access: "closed" });
    const prompt = await student.getPrompt(id);
    const seen = [sent, marked, prompt.last].map(({ feedback }) => feedback);
    expect(seen).toEqual(expected.map((isShown) => (isShown ? [WATER.feedback] : undefined)));
    expect(JSON.stringify([sent, marked, prompt])).not.toMatch(/H2O|Cl2/);
  });

  test("goes to Moodle as text where it is due, with the last attempts' total and nobody who awaits review", async () => {
    const quiz = { ...REACTION, quiz: "Moodle" };
    const shown = await service.addQuestion({ ...quiz, question: "Is a<b?", showFeedback: "immediately" });
    const kept = await service.addQuestion({ ...quiz, reviewBelow: 1 });
    const [ann, bo, cy] = ["ann", "bo", "cy"].map((name) => `${name}@example.org`);
    await service.addAnswers(shown, [
      { student: ann, answer: "Nothing forms", items: [] },
      { student: ann, answer: "Salt", items: ["salt"], comment: "=x<y & so\n<b>on</b>" },
      { student: bo, answer: "NaCl and H2O" },
      { student: cy, answer: "NaCl" },
      { answer: "H2O" },
    ]);
    await service.addAnswers(kept, [
      { student: ann, answer: "Gas", score: 0.5, comment: "Not for them yet." },
      { student: cy, answer: "H2O" },
    ]);
    const { headers, text } = await service.send("GET", "/v1/quizzes/Moodle/gradebook?format=moodle");
    expect(text.split("\n")).toEqual([
      "Email address,Moodle,Feedback",
      `${ann},2.5,"<p><b>Is a&lt;b?</b><br>What else forms?<br>=x&lt;y &amp; so<br>&lt;b&gt;on&lt;/b&gt;</p>"`,
      `${bo},3,`,
      "",
    ]);
    expect(headers.get("earthmark-left-out")).toBe("1");
    expect(await service.teacher.getGradebook("Moodle")).toBe(text);
    await expect(service.teacher.getGradebook("other")).rejects.toMatchObject({ status: 404 });
    await service.addQuestion({ ...quiz, expectedRows: 2 });
    await expect(service.teacher.getGradebook("Moodle")).rejects.toMatchObject({ status: 409 });
  });

  test("is exported as text, beside a rubric that reads back", async () => {
    const id = await service.addQuestion(REACTION);
    await service.addAnswers(id, [{ answer: "Salt and water", items: ["salt", "water"], comment: "=1+1" }, "H2O"]);
    const csv = await service.teacher.exportAnswers({ question: id });
    expect(csv).toContain("'=1+1");
    const { header, rows, questions } = readAnswerTable({ name: "a.csv", bytes: new TextEncoder().encode(csv) });
    expect(rows.map(({ cells }) => cells[header.indexOf("final_feedback")])).toEqual(["=1+1", SALT.feedback]);
    expect(questions).toMatchObject([{ rubric: REACTION.rubric, maxScore: 3, answers: [{ score: 3 }, {}] }]);
  });
});
