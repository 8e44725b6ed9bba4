import { describe, expect, test } from "vitest";
import { useChatStandIn } from "../chat-stand-in.ts";
import { tableRows } from "./routes.ts";
import { all, GOOD, LIKE_WRONG, REFERENCE, TIDES, tokenFor, useService, WRONG } from "./service.ts";

const standIn = useChatStandIn();
const service = useService({ entry: "test/edge/probe-worker.ts", variables: () => standIn.settings });
const sql = (query) => service.send("POST", "/sql", { body: query });
let readRows: () => Promise<Set<string>>;
async function everythingStored() {
  readRows ??= await tableRows(sql);
  return [...(await readRows())].join("\n");
}
const refusal = (call) => call.then(JSON.stringify, ({ status }) => status);
const gradeOf = async (id, answer) => (await service.addAnswers(id, [answer]))[0].grade;
const questionsOf = (quiz) => all(service.teacher.listQuestions({ quiz }));

describe("a key", () => {
  test("is shown once, stored only as a hash, and stops as it is revoked", async () => {
    const teacher = await service.member("Keys", "teacher", "Tam");
    const { key, ...made } = await teacher.createKey({ course: "Keys", role: "marker", name: "Sam" });
    expect(await all(teacher.listKeys())).toEqual([expect.objectContaining({ name: "Tam" }), made]);
    expect(await all(service.teacher.listKeys())).toContainEqual(made);
    const stored = await everythingStored();
    expect(stored).toContain(made.id);
    expect(stored).not.toContain(key.slice(-16));

    const whose = () => service.send("GET", "/v1/me", { bearer: key });
    expect((await whose()).json).toEqual({ course: "Keys", role: "marker", name: "Sam" });
    await teacher.revokeKey(made.id);
    expect((await whose()).json).toMatchObject({ status: 401, detail: expect.stringContaining("revoked") });
    expect(await all(teacher.listKeys())).toHaveLength(1);
  });

  test("cannot be made an owner's, and a marker's cannot spend on the remote judge", async () => {
    expect(await refusal(service.teacher.createKey({ course: "Keys", role: "owner", name: "Sam" }))).toBe(422);
    const marker = await service.member("Keys", "marker");
    expect(await refusal(marker.grade({ ...TIDES, answer: GOOD, judge: "remote", reviewBelow: 1 }))).toBe(403);
    expect(standIn.calls).toEqual([]);
  });
});

describe("between two courses with the same question", () => {
  test("no mark teaches, and no token opens the other's", async () => {
    const [one, two] = [await service.member("one"), await service.member("two")];
    for (const teacher of [one, two]) await teacher.putQuestion("tides", { ...TIDES, quiz: "quiz", access: "token" });
    // Even with one stamp, the examples that an isolate holds are not the other's.
    await one.importAnswers("tides", [{ rowId: "1", student: "ann", answer: WRONG, score: 4.75 }]);
    await sql("UPDATE questions SET marks_stamp = 'same' WHERE course IN ('one', 'two')");
    const row = [{ rowId: "2", answer: WRONG }];
    expect((await one.importAnswers("tides", row))[0].score).toBe(4.75);
    expect((await two.importAnswers("tides", row))[0].score).toBe((await two.grade({ ...TIDES, answer: WRONG })).score);

    const annOf = async (course) => service.student(await tokenFor("ann", { course, quiz: "quiz" }));
    expect(await (await annOf("one")).getPrompt("tides")).toMatchObject({ lastAnswer: WRONG });
    expect(await (await annOf("two")).submitAnswer("tides", GOOD)).toMatchObject({ attempt: 1 });
    expect(await refusal((await annOf(undefined)).getPrompt("tides"))).toBe(404);
  });

  test("no verdict of the remote judge is shared", async () => {
    const request = { ...TIDES, answer: "The moon tugs at the sea.", judge: "remote", reviewBelow: 1 };
    const [one, two] = [await service.member("one"), await service.member("two")];
    const calls = [];
    for (const teacher of [one, one, two]) calls.push((await teacher.grade(request)) && standIn.calls.length);
    expect(calls).toEqual([1, 1, 2]);
  });
});

describe("the history of a mark", () => {
  test("tells who, when, from what to what, and by which grader", async () => {
    const [sam, kim] = [
      await service.member("default", "marker", "Sam"),
      await service.member("default", "marker", "Kim"),
    ];
    const [{ id, score, grade }] = await service.addAnswers(await service.addQuestion(), [WRONG]);
    const first = { from: null, to: score, maxScore: 5, isMark: false, by: null, model: grade.model };
    expect(await sam.getHistory(id)).toMatchObject([first]);

    const { revision } = await sam.markAnswer(id, 1.25);
    await sam.markAnswer(id, 1.25, { comment: "Only the comment is new." });
    await kim.markAnswer(id, 1.25);
    expect(await refusal(sam.markAnswer(id, 5, { ifRevision: revision }))).toBe(409);
    await kim.markAnswers([{ id, score: 0 }]);
    await service.teacher.unmarkAnswer(id);
    await sam.unmarkAnswer(id);
    await service.teacher.revokeKey(sam.keyId);

    const history = await kim.getHistory(id);
    expect(history).toMatchObject([
      first,
      { from: score, to: 1.25, isMark: true, by: "Sam", model: grade.model },
      { from: 1.25, to: 1.25, isMark: true, by: "Kim" },
      { from: 1.25, to: 0, isMark: true, by: "Kim" },
      { from: 0, to: score, isMark: false, by: "Owner" },
    ]);
    const times = history.map(({ at }) => at);
    expect(times).toEqual(times.toSorted());
    expect(Math.abs(Date.parse(times[4]) - Date.now())).toBeLessThan(3_600_000);
  });

  test("has an imported mark, a regrade that moves a score, and the edit of a rubric", async () => {
    const rubric = (points) => [
      { id: "moon", text: "The moon's gravity", points },
      { id: "bulge", text: "The water bulges", points: 5 - points },
    ];
    const id = await service.addQuestion({ rubric: rubric(2) });
    const [ticked, equal] = await service.addAnswers(id, [{ answer: WRONG, items: ["moon"] }, WRONG]);
    const editor = await service.member("default", "teacher", "Tam");
    await editor.putQuestion(id, { ...TIDES, rubric: rubric(1.25) });
    await service.regrade(id);
    await service.regrade(id);
    expect(await editor.getHistory(ticked.id)).toMatchObject([
      { from: null, to: 2, isMark: true, by: "Owner" },
      { from: 2, to: 1.25, isMark: true, by: "Tam" },
    ]);
    expect(await editor.getHistory(equal.id)).toMatchObject([
      { to: equal.score },
      { from: equal.score, to: 1.25, isMark: false, by: null, model: equal.grade.model },
    ]);
  });
});

describe("a link", () => {
  const open = (link, join) => service.student().openLink({ link, join });
  const ownSecret = () => crypto.randomUUID();

  test("opens one student's quiz, which the teacher opens, closes and releases", async () => {
    const teacher = await service.member("Links");
    for (const id of ["a", "b"]) await teacher.putQuestion(id, { ...TIDES, quiz: "quiz", reveal: "nothing" });
    const students = [{ student: "Ann@School.example", studentName: "Ann" }, { student: "bo" }];
    const links = await teacher.createLinks("quiz", { students });
    expect(await teacher.createLinks("quiz", { students: [{ student: "ann@school.example" }] })).toEqual([links[0]]);
    const { isOpen, student } = await open(links[0].secret);
    expect([isOpen, student.name, student.questions]).toEqual([false, "Ann", ["a", "b"]]);
    const ann = service.student(student.token);
    expect(await refusal(ann.getPrompt("a"))).toBe(403);

    await teacher.changeQuiz("quiz", { isOpen: true });
    const { id } = await ann.submitAnswer("a", GOOD);
    await teacher.changeQuiz("quiz", { isOpen: false });
    expect(await refusal(ann.submitAnswer("b", GOOD))).toBe(403);
    await teacher.markAnswer(id, 4.25, { comment: "Well put." });
    const withheld = { id, status: "final", attempt: 1 };
    expect(await ann.getResult(id)).toEqual(withheld);
    expect((await teacher.changeQuiz("quiz", { isReleased: true })).counts).toMatchObject({ marked: 1 });
    expect(await ann.getResult(id)).toEqual({ ...withheld, score: 4.25, maxScore: 5, feedback: ["Well put."] });
    expect(await refusal(service.student((await open(links[1].secret)).student.token).getResult(id))).toBe(404);
    await teacher.changeQuiz("quiz", { isReleased: false });
    expect(await ann.getResult(id)).toEqual(withheld);
    expect((await teacher.getQuestion("a")).version).toBe(1);
    expect(await all(teacher.listTotals("quiz"))).toMatchObject([
      { student: "ann@school.example", studentName: "Ann" },
    ]);

    await teacher.revokeLink(links[0].secret);
    expect(await refusal(open(links[0].secret))).toBe(404);
    const [again] = await teacher.createLinks("quiz", { students: [students[0]] });
    expect((await service.student((await open(again.secret)).student.token).getPrompt("a")).lastAnswer).toBe(GOOD);
  });

  test("for the class lets each id in once, and a lost reply be asked for again", async () => {
    const id = await service.addQuestion({ quiz: "class", access: "token" });
    await service.addAnswers(id, [{ student: "s-9", answer: GOOD }]);
    const [{ secret }] = await service.teacher.createLinks("class");
    expect(await open(secret)).toEqual({ quiz: "class", isOpen: true });

    const rivals = [ownSecret(), ownSecret()].map((link) => ({ student: "Cy@school.example", link }));
    const outcomes = await Promise.all(rivals.map((join) => refusal(open(secret, join))));
    expect(outcomes.filter((outcome) => outcome === 409)).toHaveLength(1);
    const winner = rivals[1 - outcomes.indexOf(409)];
    expect((await open(secret, winner)).student.name).toBe("cy@school.example");
    expect((await open(winner.link)).student.name).toBe("cy@school.example");
    for (const student of ["CY@school.example", "s-9", "S-9"])
      expect(await refusal(open(secret, { student, link: ownSecret() })), student).toBe(409);
    expect(await refusal(open(secret, { student: "di", link: secret }))).toBe(409);

    await service.teacher.changeQuiz("class", { isOpen: false });
    expect(await refusal(open(secret, { student: "di", link: ownSecret() }))).toBe(409);
    const firstPage = (await service.send("GET", "/v1/quizzes/class/links?limit=1")).json;
    const secondPage = (await service.send("GET", `/v1/quizzes/class/links?cursor=${firstPage.next}`)).json;
    expect([...firstPage.items, ...secondPage.items].map(({ student }) => student)).toEqual([
      null,
      "cy@school.example",
    ]);
  });

  test.each([
    ["is deleted", (_, quiz) => service.teacher.deleteQuiz(quiz)],
    ["loses its last question", (id) => service.teacher.putQuestion(id, TIDES)],
  ])("does not open a later quiz of the same name, once its own %s", async (quiz, end) => {
    const id = await service.addQuestion({ quiz });
    const [{ secret }] = await service.teacher.createLinks(quiz, { students: [{ student: "ann" }] });
    await end(id, quiz);
    await service.addQuestion({ quiz });
    expect(await refusal(open(secret))).toBe(404);
  });
});

test("a late file adds students and corrections, and keeps every mark", async () => {
  const id = await service.addQuestion({ quiz: "late", reviewBelow: 0 });
  const rows = ["ann", "bo"].map((student) => ({ rowId: student, student, answer: `${WRONG} ${student}` }));
  const [ann, bo] = await service.teacher.importAnswers(id, rows);
  const marked = await service.teacher.markAnswers([ann, bo].map((each) => ({ id: each.id, score: 1.25 })));
  const late = await service.teacher.importAnswers(id, [
    ...rows.map((row) => ({ ...row, score: 5 })),
    { rowId: "bo, corrected", student: "bo", answer: GOOD, score: 4 },
    { rowId: "cy", student: "cy", answer: REFERENCE },
  ]);
  expect(late.slice(0, 2)).toEqual(marked);
  expect((await all(service.teacher.listTotals("late"))).map(({ score }) => score)).toEqual([1.25, 4, 5]);
  expect(await all(service.teacher.listStudentAnswers("bo", { quiz: "late" }))).toMatchObject([
    { attempt: 1, mark: 1.25 },
    { attempt: 2, mark: 4 },
  ]);
});

describe("a copy for next term", () => {
  async function copyOf(quiz, answers, fields) {
    const original = await service.addQuestion({ quiz, access: "token", ...fields });
    await service.addAnswers(original, answers);
    const made = await service.teacher.copyQuiz(quiz, `${quiz} 2`);
    return { original, made, copy: (await questionsOf(made.id))[0] };
  }

  test("is closed and empty, and grades as the original does", async () => {
    const answers = [
      { student: "ann", answer: WRONG, score: 4.75 },
      { student: "bo", answer: GOOD, score: 0.25, studentOnly: true },
      { student: "cy", answer: "", score: 5 },
      { student: "di", answer: REFERENCE, score: 1 },
    ];
    const examples = [{ answer: "The sun.", score: 0.75 }];
    const { original, made, copy } = await copyOf("autumn", answers, { examples, expectedRows: 4 });
    expect(made).toMatchObject({ questions: 1, counts: { answers: 0, missing: 0 } });
    expect(copy).toMatchObject({ ...TIDES, examples, access: "closed", reveal: "nothing" });
    const texts = [WRONG, LIKE_WRONG, GOOD, "", REFERENCE, "The sun."];
    const gradesIn = async (id) => (await service.addAnswers(id, texts)).map(({ grade }) => grade);
    const grades = await gradesIn(copy.id);
    expect(grades).toEqual(await gradesIn(original));
    expect([grades[0].score, grades[3].score, grades[4].needsReview]).toEqual([4.75, 0, true]);

    expect(await refusal(service.teacher.copyQuiz("autumn", "autumn 2"))).toBe(409);
    expect(await questionsOf("autumn 2")).toHaveLength(1);
  });

  test("keeps what was taught through an edit, until the text is marked anew", async () => {
    const rubric = (points) => [
      { id: "moon", text: "The moon's gravity", points },
      { id: "bulge", text: "The water bulges", points: 1 },
    ];
    const { copy } = await copyOf("ticked", [{ answer: WRONG, items: ["moon"] }], { rubric: rubric(2) });
    await service.teacher.putQuestion(copy.id, { ...TIDES, quiz: "ticked 2", rubric: rubric(3) });
    const [answer] = await service.addAnswers(copy.id, [WRONG]);
    expect(answer).toMatchObject({ score: 3, maxScore: 4, status: "graded" });
    await service.teacher.markAnswer(answer.id, ["bulge"]);
    expect(await gradeOf(copy.id, WRONG)).toMatchObject({ score: 1, needsReview: false });
    await service.teacher.unmarkAnswer(answer.id);
    expect(await gradeOf(copy.id, WRONG)).toMatchObject({ score: 3 });
  });

  test("names nobody, and loses a deleted student's text, as its own copies do", async () => {
    const zed = { student: "zed@school.example", studentName: "Zebedee", answer: "Krakens stir the sea." };
    const answers = [
      { ...zed, score: 4.75, comment: "Zany!" },
      { student: "yan", answer: WRONG, score: 3.25 },
    ];
    await copyOf("gone", answers);
    await service.teacher.createLinks("gone", { students: [{ student: zed.student }] });
    await service.teacher.copyQuiz("gone 2", "gone 3");
    await service.teacher.deleteQuiz("gone");
    expect(await everythingStored()).not.toMatch(/zed@|Zebedee|Zany/);

    const [{ id }] = await questionsOf("gone 3");
    await service.addAnswers(id, [{ ...zed, student: "Zed@school.example" }]);
    await service.teacher.createLinks("gone 3", { students: [{ student: zed.student }] });
    expect(await all(service.teacher.listAnswers(id))).toMatchObject([{ score: 4.75 }]);
    expect(await service.teacher.deleteStudent("ZED@school.example")).toEqual({ deleted: 1 });
    expect(await everythingStored()).not.toMatch(/Krakens|zed@|Zebedee/i);
    expect((await gradeOf(id, zed.answer)).score).not.toBe(4.75);
    expect((await gradeOf(id, WRONG)).score).toBe(3.25);
  });
});

test("the gradebook files have each settled total, and no row for a student who awaits review", async () => {
  const quiz = { quiz: "Week 1", reviewBelow: 1 };
  const [first, second] = [await service.addQuestion(quiz), await service.addQuestion({ ...quiz, maxScore: 10 })];
  const [ann, bo] = ["ann@school.example", "bo@school.example"];
  await service.addAnswers(first, [
    { student: ann, studentName: "Lee, Ann", answer: GOOD, score: 4.5, comment: "Good & clear" },
    { student: bo, studentName: "=Bo", answer: WRONG, score: 0 },
    { answer: "Nobody's.", score: 1 },
  ]);
  const [waiting] = await service.addAnswers(second, [{ student: bo, answer: LIKE_WRONG }]);
  const file = async (query) => {
    const { text, headers } = await service.send("GET", `/v1/quizzes/Week 1/gradebook?${query}`);
    return [...text.trimEnd().split("\n"), Number(headers.get("earthmark-left-out"))];
  };
  const canvas = ["Student,ID,SIS User ID,SIS Login ID,Section,Week 1", "Points Possible,,,,,15"];
  expect(await file("format=moodle")).toEqual(["Email address,Week 1,Feedback", `${ann},4.5,`, 1]);
  expect(await file("format=canvas")).toEqual([...canvas, `"Lee, Ann",,,${ann},,4.5`, 1]);

  await service.teacher.markAnswer(waiting.id, 10 / 3);
  await service.teacher.changeQuiz("Week 1", { isReleased: true });
  expect((await file("format=moodle")).slice(1)).toEqual([
    `${ann},4.5,"<p><b>${TIDES.question}</b><br>Good &amp; clear</p>"`,
    `${bo},3.33333,`,
    0,
  ]);
  await service.addAnswers(first, [{ student: "1042", answer: REFERENCE, score: 5 }]);
  expect((await file("format=canvas")).slice(3)).toEqual([`'=Bo,,,${bo},,3.33333`, "1042,,1042,,,5", 0]);
  const byCanvasId = await file("format=canvas&studentId=canvas&assignment=123");
  expect([byCanvasId[0], byCanvasId[4]]).toEqual([`${canvas[0]} (123)`, "1042,1042,,,,5"]);
});
