import { expect, test } from "vitest";
import { UserError } from "../../../shared/errors.ts";
import { TABLE_LIMITS } from "../../../shared/tables/formats/limits.ts";
import { readAnswerTable } from "../../../shared/tables/read-answer-table.ts";
import { answersOf, file, read, readEither } from "./files.ts";
import { OVERSIZED } from "./oversized.ts";

test.each(Object.entries(OVERSIZED))("past a limit, and refused by it: %s", (_, [make, message]) => {
  const refusal = expect.objectContaining({ name: new UserError().name, message: expect.stringMatching(message) });
  expect(() => readEither(make(1))).toThrow(refusal);
});

test("a file of too many bytes is refused", () => {
  expect(() => readAnswerTable(file(new Uint8Array(TABLE_LIMITS.bytes + 1)))).toThrow(/over 100 MB/);
});

test("what only looks large is read", () => {
  const answerIn = (text) => answersOf(read(text))[1][0][0];
  expect(answerIn(`reference,answer\r\nIce,"${",".repeat(20_000)}"`)).toHaveLength(20_000);
  expect(answerIn(`reference,answer\r\nIce,"${'""'.repeat(1e6)}"`)).toBe('"'.repeat(1e6));
  expect(answerIn(`|reference|answer|\n|---|---|\n|${" ".repeat(1e5)}Ice|a|`)).toBe("a");
  expect(answerIn(JSON.stringify({ reference: "NaN", answer: '["'.repeat(1e6) }))).toHaveLength(2e6);
});
