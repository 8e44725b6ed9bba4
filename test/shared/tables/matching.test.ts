import fc from "fast-check";
import { expect, test } from "vitest";
import { file, read } from "./files.ts";

const RUST = ["What is rust?", "Iron oxide."];
const DEW = ["What is dew?", "Condensed vapour."];
const gift = (...entries) =>
  file(entries.map(([title, text, answer]) => `::${title}::${text} {=${answer}}`).join("\n\n"), "bank.gift");
const referencesOf = ({ questions, withoutReference }) =>
  Object.fromEntries([...questions, ...withoutReference].map(({ id, references }) => [id, references[0]]));
const moodle = (...texts) => [
  ["Name", "Grade/10.00", ...texts.flatMap((text, i) => [...(text ? [`Question ${i + 1}`] : []), `Response ${i + 1}`])],
  ["Ann", "-", ...texts.flatMap((text, i) => [...(text ? [text] : []), `words ${i + 1}`])],
];

const BANK = gift(["Dew", ...DEW], ["Rust", ...RUST]);

test("questions with neither text nor a shared id are left open, whatever the bank's order", () => {
  const table = read(moodle("", ""), { questions: BANK });
  expect(table.questions).toEqual([]);
  expect(table.reading.pairing).toMatchObject({
    entries: ["Dew: What is dew?", "Rust: What is rust?"],
    questions: [
      { id: "1", sample: "words 1", isOpen: true },
      { id: "2", sample: "words 2", isOpen: true },
    ],
  });
});

test.each([
  [{ pairs: { 1: "rust", 2: "what is dew" } }, { 1: RUST[1], 2: DEW[1] }],
  [{ pairs: { 1: "#2" } }, { 1: RUST[1], 2: undefined }],
  [{ inOrder: true }, { 1: DEW[1], 2: RUST[1] }],
  [
    { inOrder: true, pairs: { 2: "" } },
    { 1: DEW[1], 2: undefined },
  ],
])("the teacher pairs them with %j", (options, references) => {
  expect(referencesOf(read(moodle("", ""), { questions: BANK, ...options }))).toEqual(references);
});

test.each([
  [{ pairs: { 4: "Rust" } }, /no question "4" to pair. It has "1", "2", "3"/],
  [{ pairs: { 1: "#3" } }, /bank.gift has no question "#3". It has "Dew", "Rust"/],
  [{ pairs: { 1: "#0" } }, /bank.gift has no question "#0"/],
  [{ inOrder: true }, /3 questions and bank.gift has 2/],
  [{ inOrder: true, questions: undefined }, /no question file/],
])("a slip in %j is named", (options, message) => {
  expect(() => read(moodle("", "", ""), { questions: BANK, ...options })).toThrow(message);
});

test("text beats a title, and an entry serves once", () => {
  const questions = gift(["Q1", ...RUST], ["Q2", ...DEW]);
  const table = read(moodle("What is frost?", "What is brass?", RUST[0], DEW[0]), { questions });
  expect(referencesOf(table)).toEqual({ 1: undefined, 2: undefined, 3: RUST[1], 4: DEW[1] });
  const own = read(`question_id,question,answer\nQ1,What is frost?,a\nQ7,${RUST[0]},b`, { questions });
  expect(referencesOf(own)).toEqual({ Q1: undefined, Q7: RUST[1] });
});

test("a bank's titles serve an export without text, with a word of caution", () => {
  const table = read(moodle("", ""), { questions: gift(["Q2", ...RUST], ["Q1", ...DEW]) });
  expect(referencesOf(table)).toEqual({ 1: DEW[1], 2: RUST[1] });
  expect(table.reading.warnings[0]).toMatch(/matched by their names in bank.gift: "1", "2"/);
});

test("a question with text never gets another's model answer, however the bank is titled, ordered or thinned", () => {
  const numbers = [1, 2, 3, 4, 5];
  const some = fc.shuffledSubarray(numbers, { minLength: 1 });
  const property = fc.property(some, some, (asked, banked) => {
    const questions = gift(...banked.map((n, place) => [`Q${place + 1}`, `Why ${n}?`, `Because ${n}`]));
    expect(referencesOf(read(moodle(...asked.map((n) => `Why ${n}?`)), { questions }))).toEqual(
      Object.fromEntries(asked.map((n, place) => [place + 1, banked.includes(n) ? `Because ${n}` : undefined])),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("an id or text that fits several entries leaves that question open, and no other", () => {
  const questions = gift(["1", "Why?", "a"], ["1", "How?", "b"], ["2", "Name it.", "c"], ["3", "Name it.", "d"]);
  const table = read("question_id,question,answer\n1,,x\n3,Name it.,y\n9,Name it.,z", { questions });
  expect(referencesOf(table)).toEqual({ 1: undefined, 3: "d", 9: undefined });
  expect(table.reading.pairing.questions.map(({ isOpen }) => isOpen)).toEqual([true, false, true]);
});

test("a whole number is the same id with or without .0, where no id fits as written", () => {
  const questions = file("question_id,reference\n1.0,a\n2,b\n3,c\n3.0,d\n4.1,e", "key.csv");
  const table = read("question_id,answer\n1,x\n2.0,x\n3.0,x\n4.10,x", { questions });
  expect(referencesOf(table)).toEqual({ 1: "a", "2.0": "b", "3.0": "d", "4.10": undefined });
});

test("a question with a list, a superscript or a picture is known in Moodle's plain text", () => {
  const html = 'Which is <b>larger</b>? <img src="a.png" alt="scales"><ul><li>2<sup>5</sup></li><li>2*5</li></ul>';
  const questions = gift(
    ["Powers", `[html]${html.replaceAll("=", "\\=")}`, "the first"],
    ["Other", "Is 2*5 even?", "yes"],
  );
  const table = read(moodle("Which is LARGER? [scales]\n\n\t* 25\n\t* 2*5", "Is 25 even?"), { questions });
  expect(referencesOf(table)).toEqual({ 1: "the first", 2: undefined });
  expect(table.questions[0].question).toBe("Which is larger? scales 2^5 2*5");
});

test("a superscript is kept, and beside Moodle's export also known flattened", () => {
  const questions = file(
    `<quiz><question type="essay"><name><text>1</text></name><graderinfo format="html">
    <text><![CDATA[6 x 10<sup>23</sup> on the 1<sup>st</sup> day, then 2<sup>n+1</sup>]]></text></graderinfo></question></quiz>`,
    "bank.xml",
  );
  const kept = "6 x 10^23 on the 1st day, then 2^(n+1)";
  expect(read("question_id,answer\n1,a", { questions }).questions[0].references).toEqual([kept]);
  const exported = read(moodle(""), { questions });
  expect(exported.questions[0].references).toEqual([kept, "6 x 1023 on the 1st day, then 2n+1"]);
  expect(exported.reading.warnings).toContainEqual(expect.stringMatching(/drops superscripts/));
});

test("a scale that GIFT cannot give is pointed out, until one is set", () => {
  const warningsWith = (maxScore) => read(moodle(DEW[0], RUST[0]), { questions: BANK, maxScore }).reading.warnings;
  expect(warningsWith(undefined)).toEqual([expect.stringMatching(/GIFT gives no scale.*out of 5: 1, 2\./)]);
  expect(warningsWith(1)).toEqual([]);
});

test.each([
  ["two model answers", "1,Ice,a,\n1,Fire,b,", /row 3, column "reference": "Fire" differs/],
  ["a step above the scale", "1,Ice,a,9", /"step": 9 is above/],
  ["a step that is no number", "1,Ice,a,half", /"half" is not a number/],
])("a question with %s does not stop the others, in the table or in the question file", (_, rows, reason) => {
  const text = `question_id,reference,answer,step\n${rows}\n2,Air,c,`;
  for (const table of [read(text), read("question_id,answer\n1,x\n2,y", { questions: file(text, "key.csv") })]) {
    expect(referencesOf(table)).toEqual({ 2: "Air" });
    expect(table.reading.skipped).toMatchObject([{ id: "1", reason: expect.stringMatching(reason) }]);
  }
});
