import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { csv } from "../../shared/tables/files.ts";
import { lacksChromium, launchChromium } from "../browser.ts";
import { useService } from "../service.ts";
import { PHONE, visit } from "./teacher.ts";

const BANK = "::Rust::What is rust? {=Iron oxide}\n\n::Dew::What is dew? {=Condensed vapour}";
const REPORT = "Name,Grade/10.00,Response 1,Response 2\nAda,1,Condensed vapour,Iron oxide\nBo,1,Rain,-";

describe.skipIf(lacksChromium)("uploading", () => {
  const service = useService();
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function choosing(name, content, options = {}) {
    const teacher = await visit(browser, service.url, options);
    await teacher.unlock();
    await teacher.choose(name, content);
    return teacher;
  }

  test("the teacher pairs what the files do not, and the download uploads again to the same marks", async () => {
    const { page, field, button, link, sees, ...teacher } = await choosing("Paired.csv", REPORT, PHONE);
    await field("Out of").first().fill("10");
    await teacher.choose("bank.gift", BANK, "Add a file of model answers");
    await sees("The files do not say which question is which");
    await sees("2 questions without a model answer will be left out");
    await teacher.findsItAccessible();
    await field("Question 1").selectOption("Dew: What is dew?");
    await field("Question 2").selectOption("Rust: What is rust?");
    await button("Grade 4 answers").click();
    const first = await teacher.download("Download CSV");
    expect(first[0]).toMatchObject({ final_score_1: "10", final_score_2: "5", student_total: "15" });

    await link("Back to Quizzes").click();
    await teacher.choose("Paired again.csv", csv(first));
    await button("Grade 4 answers").click();
    expect(await teacher.download("Download CSV")).toEqual(first);
  });

  test("a rubric's ticks and comments come back with the marks", async () => {
    const rubric = "It is wet\n  feedback: Wet?\nIt is cold\n  feedback: Cold?";
    const table = [
      ["student", "rubric", "answer", "score", "ticked_items", "comment_to_student"],
      ["Ada", rubric, "It is wet", "1", '["2"]', "As you told me."],
      ["Bo", rubric, "It is wet", "", "", ""],
    ];
    const { button, link, ...teacher } = await choosing("Ticked.csv", csv(table));
    await button("Grade 2 answers").click();
    const first = await teacher.download("Download CSV");
    expect(first).toMatchObject([
      { final_score: "1", ticked_items: '["2"]', final_feedback: "Wet?\nAs you told me." },
      { final_score: "1", ticked_items: "", final_feedback: "Wet?" },
    ]);

    await link("Back to Quizzes").click();
    await teacher.choose("Ticked again.csv", csv(first));
    await button("Grade 2 answers").click();
    expect(await teacher.download("Download CSV")).toEqual(first);
  });

  test("a model answer and a scale that were typed outlast a question file", async () => {
    const table = "Name,Question,Answer\nAda,What is rust?,Brown flakes\nAda,What is dew?,Rain";
    const { page, ...teacher } = await choosing("Typed.csv", table);
    const box = (name) => page.getByRole("textbox", { name, exact: true });
    await box("Model answer").first().fill("Brown flakes");
    await box("Out of").first().fill("8");
    await teacher.choose("bank.gift", BANK, "Add a file of model answers");
    await expect.poll(() => box("Model answer").last().inputValue()).toBe("Condensed vapour");
    const kept = ["Model answer", "Out of"].map((label) => box(label).first().inputValue());
    expect(await Promise.all(kept)).toEqual(["Brown flakes", "8"]);
  });

  test.each([
    {
      name: "questions from a pool",
      lines: [
        "Last name,First name,Email address,Grade/10.00,Question 1,Response 1,Right answer 1",
        "Ash,Ada,ada@school.example,5,What is rust?,Iron oxide,Iron oxide",
        "Birch,Bo,bo@school.example,5,What is dew?,-,Vapour",
      ],
      told: "from 2 students",
      totals: ["5 / 5", "0 / 5"],
    },
    {
      name: "repeated names, and a blank that was answered on paper",
      lines: [
        "First name,Last name,Question,Model answer,Answer,Mark",
        "Ada,Ash,What is rust?,Iron oxide,,4",
        "ada,ash,What is dew?,Vapour,Vapour,",
        "Bo,Birch,What is rust?,Iron oxide,Iron oxide,",
        "Bo,Birch,What is rust?,Iron oxide,,",
      ],
      told: /only the last counts.*Bo Birch/,
      totals: ["9 / 10", "0 / 10"],
    },
  ])("the page and its download give the same totals for $name", async ({ name, lines, told, totals }) => {
    const { page, sees, download } = await choosing(`${name}.csv`, lines.join("\n"));
    await sees(told);
    await page.getByRole("button", { name: /^Grade \d/ }).click();
    await page.getByText("Each student's total", { exact: true }).click();
    await expect.poll(() => page.locator(".totals td:last-child").allTextContents()).toEqual(totals);
    const rows = await download("Download CSV");
    expect([...new Set(rows.map((row) => `${row.student_total} / ${row.student_max}`))]).toEqual(totals);
  });

  test("a question that is refused, or has no model answer, stops no other and can be added later", async () => {
    const table = "Name,Question,Model answer,Answer\nAda,Why?,<p> </p>,Heat\nAda,How?,,Slowly\nAda,What?,Ice,ice";
    const { page, field, button, link, sees, ...teacher } = await choosing("Partly.csv", table);
    await button("Grade 2 answers").click();
    await sees("2 questions of your file left out");
    await sees("model answer is blank");
    await teacher.findsItAccessible();
    await field("Model answer").first().fill("Heat");
    await field("Model answer").last().fill("Slowly");
    await button("Add to the quiz").click();
    await sees("3 questions · 3 answers");
    const rows = await teacher.download("Download CSV");
    expect(rows.map((row) => [row["Model answer"], row.final_score])).toEqual([
      ["Heat", "5"],
      ["Slowly", "5"],
      ["Ice", "5"],
    ]);
  });

  test("attachments wait for the teacher, one by one and with no mark suggested", async () => {
    const scan = "Attachments: scan.pdf (20 KB)";
    const table = `Name,Model answer,Answer\nAda,Iron oxide,${scan}\nBo,Iron oxide,${scan}\nCy,Iron oxide,<img src=a.png>\nDi,Iron oxide,`;
    const { page, card, button, link, sees, ...teacher } = await choosing("Scans.csv", table);
    await button("Grade 4 answers").click();
    await link("Start marking").click();
    await sees("the grader cannot see");
    expect(await card.textContent()).not.toMatch(/suggests|Accept|One mark for/);
    await page.keyboard.press("4");
    await sees("1 marked by you");
    await link("Back to Scans").click();
    const rows = await teacher.download("Download CSV");
    expect(rows.map(({ final_score, needs_review }) => `${final_score} ${needs_review}`).sort()).toEqual([
      " true",
      " true",
      "0 false",
      "4 false",
    ]);
    expect(rows.map(({ student_total }) => student_total).sort()).toEqual(["", "", "0", "4"]);
  });

  test("a quiz that was deleted elsewhere downloads nothing, and only its file and drafts leave the browser", async () => {
    const table = "Name,Seat,Model answer,Answer\nAda,by the door,Iron oxide,Rust";
    const { page, field, button, link, sees, ...teacher } = await choosing("Kept.csv", table);
    const uploadAndDraft = async (quiz) => {
      await button("Grade 1 answer").click();
      await page.getByRole("link", { name: /^Edit/ }).click();
      await field("Model answer").fill(`A thought about ${quiz}`);
      await link(`Back to ${quiz}`).click();
    };
    const stored = async () => JSON.stringify(await page.context().storageState({ indexedDB: true }));
    await uploadAndDraft("Kept");
    await link("Back to Quizzes").click();
    await teacher.choose("Gone.csv", table.replace("door", "window"));
    await uploadAndDraft("Gone");
    await button("Download CSV").waitFor();
    expect((await stored()).match(/by the window|thought about Gone/g)).toHaveLength(2);

    await service.teacher.deleteQuiz("Gone");
    await button("Download CSV").click();
    await sees("There is no quiz named");
    await link("Back to Quizzes").click();
    await expect.poll(stored).not.toMatch(/by the window|Gone/);
    expect((await stored()).match(/by the door|thought about Kept/g)).toHaveLength(2);
  });

  test("what was typed for one file is only offered to another of its name", async () => {
    const { field, button, sees } = await choosing("quiz.csv", REPORT);
    await field("Model answer").first().fill("Vapour");
    await button("Choose another file").click();
    await field("Choose a file").setInputFiles({ name: "quiz.csv", mimeType: "text/csv", buffer: Buffer.from(REPORT) });
    await sees("for an earlier file of this name");
    expect(await field("Model answer").first().inputValue()).toBe("");
    await button("Use them here").click();
    expect(await field("Model answer").first().inputValue()).toBe("Vapour");
  });
});
