import fc from "fast-check";
import { expect, test } from "vitest";
import { UserError } from "../../../shared/errors.ts";
import { guardFormula, unguardFormula } from "../../../shared/tables/formats/formula-guard.ts";
import { readAnswerTable } from "../../../shared/tables/read-answer-table.ts";
import { writeCsvFile } from "../../../shared/tables/writing/write-csv.ts";
import { writeXlsx } from "../../../shared/tables/writing/write-xlsx.ts";
import { csv, file, read } from "./files.ts";
import { RESAVINGS } from "./resavings.ts";

const HEADER = ["question_id", "question", "reference", "student", "answer", "score", "max_score"];
const awkward = fc.constantFrom(...'ab é’€,;|\t\n"=-+@&<.', "x'", "answer", "5");
const anything = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.oneof(awkward, fc.constantFrom("'", "\r", "\r\n", "_x000D_", "\0", "\ufeff")) }),
);

const entries = (text) =>
  fc.array(
    fc.record({
      id: fc.constantFrom("1.1", "1.10", "Q 2"),
      answer: text,
      score: fc.option(
        fc.nat(10).map((halves) => halves / 2),
        { nil: undefined },
      ),
    }),
    { minLength: 1, maxLength: 6 },
  );
const rowsOf = (some) => [
  HEADER,
  ...some.map(({ id, answer, score }, i) => [
    id,
    `Why ${id}?`,
    `Because, "${id}"; café`,
    `s${i}`,
    answer,
    `${score ?? ""}`,
    "5",
  ]),
];
const entriesOf = ({ questions }) =>
  questions
    .flatMap(({ id, answers }) => answers.map((answer) => ({ ...answer, id })))
    .sort((a, b) => a.row - b.row)
    .map(({ id, answer, score }) => ({ id, answer, score }));

test.each(Object.entries(RESAVINGS))("any table reads the same with %s", (_, save) => {
  const property = fc.property(entries(fc.string({ unit: awkward })), (some) => {
    const table = readAnswerTable(save(rowsOf(some)));
    expect(entriesOf(table)).toEqual(some);
    expect(table.questions).toEqual(read(rowsOf(some)).questions);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test.each([
  ["CSV", writeCsvFile],
  ["xlsx", writeXlsx],
])("any text that is written as %s reads back the same", async (_, write) => {
  const property = fc.asyncProperty(entries(anything), async (some) => {
    expect(entriesOf(read(await write(rowsOf(some))))).toEqual(some);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test("a guarded text never starts a formula, and the guard can be undone", () => {
  const property = fc.property(anything, (text) => {
    expect(guardFormula(text)).not.toMatch(/^\s*(?:[=@]|[+-].*[^\d.,])/s);
    expect(unguardFormula(guardFormula(text))).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

const sample = rowsOf([
  { id: "1", answer: "one, two", score: 4 },
  { id: "2", answer: 'a "b"\nc' },
]);
const SOUND = {
  "class.csv": file(csv(sample)).bytes,
  "class.jsonl": RESAVINGS["JSON Lines"](sample).bytes,
  "class.xlsx": RESAVINGS["a workbook with notes first"](sample).bytes,
  "quiz.gift": file("::1::Why? {=this#yes =%50%that*}\n\n::2::Which? {=a ~b}").bytes,
  "quiz.xml": file(
    '<quiz><question type="shortanswer"><name><text>1</text></name><answer fraction="100"><text>this</text></answer></question></quiz>',
  ).bytes,
};

test.each(Object.entries(SOUND))("%s, damaged in any way, is read or refused in one line", (name, sound) => {
  const edit = fc.record({
    at: fc.nat(sound.length),
    removed: fc.nat(4),
    added: fc.array(fc.nat(255), { maxLength: 3 }),
  });
  const property = fc.property(fc.array(edit, { maxLength: 4 }), (edits) => {
    const bytes = [...sound];
    for (const { at, removed, added } of edits) bytes.splice(at, removed, ...added);
    const damaged = file(Uint8Array.from(bytes), name);
    try {
      if (name.startsWith("quiz")) read(sample, { questions: damaged });
      else readAnswerTable(damaged);
    } catch (error) {
      expect(error).toBeInstanceOf(UserError);
      expect(error.message).toMatch(/^[\w.]+: \P{Cc}+$/u);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
