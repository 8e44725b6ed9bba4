import fc from "fast-check";
import { expect, test } from "vitest";
import { markedTable } from "../../../edge/page/download/marked-table.ts";
import { questionsIn, rowIdOf } from "../../../edge/page/upload/plan.ts";
import { taskOf } from "../../../shared/tables/table-question.ts";
import { writeCsvFile } from "../../../shared/tables/writing/write-csv.ts";
import { writeXlsx } from "../../../shared/tables/writing/write-xlsx.ts";
import { file, read } from "../../shared/tables/files.ts";
import { stored } from "./answers.ts";

const questions = file(
  "::Dew::What is dew? {=Vapour =%50%Rain}\n\n::Rust::What is rust? {=Iron oxide =Old iron}",
  "bank.gift",
);
const [DEW, RUST] = ["What is dew?", "What is rust?"];
const blackboard = (n) => `Question ${n},Answer ${n},Possible Points ${n},Auto Score ${n},Manual Score ${n}`;

const UPLOADS = {
  "a row per answer": [`Name,Question,Answer,Mark\nAda,${DEW},a,0/5\nBo,,b,\nAda,${RUST},c,80%\nBo,,d,`],
  "ids alone": ["question_id,answer,Score\nDew,a,x\nDew,b,y\nRust,c,z", { columns: { score: "" } }],
  "Moodle's default export": [
    "Name,Grade/10.00,Response 1,Response 2b\nAda,1,a,b\nBo,1,-,d",
    { pairs: { 1: "Rust", "2b": "Dew" } },
  ],
  "Moodle's random questions": [
    `Name,Grade/10.00,Question 1,Response 1\nAda,1,${DEW},a\nBo,1,${RUST},b\nCy,1,${DEW},c`,
  ],
  "Moodle's numerical questions": [
    "Name,Grade/10.00,Response 1,Right answer 1,Response 2,Right answer 2\nAda,1,7,7,2,3",
    { questions: file("::1::How many? {#7:0.5}\n\n::2::How far? {#=3 =%50%3:1}", "bank.gift") },
  ],
  Canvas: [`name,id,7: ${DEW},2.0,8: ${RUST},2.0\nAda,1,a,1,b,0\nBo,2,,,d,2`, { platformScores: "all" }],
  Blackboard: [
    `Username,${blackboard(1)},${blackboard(2)}\nada,${DEW},a,2,,,${RUST},b,3,,\nbo,${RUST},c,3,,,${DEW},d,2,,`,
  ],
  "a form with an unscored question": [
    `Timestamp,Name,${DEW},${RUST},${RUST} [Score],${RUST} [Feedback]\n9:00,Ada,a,b,-- / 4,`,
  ],
  "a column per question": [`Name,${RUST},Dew,Seat\nAda,a,b,1\nBo,c,d,2`],
};

const changes = fc.record(
  {
    question: fc.constant("Say, in a line:\nwhat is it?"),
    references: fc.constantFrom(["=One"], ["One", "Two", "Three"]),
    maxScore: fc.constantFrom(5, 7.5, 10),
    step: fc.constant(0.25),
    keyPoints: fc.constant(["first", "second"]),
    strictness: fc.constant("strict"),
    rubric: fc.constant(["It is wet", "It is cold"].map((text) => ({ text, points: 1 }))),
  },
  { requiredKeys: [] },
);
const given = fc.record(
  {
    mark: fc.constantFrom(0, 1, 2),
    studentOnly: fc.constant(true),
    items: fc.subarray(["1", "2"]),
    comment: fc.constant("=See me,\nplease"),
  },
  { requiredKeys: ["mark"] },
);
const marks = fc.array(fc.option(given, { freq: 2 }), { minLength: 3, maxLength: 3 });
const marking = fc.array(fc.record({ changes, marks }), { minLength: 2, maxLength: 2 });

/** The table's questions as the service holds them after some marking and editing. */
function marked(table, work) {
  return questionsIn(table).map((asRead, i) => {
    const question = { ...asRead, ...work[i].changes };
    if (work[i].changes.question) question.question += ` (${i})`;
    const answers = stored(...asRead.answers.map((place) => ({ ...place, rowId: rowIdOf(place) })));
    for (const [k, answer] of answers.entries())
      Object.assign(answer, work[i].marks[k], work[i].changes.rubric ? {} : { items: undefined });
    return { question, answers };
  });
}

const asMarked = ({ answer, score, mark = score ?? null, studentOnly, items, comment }) => ({
  answer,
  mark,
  studentOnly,
  items,
  comment,
});

test.each(Object.entries(UPLOADS))(
  "a download of %s uploads again, alone, to the same questions and marks",
  async (_, [text, options]) => {
    const property = fc.asyncProperty(
      fc.array(marking, { minLength: 1, maxLength: 2 }),
      fc.boolean(),
      fc.boolean(),
      async (rounds, hasFile, isCsv) => {
        let table = read(text, { questions, ...options });
        for (const work of rounds) {
          const held = marked(table, work);
          const rows = markedTable(held, hasFile ? { table, questions: questionsIn(table) } : undefined);
          table = read(isCsv ? writeCsvFile(rows) : await writeXlsx(rows));
          expect(questionsIn(table).map((each) => [taskOf(each), each.answers.map(asMarked)])).toEqual(
            held.map(({ question, answers }) => [taskOf(question), answers.map(asMarked)]),
          );
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 25 });
  },
);

test("a question that was left out stays out, though the export has its right answer", () => {
  const slot = (n) => `Question ${n},Response ${n},Right answer ${n}`;
  const table = read(
    `Name,Grade/10.00,${slot(1)},${slot(2)}\nAda,1,${DEW},a,Vapour,Why?,b,Heat\nBo,1,${RUST},c,Iron oxide,Why?,d,Heat`,
  );
  const held = marked(table, Array(3).fill({ changes: {}, marks: [{ mark: 1 }] })).slice(0, 1);
  const again = read(writeCsvFile(markedTable(held, { table, questions: questionsIn(table) })));
  const texts = (some) => some.map(({ question }) => question);
  expect([texts(again.questions), texts(again.withoutReference)]).toEqual([[DEW], [RUST, "Why?"]]);
});

test("a model answer and scale that the teacher adds to an export leave its other right answers in use", () => {
  const header = "Name,Grade/10.00,Response 1,Right answer 1,Response 2,Right answer 2,reference_for_1,max_score_for_1";
  for (const graded of ["", ",auto_score_1,auto_score_2"]) {
    const { questions } = read(`${header}${graded}\nAda,1,a,-,b,Heat,Vapour,3`);
    expect(questions.map(({ references }) => references)).toEqual([["Vapour"], ["Heat"]]);
  }
});

test("a mark that was taken back stays away, and the rows that are not in the quiz keep what the teacher wrote", () => {
  const table = read(`Name,Status,Grade/10.00,Response 1,Right answer 1,teacher_score_1,student_only_1
Ada,Finished,1,a,Vapour,4,yes
Bo,In progress,-,b,Vapour,2,yes`);
  const held = marked(table, [{ changes: {}, marks: [null] }]);
  const [header, ...rows] = markedTable(held, { table, questions: questionsIn(table) });
  const cellsIn = (name) => rows.map((cells) => cells[header.indexOf(name)]);
  expect(["teacher_score_1", "student_only_1"].map(cellsIn)).toEqual([
    [undefined, "2"],
    [undefined, "yes"],
  ]);
});
