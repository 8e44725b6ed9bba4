import { describe, expect, onTestFinished, test, vi } from "vitest";
import { seededRandom } from "../../shared/random.ts";
import { readAnswerTable } from "../../shared/tables/read-answer-table.ts";
import { API_KEY, all, GOOD, TIDES, useService, WRONG } from "./service.ts";

const service = useService({ entry: "test/edge/probe-worker.ts" });
const answersTo = (id) => all(service.teacher.listAnswers(id, { order: "received" }));
const sql = (body) => service.send("POST", "/sql", { body });
const statusesOf = async (calls) =>
  (await Promise.allSettled(calls)).map((each) => (each.status === "fulfilled" ? 200 : each.reason.status));

describe("a write that says what it rests on", () => {
  test("a mark on an older revision gets 409 and the answer as it stands; one that does not say goes through", async () => {
    const [{ id, revision }] = await service.addAnswers(await service.addQuestion(), [GOOD]);
    const current = await service.teacher.markAnswer(id, 4, { ifRevision: revision });
    const conflict = { status: 409, errors: [{ field: "ifRevision" }], current };
    await expect(service.teacher.markAnswer(id, 1, { ifRevision: revision })).rejects.toMatchObject(conflict);
    await expect(service.teacher.unmarkAnswer(id, { ifRevision: revision })).rejects.toMatchObject(conflict);
    expect(await service.teacher.markAnswer(id, 2)).toMatchObject({ mark: 2, revision: revision + 2 });
    expect(await service.teacher.unmarkAnswer(id, { ifRevision: revision + 2 })).toMatchObject({ mark: null });
  });

  test("of marks sent at once, the database takes one request whole and none of the others", async () => {
    const question = await service.addQuestion();
    const answers = await service.addAnswers(question, [GOOD, WRONG]);
    const marksOf = (score) => answers.map(({ id, revision }) => ({ id, score, ifRevision: revision }));
    const statuses = await statusesOf([0, 1, 2, 3, 4, 5].map((score) => service.teacher.markAnswers(marksOf(score))));
    expect(statuses.toSorted()).toEqual([200, 409, 409, 409, 409, 409]);
    const stored = await answersTo(question);
    expect(stored.map(({ mark }) => mark)).toEqual(Array(2).fill(statuses.indexOf(200)));

    const mixed = [{ ...marksOf(0.5)[0], ifRevision: stored[0].revision }, marksOf(0.5)[1]];
    const conflict = { errors: [{ field: "marks.1.ifRevision" }], current: [stored[1]] };
    await expect(service.teacher.markAnswers(mixed)).rejects.toMatchObject(conflict);
    expect(await answersTo(question)).toEqual(stored);
  });

  test("a regrade is no conflict, nor is the same write sent again", async () => {
    const question = await service.addQuestion();
    const [{ id, revision }] = await service.addAnswers(question, [WRONG]);
    await service.teacher.putQuestion(question, { references: [WRONG] });
    await service.regrade(question);
    const write = () => service.teacher.markAnswer(id, 3, { ifRevision: revision, markId: "one press" });
    expect(await write()).toEqual(await write());
  });

  test("a mark travels with its scale, and a new scale is a new revision", async () => {
    const question = await service.addQuestion();
    const [{ id, revision }] = await service.addAnswers(question, [GOOD]);
    await service.teacher.putQuestion(question, { ...TIDES, maxScore: 2 });
    await expect(service.teacher.markAnswer(id, 4, { ifRevision: revision })).rejects.toMatchObject({ status: 409 });
    expect(await service.teacher.markAnswer(id, 4, { maxScore: 5 })).toMatchObject({ mark: 1.6, maxScore: 2 });
    await expect(service.teacher.markAnswer(id, 2, { maxScore: 1 })).rejects.toMatchObject({ status: 422 });
    expect(await service.addAnswers(question, [{ answer: WRONG, score: 5, maxScore: 10 }])).toMatchObject([
      { mark: 1 },
    ]);
  });

  test("of two edits to a question one wins, and an edit does not make a deleted question again", async () => {
    const id = await service.addQuestion();
    const read = await service.teacher.getQuestion(id);
    const edit = (fields) => service.teacher.putQuestion(id, { ...read, ...fields, ifRevision: read.revision });
    expect((await statusesOf([edit({ access: "open" }), edit({ maxScore: 9 })])).toSorted()).toEqual([200, 409]);
    const current = await service.teacher.getQuestion(id);
    await expect(edit({ examples: [{ answer: WRONG, score: 4.25 }] })).rejects.toMatchObject({ current });
    expect((await sql(`SELECT * FROM examples WHERE question_id = '${id}'`)).json.results).toEqual([]);
    await expect(service.teacher.deleteQuestion(id, { ifRevision: read.revision })).rejects.toMatchObject({ current });

    await service.teacher.deleteQuestion(id, { ifRevision: current.revision });
    await expect(edit({})).rejects.toMatchObject({ status: 409, current: null });
    expect(await service.teacher.putQuestion(id, { ...TIDES, ifRevision: 0 })).toMatchObject({ revision: 1 });
  });

  test("of two imports at once with one rowId for different answers, one is refused whole", async () => {
    const id = await service.addQuestion();
    for (let round = 0; round < 10; round++) {
      const chunkOf = (answer) => [`shared ${round}`, `${round} ${answer}`].map((rowId) => ({ rowId, answer }));
      const statuses = await statusesOf([GOOD, WRONG].map((answer) => service.addAnswers(id, chunkOf(answer))));
      expect(statuses.toSorted()).toEqual([200, 409]);
    }
    expect(await answersTo(id)).toHaveLength(20);
  });
});

describe("nothing partial looks whole", () => {
  test("an export that fails after its first rows makes the client throw, and does not read as a table", async () => {
    const question = await service.addQuestion();
    for (let i = 0; i < 6; i++) await service.addAnswers(question, Array(200).fill(""));
    const realFetch = fetch;
    const spy = vi.spyOn(globalThis, "fetch");
    onTestFinished(() => spy.mockRestore());
    const headers = { authorization: `Bearer ${API_KEY}`, "x-fail-query": "4" };
    spy.mockImplementation((request) => realFetch(request.url, { headers }));
    await expect(service.teacher.exportAnswers({ question })).rejects.toMatchObject({ name: "EarthmarkError" });

    const response = await realFetch(`${service.url}/v1/export?question=${question}`, { headers });
    const pieces = [];
    await response.body.pipeTo(new WritableStream({ write: (piece) => pieces.push(piece) })).catch(() => {});
    const bytes = Buffer.concat(pieces);
    expect([response.headers.get("Earthmark-Rows"), String(bytes).split("\n").length]).toEqual(["1200", 1003]);
    expect(() => readAnswerTable({ name: "answers.csv", bytes })).toThrow(/row 1002/);

    // A worker that is killed writes no last line.
    const lines = String(bytes).split("\n").slice(0, 500);
    spy.mockImplementation(async () => new Response(`${lines.join("\n")}\n`, response));
    await expect(service.teacher.exportAnswers({ question })).rejects.toThrow("cut short");
  });

  test("an upload is missing rows until all have come, and not again when a student is deleted", async () => {
    const id = await service.addQuestion({ quiz: "cut", expectedRows: 3 });
    await service.addQuestion({ quiz: "cut", expectedRows: 4 });
    const rows = ["a", "b", "c"].map((student) => ({ rowId: student, student, answer: GOOD }));
    for (let repeat = 0; repeat < 2; repeat++) await service.addAnswers(id, rows.slice(0, 2));
    expect((await all(service.teacher.listQuizzes())).find((quiz) => quiz.id === "cut").counts.missing).toBe(5);
    await service.addAnswers(id, rows);
    await service.teacher.deleteStudent("a");
    expect((await service.teacher.getQuestion(id)).counts).toMatchObject({ answers: 2, missing: 0 });
  });

  test("a regrade that does not move says so, each time it is asked", async () => {
    const id = await service.addQuestion();
    await service.addAnswers(id, [GOOD]);
    const ask = async (method) =>
      (await service.send(method, `/v1/questions/${id}/regrade`, { headers: { "x-lose-messages": "1" } })).json;
    await ask("POST");
    await sql("UPDATE regrades SET updated_at = updated_at - 60000");
    expect([await ask("GET"), await ask("GET")]).toMatchObject(Array(2).fill({ status: "running", stalled: true }));
  });

  test("a feed misses no result and repeats none, whatever comes, moves and goes between its pages", async () => {
    const ids = [await service.addQuestion({ quiz: "fed" }), await service.addQuestion({ quiz: "fed" })];
    const random = seededRandom(1);
    const pick = (list) => list[Math.floor(random() * list.length)];
    let [stored, due, cursor] = [[], [], undefined];
    const touch = ({ id }) => {
      due = [...due.filter((each) => each !== id), id];
    };
    const steps = [
      async (step) => {
        stored.push(...(await service.addAnswers(pick(ids), [{ student: `fed-${step}`, answer: "" }])));
        touch(stored.at(-1));
      },
      async (step) => touch(await service.teacher.markAnswer(pick(stored).id, step / 100, { studentOnly: true })),
      async () => {
        const gone = stored.find(({ id }) => id === due.at(-1)) ?? stored.at(-1);
        await service.teacher.deleteStudent(gone.student);
        [stored, due] = [stored.filter((each) => each !== gone), due.filter((id) => id !== gone.id)];
      },
      async () => {
        const page = await service.teacher.listChanges({ quiz: "fed", cursor, limit: 2 });
        expect([page.items.map(({ id }) => id), page.more]).toEqual([due.splice(0, 2), due.length > 0]);
        cursor = page.cursor;
      },
    ];
    for (let step = 0; step < 200; step++) await steps[stored.length < 3 ? 0 : pick([0, 1, 1, 2, 3, 3])](step);
  });

  test("an answer that the worker from before a migration stores is in the feed", async () => {
    const id = await service.addQuestion({ quiz: "updated" });
    const [first] = await service.addAnswers(id, [GOOD]);
    await service.teacher.markAnswer(first.id, 1);
    const { cursor } = await service.teacher.listChanges({ quiz: "updated" });
    await sql(`INSERT INTO answers (id, question_id, attempt, answer, text_key, received_at, confidence, needs_review, flags)
      VALUES ('late', '${id}', 1, '', '', 0, 0, 1, '[]')`);
    expect((await service.teacher.listChanges({ quiz: "updated", cursor })).items).toMatchObject([{ id: "late" }]);
  });

  test("after a restore, a cursor is refused, even once new results have passed its number", async () => {
    const id = await service.addQuestion({ quiz: "restored" });
    await service.addAnswers(id, [GOOD, WRONG]);
    await sql("UPDATE later_changes SET made_at = made_at - 60000");
    await sql("UPDATE answers SET stored_at = stored_at - 60000");
    const { cursor } = await service.teacher.listChanges({ quiz: "restored" });
    const next = () => service.teacher.listChanges({ quiz: "restored", cursor });
    expect(await next()).toEqual({ items: [], cursor, more: false });

    await sql(`DELETE FROM answers WHERE question_id = '${id}'`);
    await sql("UPDATE last_change SET number = number - 2");
    await expect(next()).rejects.toMatchObject({ status: 422, errors: [{ field: "cursor" }] });
    await service.addAnswers(id, [GOOD, WRONG, GOOD]);
    await expect(next()).rejects.toMatchObject({ status: 422 });
  });
});
