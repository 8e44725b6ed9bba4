import Papa from "papaparse";
import { expect, test } from "vitest";
import { readFixture } from "./package.ts";
import { useReleasedClass } from "./released-class.ts";

const { replies, exported, regrade } = readFixture("class.json");
const service = useReleasedClass();

test.each(Object.keys(replies))("%s holds all that it held", async (path) => {
  // These two follow the grader's version.
  const lasting = (key, value) => (key === "stale" || key === "textKey" ? undefined : value);
  expect(await service.get(path)).toMatchObject(JSON.parse(JSON.stringify(replies[path], lasting)));
});

test("the export holds every row and column", async () => {
  const rowsOf = (csv) => Papa.parse(csv, { header: true, skipEmptyLines: true }).data;
  expect(rowsOf(await service.teacher.exportAnswers({ quiz: "week-1" }))).toMatchObject(rowsOf(exported));
});

test("attempts are still counted, and one that is sent again is the same", async () => {
  const ann = await service.student("ann");
  const { last } = await ann.getPrompt("tides");
  expect(last).toMatchObject({ attempt: 2, status: "final", score: 5 });
  const again = await ann.submitAnswer("tides", "Gravity from the moon pulls the ocean water into a bulge.", "ann-2");
  expect(again.id).toBe(last.id);
  expect((await ann.submitAnswer("tides", "The moon.")).attempt).toBe(3);
  await expect(ann.submitAnswer("tides", "The sun.")).rejects.toMatchObject({ status: 409 });
});

test("the feed has each stored answer once, and goes on from its end with a new one", async () => {
  const { items, cursor } = await service.teacher.listChanges({ quiz: "week-1" });
  const rows = Papa.parse(await service.teacher.exportAnswers({ quiz: "week-1" }), { skipEmptyLines: true }).data;
  expect([items.length, new Set(items.map(({ id }) => id)).size]).toEqual(Array(2).fill(rows.length - 1));
  const { id } = await (await service.student("newcomer")).submitAnswer("tides", "The moon.");
  expect((await service.teacher.listChanges({ quiz: "week-1", cursor })).items).toMatchObject([{ id }]);
});

test("marks still settle equal answers, a dispute still goes to review, and an import adds no row twice", async () => {
  const equal = { rowId: "new", answer: "STRONG winds blow the waves up the beach twice a day" };
  expect(await service.teacher.importAnswers("tides", [equal])).toMatchObject([{ score: 3.25, status: "graded" }]);
  const [first] = await service.answersTo("rust");
  const rows = [
    { rowId: "1", student: "ann", answer: "It gets wet." },
    { rowId: "new", answer: "It gets wet!" },
  ];
  const imported = await service.teacher.importAnswers("rust", rows);
  expect(imported).toMatchObject([{ id: first.id, mark: 4 }, { status: "pending" }]);
});

test("the regrade that was under way goes on to its end", async () => {
  expect(regrade).toMatchObject({ status: "running", done: 4 });
  await expect
    .poll(() => service.teacher.getRegrade("seasons"))
    .toMatchObject({ status: "done", total: 12, done: 12, failed: 0 });
  const [marked, ...others] = await service.answersTo("seasons");
  expect(marked.mark).toBe(4);
  expect(others.map(({ grade }) => grade.questionVersion)).toEqual(Array(12).fill(2));
});

test("it all lies in the default course, which the released key opens and another course's does not", async () => {
  expect(await service.teacher.getCaller()).toMatchObject({ course: "default", role: "owner" });
  const quizzesOf = async (course) => {
    const { key } = await service.teacher.createKey({ course, role: "marker", name: "Sam" });
    return (await service.get("/v1/quizzes", key)).items;
  };
  expect(await quizzesOf("default")).toEqual((await service.get("/v1/quizzes")).items);
  expect(await quizzesOf("another")).toEqual([]);
});

test("a mark from before begins its history, by nobody known, and teaches in a copy", async () => {
  await service.teacher.copyQuiz("week-1", "next term");
  const { id } = (await service.get("/v1/questions?quiz=next term")).items.find((each) => each.id.endsWith(":tides"));
  const marked = (await service.answersTo("tides")).find(({ mark }) => mark === 3.25);
  const equal = { rowId: "1", answer: marked.answer };
  expect(await service.teacher.importAnswers(id, [equal])).toMatchObject([{ score: 3.25, status: "graded" }]);

  await service.teacher.markAnswer(marked.id, 3);
  expect(await service.teacher.getHistory(marked.id)).toMatchObject([
    { to: 3.25, isMark: true, by: null },
    { from: 3.25, to: 3, by: "Owner" },
  ]);
});
