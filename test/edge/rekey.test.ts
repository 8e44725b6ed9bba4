import { expect, test } from "vitest";
import { all, useService, WRONG } from "./service.ts";

const service = useService({ entry: "test/edge/probe-worker.ts" });
const sql = async (statement) => (await service.send("POST", "/sql", { body: statement })).json.results;

test("texts that other rules keyed are keyed again, and no mark is lost", async () => {
  const id = await service.addQuestion({ examples: [{ answer: "Whales splash about.", score: 1 }] });
  await service.addAnswers(id, [
    { answer: WRONG, score: 4 },
    { answer: "The sun.", score: 2 },
    { answer: "Rain.", score: 0 },
    "THE SUN",
  ]);
  for (const _ of [1, 2]) await service.addAnswers(id, Array(130).fill("idk"));
  const stored = async () => ({
    answers: await all(service.teacher.listAnswers(id)),
    examples: await sql("SELECT text_key, answer, mark, marked_at FROM examples ORDER BY answer"),
  });
  const before = await stored();
  expect(before.examples).toHaveLength(4);

  // Rules that told two spellings of a text apart, and took two texts for one.
  await sql("UPDATE answers SET text_key = iif(mark < 0.5, 'one key', answer)");
  await sql("UPDATE examples SET text_key = answer WHERE marked_at IS NULL");
  await sql("DELETE FROM examples WHERE marked_at IS NOT NULL");
  await sql("INSERT INTO mark_events SELECT DISTINCT question_id, text_key FROM answers");
  await sql("UPDATE questions SET key_rules = 0");
  expect(await sql("SELECT answer FROM examples")).toHaveLength(3);

  await service.teacher.getQuestion(id);
  expect(await stored()).toEqual(before);
});
