import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { createTar } from "nanotar";
import { expect, test, vi } from "vitest";
import { readTableQuestions } from "../../../../node/read-table.ts";
import { importArchives } from "../../../../trainer/data/importers/import-archives.ts";

const mohler = {
  "data/docs/files": "2.1\n#2.2\n2.10\n",
  "data/raw/questions": "2.1 Why do bees dance?\n2.2 Order these.\n2.10 What is <cmath> for?\n",
  "data/raw/answers": "2.1 To show where food is. \n2.2 abc\n2.10 Sums &amp; roots.\n",
  "data/raw/2.1": Buffer.from('2.1 They point<br><br>to  flowers\n2.1 caf\xe9, "maybe"\n', "latin1"),
  "data/raw/2.10": "2.10 a &lt; b, f(&copy)\r\n",
  "data/scores/2.1/ave": "4.5\n0\n",
  "data/scores/2.10/ave": "2\r\n",
};
const xml = (references, answers) =>
  `<?xml version="1.0"?><question id="Q1" module="M"><questionText>Why is\n it cold?</questionText>` +
  `<referenceAnswers>${references}</referenceAnswers><studentAnswers>${answers}</studentAnswers></question>`;
const semEval = (label) =>
  xml(
    '<referenceAnswer category="BEST">No sun</referenceAnswer><referenceAnswer category="MINIMAL">Dark</referenceAnswer>' +
      '<referenceAnswer category="GOOD">It is night</referenceAnswer>',
    `<studentAnswer accuracy="${label}">t &lt; 0</studentAnswer>`,
  );
const sts = { "stsbenchmark/sts-dev.csv": 'g\tf\t2012\t1\t4.750\t"A kite rises.\tA kite, rising.\tsource\tsource\n' };

const newFolder = () => mkdtempSync(join(tmpdir(), "import-"));
function folderOf(files) {
  const folder = newFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
async function imported(files, table) {
  const out = newFolder();
  await importArchives([folderOf(files)], out);
  return readFileSync(join(out, table), "utf8").trimEnd().split("\n");
}

test("Mohler: skips the marked questions, keeps 2.1 and 2.10 apart, and cleans only the markup", async () => {
  expect(await imported(mohler, "mohler.csv")).toEqual([
    "question_id,question,reference,answer,score,max_score,group",
    "2.1,Why do bees dance?,To show where food is.,They point to flowers,4.5,5,2",
    '2.1,Why do bees dance?,To show where food is.,"caf\uFFFD, ""maybe""",0,5,2',
    '2.10,What is <cmath> for?,Sums & roots.,"a < b, f(&copy)",2,5,2',
  ]);
});

test("a zip file gives a table that the trainer reads", async () => {
  const out = newFolder();
  await importArchives([join(folderOf({ "m.zip": zip(mohler) }), "m.zip")], out);
  const questions = await readTableQuestions(join(out, "mohler.csv"));
  expect(questions.map(({ id, answers }) => [id, answers.length])).toEqual([
    ["2.1", 2],
    ["2.10", 1],
  ]);
});

test("SemEval: prefers the five-way labels, and leaves out minimal references", async () => {
  const files = {
    "5way/beetle/test-unseen-answers/Core/q.xml": semEval("partially_correct_incomplete"),
    "5way/beetle/test-unseen-answers/Extra/q.xml": semEval("irrelevant"),
    "test/3way/beetle/test-unseen-answers/q.xml": semEval("incorrect"),
  };
  expect(await imported(files, "beetle/unseen-answers.csv")).toEqual([
    "question_id,question,reference,reference_2,answer,score,max_score,group,label",
    "Q1,Why is it cold?,No sun,It is night,t < 0,1,2,M,partially_correct_incomplete",
  ]);
});

test("SemEval: warns that the three-way archive has no partial credit", async () => {
  const warn = vi.spyOn(console, "error").mockImplementation(() => {});
  const files = { "training/3way/sciEntsBank/q.xml": semEval("incorrect"), "training/2way/sciEntsBank/q.xml": "" };
  expect((await imported(files, "scientsbank/train.csv")).slice(1)).toEqual([
    expect.stringMatching(/,0,2,M,incorrect$/),
  ]);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("five-way"));
});

test("SAF: takes the response and its score, not the feedback", async () => {
  const answer =
    "<studentAnswer><response>Winter\n</response><response_feedback>Thin</response_feedback><score>0.25</score></studentAnswer>";
  const files = { "unseen_questions/english/1.1_X.xml": xml("<referenceAnswer>No sun</referenceAnswer>", answer) };
  expect((await imported(files, "saf/unseen-questions.csv"))[1]).toBe("1.1_X,Why is it cold?,No sun,Winter,0.25,1");
});

test("STS: reads a .tar.gz, with quotes as plain text and extra fields ignored", async () => {
  const tar = createTar(Object.entries(sts).map(([name, data]) => ({ name, data })));
  const rows = await imported({ "sts.tar.gz": gzipSync(tar) }, "stsb/dev.csv");
  expect(rows[1]).toBe('dev-1,,"""A kite rises.","A kite, rising.",4.75,5');
});

test.each([
  [{ "notes.txt": "hello" }, /holds none of/],
  [{ "m.zip": zip(mohler).subarray(0, 200) }, /m\.zip is damaged/],
  [{ ...mohler, "data/scores/2.1/ave": "4\n" }, /2 answers to question 2\.1 but 1 scores/],
  [{ ...mohler, "data/scores/2.10/ave": "9\n" }, /2\.10\/ave has "9" where a score belongs/],
  [{ ...mohler, "data/docs/files": "2.3" }, /raw\/2\.3 is missing/],
  [{ ...mohler, "beetle/train/Core/q.xml": semEval("correct").slice(0, -30) }, /q\.xml does not hold a whole/],
  [{ "beetle/train/Core/q.xml": semEval("fine") }, /unknown label "fine"/],
  [{ "sts-test.csv": "g,f,2012,1,4,a,b" }, /Line 1 of .* fewer than seven fields/],
])("refuses bad archive %# and writes nothing", async (files, message) => {
  const out = join(newFolder(), "out");
  await expect(importArchives([folderOf(files)], out)).rejects.toThrow(message);
  expect(existsSync(out)).toBe(false);
});

test("replaces a table that differs only when forced", async () => {
  const out = folderOf({ "stsb/dev.csv": "mine" });
  await expect(importArchives([folderOf(sts)], out)).rejects.toThrow(/exists and differs/);
  expect(readFileSync(join(out, "stsb/dev.csv"), "utf8")).toBe("mine");
  await importArchives([folderOf(sts)], out, { force: true });
  expect(await importArchives([folderOf(sts)], out)).toEqual([{ path: join(out, "stsb/dev.csv"), answers: 1 }]);
});
