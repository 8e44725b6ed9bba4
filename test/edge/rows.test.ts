// By D1's own counts of rows read and written, which are what Cloudflare limits and bills.
import { beforeAll, expect, test } from "vitest";
import { pick, seededRandom } from "../../shared/random.ts";
import { all, GOOD, LIKE_WRONG, TIDES, tokenFor, useService, WRONG } from "./service.ts";

const service = useService({ entry: "test/edge/metered-worker.ts" });
const meter = async () => (await service.send("GET", "/meter")).json;
async function costOf(work) {
  await meter();
  await work();
  return meter();
}
const numbered = (count) => Array.from({ length: count }, (_, i) => `The moon pulls the sea up by ${i} metres.`);

let [large, small] = ["", ""];
beforeAll(async () => {
  small = await service.addQuestion({ quiz: "small", access: "token" });
  await service.addAnswers(
    small,
    numbered(30).map((answer, at) => ({ answer, student: `s${at}` })),
  );
  large = await service.addQuestion({ quiz: "large", access: "token" });
  for (let part = 0; part < 5; part++) await service.addAnswers(large, Array(200).fill(""));
});

test.each([
  ["a poll from the start", 260, (teacher) => teacher.listChanges({ quiz: "small" })],
  ["an export", 250, () => service.send("GET", "/v1/export?quiz=small")],
  ["totals", 250, (teacher) => all(teacher.listTotals("small"))],
  ["a quiz's counts", 100, (teacher) => all(teacher.listQuestions({ quiz: "small" }))],
  ["a page of changes to a large quiz", 100, (teacher) => teacher.listChanges({ quiz: "large", limit: 10 })],
  ["a page of a course's changes", 150, (teacher) => teacher.listChanges({ limit: 10 })],
  ["a page of its answers by confidence", 150, () => service.send("GET", `/v1/questions/${large}/answers?limit=10`)],
  ["a page by arrival", 50, () => service.send("GET", `/v1/questions/${large}/answers?limit=10&order=received`)],
])("%s reads at most %i rows beside 1,000 others", async (_name, most, request) => {
  const { read, written } = await costOf(async () => expect((await request(service.teacher)).status ?? 200).toBe(200));
  expect([read > 10, written]).toEqual([true, 0]);
  expect(read).toBeLessThanOrEqual(most);
});

test("an idle poll reads a few rows, however much other quizzes have changed", async () => {
  const { cursor } = await service.teacher.listChanges({ quiz: "small" });
  expect((await costOf(() => service.teacher.listChanges({ quiz: "small", cursor }))).read).toBeLessThan(20);
});

test("an answer and a mark cost the same few rows in a large question, and a retry writes none", async () => {
  const student = service.student(await tokenFor("ann", { quiz: "large" }));
  const submit = () => student.submitAnswer(large, GOOD, "key");
  const { read, written } = await costOf(submit);
  expect(read).toBeLessThan(30);
  expect(written).toBeLessThanOrEqual(5);
  expect((await costOf(submit)).written).toBe(0);
  const { id } = await submit();
  const marking = await costOf(() => service.teacher.markAnswer(id, 1));
  expect(marking.read).toBeLessThan(80);
  expect(marking.written).toBeLessThanOrEqual(14);
});

test("a feed passes once over arrivals that have since changed, and not for every page before them", async () => {
  const [still, moved] = [await service.addQuestion({ quiz: "mixed" }), await service.addQuestion({ quiz: "mixed" })];
  const answers = [];
  for (const id of [still, moved, moved]) answers.push(...(await service.addAnswers(id, Array(200).fill(""))));
  await service.teacher.putQuestion(moved, { ...TIDES, quiz: "mixed", maxScore: 10 });
  const pages = [];
  const { read, mostQueries } = await costOf(async () => {
    while (pages.at(-1)?.more !== false)
      pages.push(await service.teacher.listChanges({ quiz: "mixed", limit: 20, cursor: pages.at(-1)?.cursor }));
  });
  expect(pages.map(({ items }) => items.length)).toEqual(Array(30).fill(20));
  expect(pages.flatMap(({ items }) => items.map(({ id }) => id))).toEqual(answers.map(({ id }) => id));
  expect(read).toBeLessThan(600 * 20);
  expect(mostQueries).toBeLessThan(10);
});

test("a page of totals reads the answers of its own students", async () => {
  const students = Array.from({ length: 200 }, (_, at) => ({ student: `s${1000 + at}`, answer: "" }));
  for (let question = 0; question < 3; question++)
    await service.addAnswers(await service.addQuestion({ quiz: "crowd" }), students.slice(question));
  let items = [];
  const { read } = await costOf(async () => {
    ({ items } = (await service.send("GET", "/v1/quizzes/crowd/totals?limit=4")).json);
  });
  expect(items.map(({ student, answered }) => `${student}: ${answered}`).join()).toBe(
    "s1000: 1,s1001: 2,s1002: 3,s1003: 3",
  );
  expect(read).toBeLessThan(100);
});

test("an import pays for encoding its marks, so the next student's request writes only their answer", async () => {
  const id = await service.addQuestion({ access: "open" });
  await service.addAnswers(
    id,
    numbered(20).map((answer) => ({ answer, score: 3 })),
  );
  expect((await costOf(() => service.student().submitAnswer(id, GOOD))).written).toBeLessThanOrEqual(5);
});

test("two questions with many long examples do not push each other out of the isolate", async () => {
  const ids = [await service.addQuestion({ access: "open" }), await service.addQuestion({ access: "open" })];
  // Blank space is cheap to grade, and as large to keep as words are.
  const marked = numbered(40).map((answer) => ({ answer: answer.padEnd(9000), score: 3 }));
  for (const id of ids) await service.addAnswers(id, marked);
  const answerBoth = async () => {
    for (const id of ids) await service.student().submitAnswer(id, GOOD);
  };
  await costOf(answerBoth);
  await costOf(answerBoth);
  expect((await costOf(answerBoth)).read).toBeLessThan(60);
});

test("a changed result writes two rows of the feed, and no counter for each", async () => {
  const id = await service.addQuestion();
  await service.addAnswers(id, Array(100).fill(""));
  const { written } = await costOf(() => service.teacher.putQuestion(id, { ...TIDES, quiz: "moved" }));
  expect(written).toBeLessThan(2 * 100 + 10);
});

test("deleting a question reads in step with its answers", async () => {
  const id = await service.addQuestion();
  await service.addAnswers(id, numbered(200));
  expect((await costOf(() => service.teacher.deleteQuestion(id))).read).toBeLessThan(200 * 20);
});

test.each([
  ["an id", "gone-7", ["gone-7"], ["Gone-7", "gone-70"]],
  ["a name", "ann lee", ["Ann Lee", "ANN LEE"], ["Ann Leed", "Anna Lee"]],
  ["an address", "Bo@x.example", ["bo@x.example", "BO@X.example", "Bo Ek bo@x.example"], ["Ek abo@x.example"]],
])("deleting a student by %s reads no other student's answers or links", async (quiz, student, going, staying) => {
  const teacher = await service.member(quiz.replace(" ", "-"));
  const crowd = Array.from({ length: 190 }, (_, at) => `${student.slice(0, 5)}${at + 100}@x.example`);
  const rows = [...going, ...staying, ...crowd].map((id) => ({
    student: id,
    ...(quiz === "a name" && { studentName: id }),
  }));
  for (const id of ["first", "second"]) {
    await teacher.putQuestion(id, { ...TIDES, quiz });
    await teacher.importAnswers(
      id,
      rows.map((row, at) => ({ ...row, rowId: `${at}`, answer: "" })),
    );
  }
  await teacher.createLinks(quiz, { students: rows });
  const { read } = await costOf(() => teacher.deleteStudent(student));
  for (const left of [teacher.listTotals(quiz), teacher.listLinks(quiz)])
    expect((await all(left)).map((each) => each.student).sort()).toEqual([...staying, ...crowd].sort());
  expect(read).toBeLessThan(crowd.length * 2);
});

test("deleting a student finds every spelling, among few ids that are almost theirs and among very many", async () => {
  const random = seededRandom(1);
  const spelt = (text) => text.replaceAll(/[a-z]/g, (letter) => (random() < 0.5 ? letter.toUpperCase() : letter));
  const name = "zoë 𠮷 o_hara-lindqvist";
  const almost = () => spelt(name.slice(0, pick([1, 2, 3, 8, 9, 12, 30], random))) + pick([..."0Q_q~é"], random);
  const id = await service.addQuestion();
  for (const count of [1, 2, 3, 4, 5, 6, 7, 8, 60]) {
    const students = Array.from({ length: count }, () => [spelt(name), almost()]).flat();
    await service.addAnswers(
      id,
      students.map((student) => ({ student, studentName: student, answer: "" })),
    );
    expect(await service.teacher.deleteStudent(spelt(name))).toEqual({ deleted: count });
  }
});

test("a page of quizzes counts only its own", async () => {
  const teacher = await service.member("listed");
  for (const [quiz, count] of Object.entries({ a: 10, b: 200, c: 200 })) {
    await teacher.putQuestion(quiz, { ...TIDES, quiz });
    await teacher.importAnswers(
      quiz,
      Array.from({ length: count }, (_, at) => ({ rowId: `${at}`, answer: "" })),
    );
  }
  const pageAfter = async (cursor = "") =>
    (await service.send("GET", `/v1/quizzes?limit=1${cursor && `&cursor=${cursor}`}`, { bearer: teacher.key })).json;
  const pages = [];
  const { read } = await costOf(async () => pages.push(await pageAfter()));
  while (pages.at(-1).next) pages.push(await pageAfter(pages.at(-1).next));
  expect(pages.map(({ items }) => items.map(({ id, counts }) => `${id}: ${counts.answers}`).join())).toEqual([
    "a: 10",
    "b: 200",
    "c: 200",
  ]);
  expect(read).toBeLessThan(60);
});

test("where no platform is registered, an answer asks nothing about scores", async () => {
  const student = service.student(await tokenFor("cy", { quiz: "large" }));
  await student.submitAnswer(large, GOOD);
  const { byQuery } = await costOf(async () => {
    for (const answer of numbered(5)) await student.submitAnswer(large, answer);
  });
  // The isolate looks again once a minute.
  expect(Object.entries(byQuery).filter(([sql, { runs }]) => sql.includes("platforms") && runs > 1)).toEqual([]);
});

test("an import of equal marked answers reads in step with their number", async () => {
  const id = await service.addQuestion();
  const add = () => service.addAnswers(id, Array(200).fill({ answer: WRONG, score: 1 }));
  const [first, , third] = [await costOf(add), await costOf(add), await costOf(add)];
  expect(third.read).toBeLessThan(1.5 * first.read);
  expect(first.read).toBeLessThan(200 * 40);
});

test("a regrade writes the grades that move and no others, and leaves none stale", async () => {
  const id = await service.addQuestion();
  const [taught, moved] = await service.addAnswers(id, [WRONG, LIKE_WRONG, ...Array(150).fill("")]);
  await service.teacher.markAnswer(taught.id, 5);
  const staleIn = async () => (await service.teacher.getQuestion(id)).counts.stale;
  expect(await staleIn()).toBe(151);
  expect((await costOf(() => service.teacher.startRegrade(id))).written).toBeLessThan(15);
  expect(await staleIn()).toBe(0);
  const answers = await all(service.teacher.listAnswers(id, { order: "received", limit: 500 }));
  expect(answers[1].score).toBeGreaterThan(moved.score);

  // A mark for one student teaches nothing, but the grade under it missed the regrade.
  await service.teacher.markAnswer(moved.id, 1, { studentOnly: true });
  await service.teacher.markAnswer(taught.id, 0);
  await costOf(() => service.teacher.startRegrade(id));
  await service.send("DELETE", `/v1/answers/${moved.id}/mark`);
  expect(await staleIn()).toBe(1);
});

test("with a tolerance, a regrade gives every score and review that an exact one does, in fewer writes", async () => {
  const regrade = async (tolerance) => {
    const id = await service.addQuestion();
    await service.addAnswers(
      id,
      numbered(12).map((answer) => ({ answer, score: 3 })),
    );
    const [first] = await service.addAnswers(id, numbered(40).slice(12));
    await service.teacher.markAnswer(first.id, 3);
    const { written } = await costOf(() => service.teacher.startRegrade(id, { tolerance }));
    const answers = await all(service.teacher.listAnswers(id, { order: "received" }));
    return { written, results: answers.map(({ score, status }) => [score, status]) };
  };
  const [exact, tolerant] = [await regrade(0), await regrade(0.1)];
  expect(tolerant.results).toEqual(exact.results);
  expect(tolerant.written).toBeLessThan(exact.written);
});

test("after an edit that outdates many long examples, the queue encodes them, and the student's grade follows", async () => {
  const long = (seed) => `${seed} ${`${GOOD} ${WRONG} `.repeat(10)}`;
  const id = await service.addQuestion({ quiz: "long", access: "token" });
  await service.addAnswers(
    id,
    Array.from({ length: 15 }, (_, at) => ({ answer: long(at), score: 2 })),
  );
  const references = ["a", "b", "c"].map(long);
  await service.teacher.putQuestion(id, { ...TIDES, references, quiz: "long", access: "token" });
  const student = service.student(await tokenFor("ann", { quiz: "long" }));
  await meter();
  const result = await student.submitAnswer(id, long(3));
  expect(result.status).toBe("pending");
  expect((await meter()).queueOperations).toBeGreaterThan(3);
  expect(await student.getResult(result.id)).toMatchObject({ status: "graded", score: 2 });
});

test("an answer that is sent to be graded later is stored at once, and graded on the queue", async () => {
  const request = { bearer: await tokenFor("bo", { quiz: "small" }), headers: { prefer: "respond-async" } };
  const body = { answer: TIDES.references[0] };
  const { json } = await service.send("POST", `/v1/questions/${small}/answers`, { ...request, body });
  expect(json.status).toBe("pending");
  await meter();
  expect(await service.student(request.bearer).getResult(json.id)).toMatchObject({ status: "graded", score: 5 });
});
