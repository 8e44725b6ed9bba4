// The real writers and feed on D1, from before the migration that gave answers and changes one sequence.
import { Miniflare } from "miniflare";
import { expect, onTestFinished, test } from "vitest";
import { pendingMigrations } from "../../cli/serving/migrate.ts";
import { listChanges } from "../../edge/storage/changes.ts";
import { Course, idIn } from "../../edge/storage/course.ts";
import { saveMarks } from "../../edge/storage/marks.ts";
import { readCursor, writeCursor } from "../../edge/storage/paging.ts";
import { deleteStudent } from "../../edge/storage/students.ts";
import { addAttempt, addImported } from "../../edge/storage/write-answers.ts";
import { deleteQuestion, deleteQuiz, questionWrite } from "../../edge/storage/write-questions.ts";
import { pick, seededRandom } from "../../shared/random.ts";

const [QUIZZES, QUESTIONS, STUDENTS] = [
  ["x", "y"],
  ["a", "b", "c"],
  ["ann", "bo", "cy", "di"],
];
const CHOSEN = "q.course = ?1 AND q.quiz = coalesce(?2, q.quiz)";
const resultOf = ({ status, attempt, mark, maxScore }) => `${status} ${attempt} ${mark} ${maxScore}`;
const toResult = (row) => ({ ...row, mark: row.mark && row.mark * row.max_score, maxScore: row.max_score });

/** How the workers before that migration stored an answer. */
function storeAsBefore(db, key, id, student) {
  const sql = `INSERT INTO answers
      (id, question_id, student, attempt, answer, text_key, received_at, confidence, needs_review, flags)
    SELECT ?1, ?2, ?3, count(*) + 1, '', '', 0, 0, 1, '[]' FROM answers WHERE question_id = ?2 AND student = ?3`;
  return db.prepare(sql).bind(id, key, student).run();
}

/** How they read the feed. The first release's cursor had no time. */
async function listAsBefore(course, { quiz, cursor, limit }, hasTime) {
  const [after] = [readCursor(cursor, { parse: (place) => place }, 0)].flat();
  const query = course.db.prepare(
    `SELECT a.*, q.max_score, c.number AS change, c.made_at FROM changes c JOIN answers a ON a.number = c.answer_number
     JOIN questions q ON q.id = a.question_id WHERE ${CHOSEN} AND c.number > ?3 ORDER BY c.number LIMIT ?4`,
  );
  const { results } = await query.bind(course.name, quiz ? course.key(quiz) : null, after, limit).all();
  const last = results.at(-1);
  return {
    items: results.map(toResult),
    cursor: last ? writeCursor(hasTime ? [last.change, last.made_at] : last.change) : cursor,
  };
}

test.each([1, 2])("a client that follows the feed ends with the true results (seed %i)", async (seed) => {
  const miniflare = new Miniflare({ modules: true, script: "export default {}", d1Databases: ["DB"], cf: false });
  onTestFinished(() => miniflare.dispose());
  const db = await miniflare.getD1Database("DB");
  const migrations = await pendingMigrations([], "local", "");
  const apply = (some) => db.batch(some.map(({ sql }) => db.prepare(sql)));
  const random = seededRandom(seed);
  const any = (list) => pick(list, random);
  const courses = ["default", "other"].map((name) => new Course(db, name));
  const clients = courses.flatMap((course) => [undefined, "x"].map((quiz) => ({ course, quiz, held: new Map() })));
  let count = 0;

  const rowsOf = async (sql, ...values) =>
    (
      await db
        .prepare(sql)
        .bind(...values)
        .all()
    ).results;
  const put = async (course, id) =>
    (await questionWrite(course, id, { references: ["r"], quiz: any(QUIZZES), maxScore: any([4, 8]) })).run();
  async function anyQuestion() {
    const [course, id] = [any(courses), any(QUESTIONS)];
    const key = course.key(id);
    if ((await rowsOf("SELECT 1 FROM questions WHERE id = ?", key)).length === 0) await put(course, id);
    return { key, version: 1 };
  }
  const newAnswer = () => ({ answer: "", textKey: "", student: any(STUDENTS), grade: undefined });
  /** Deletions aim at the newest answer, whose number must not be given out again. */
  const withNewest = (act) => async () => {
    const [row] = await rowsOf(
      "SELECT q.*, student FROM answers a JOIN questions q ON q.id = question_id ORDER BY a.number DESC LIMIT 1",
    );
    if (row) await act(new Course(db, row.course), row);
  };
  const take = (client, { items, cursor }) => {
    for (const item of items) client.held.set(item.id, resultOf(item));
    client.cursor = cursor;
  };
  async function catchUp(client) {
    for (let page = { more: true }; page.more; take(client, page))
      page = await listChanges(client.course, { ...client, limit: any([2, 5]) });
    const { course, quiz, held } = client;
    const truth = await rowsOf(
      `SELECT a.*, q.max_score FROM answers a JOIN questions q ON q.id = a.question_id WHERE ${CHOSEN}`,
      ...[course.name, quiz ? course.key(quiz) : null],
    );
    expect(truth.map(({ id }) => held.get(id))).toEqual(truth.map(toResult).map(resultOf));
  }

  const either = [
    () => put(any(courses), any(QUESTIONS)),
    async () => {
      const answers = await rowsOf("SELECT id FROM answers ORDER BY number");
      const mark = any([undefined, { share: 0.5 }, { share: 1 }]);
      if (answers.length > 0) await saveMarks(db, [{ id: any(answers).id, markId: `${++count}`, mark }], "Sam");
    },
  ];
  const older = [
    async () => storeAsBefore(db, (await anyQuestion()).key, `old-${++count}`, any(STUDENTS)),
    async (client) => {
      // It may fail, and the client then keeps its cursor. It must not move past a result that it cannot see.
      const page = await listAsBefore(client.course, { ...client, limit: 3 }, random() < 0.5).catch((error) => {
        expect(error.message).toContain("no such table");
      });
      if (page) take(client, page);
    },
  ];
  const newer = [
    async () => addAttempt(db, await anyQuestion(), newAnswer(), 4),
    async () => {
      // Their times put them before attempts that are stored already.
      const rows = [1, 2, 3].map(() => ({
        ...newAnswer(),
        rowId: `${++count}`,
        receivedAt: new Date(1e9 - count).toISOString(),
        mark: any([undefined, { share: 1 }]),
      }));
      expect(await addImported(db, await anyQuestion(), rows)).toBe(true);
    },
    async (client) => take(client, await listChanges(client.course, { ...client, limit: 2 })),
    catchUp,
  ];
  const deletions = [
    withNewest((course, { id }) => deleteQuestion(course, idIn(id))),
    withNewest((course, { quiz }) => deleteQuiz(course, idIn(quiz))),
    withNewest((course, { student }) => deleteStudent(course, student)),
  ];
  async function play(steps, times) {
    for (let step = 0; step < times; step++) await any(steps)(any(clients));
  }

  await apply(migrations.slice(0, 7));
  await play([...either, ...older, ...older, deletions[0]], 30);
  await apply(migrations.slice(7));
  // Both workers serve while the new one spreads.
  await play([...either, ...older, ...older, ...newer, deletions[2]], 70);
  for (const client of clients) await catchUp(client);
  await play([...either, ...either, ...newer, ...newer, ...deletions], 90);
  for (const client of clients) await catchUp(client);
  expect(clients.filter(({ held }) => held.size === 0)).toEqual([]);
});
