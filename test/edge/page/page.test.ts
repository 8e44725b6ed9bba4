import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { sum } from "../../../shared/numbers.ts";
import { csv } from "../../shared/tables/files.ts";
import { lacksChromium, launchChromium } from "../browser.ts";
import { all, GOOD, REFERENCE, TIDES, useService, WRONG } from "../service.ts";
import { PHONE, visit } from "./teacher.ts";

const MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script> waves";
const FORMULA = "=SUM(A1:A9)";
const ICE = ["Why does ice float?", "Ice is less dense than water."];
const CLASS = [
  ["Student", "Question", "Model answer", "Answer", "Mark", "Seat"],
  ...[
    "The moon pulls the oceans.",
    "the moon pulls the oceans",
    "Moon pulls oceans",
    "The moon does not pull the oceans.",
    MARKUP,
  ].map((answer, i) => [`student-${i}`, TIDES.question, REFERENCE, answer, "", `00${i}`]),
  ...["It is less dense.", FORMULA, ""].map((answer, i) => [`student-${i}`, ...ICE, answer, i ? "" : "4,5", `00${i}`]),
];

describe.skipIf(lacksChromium)("the marking page", () => {
  const service = useService();
  const keyless = useService({ variables: () => ({ EARTHMARK_API_KEY: "" }) });
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  const answersTo = (id) => all(service.teacher.listAnswers(id, { order: "received" }));
  const marksIn = async (id) => (await answersTo(id)).map(({ mark }) => mark);
  const eventually = (read) => expect.poll(read);

  /** Every answer needs review, so that the queue does not depend on the model. */
  async function openQueue(quiz, answers, fields = {}, options = {}) {
    const id = await service.addQuestion({ quiz, reviewBelow: 1, ...fields });
    await service.addAnswers(id, answers);
    const teacher = await visit(browser, service.url, options);
    await teacher.unlock();
    await teacher.link(quiz).click();
    await teacher.link("Start marking").click();
    await teacher.card.waitFor();
    return { id, ...teacher };
  }

  test("takes a class from a spreadsheet to its marks", async () => {
    const { page, card, button, link, sees, findsItAccessible, ...teacher } = await visit(browser, service.url);
    await teacher.unlock("not the key");
    await sees("That is not the key");
    await findsItAccessible();
    await teacher.unlock();
    await link("Upload answers").waitFor();
    await findsItAccessible();
    await teacher.choose("Year 8.csv", csv(CLASS, { delimiter: ";" }));
    await sees("8 answers to 2 questions from 5 students");
    await findsItAccessible();
    await button("Grade 8 answers").click();

    await link(TIDES.question).click();
    await page.getByText("All answers to this question").click();
    await page.getByRole("button", { name: /× 3/ }).click();
    await sees("One mark for 3 answers");
    await page.locator(".points").waitFor();
    expect(await card.textContent()).not.toContain("does not");
    await findsItAccessible();
    await page.keyboard.press("4");
    await sees("3 marked by you");
    await page.getByRole("button", { name: MARKUP }).click();
    await card.getByText(MARKUP).waitFor();
    await page.keyboard.press("0");
    await sees(/It agreed with you on \d of 4/);

    await link("Back to Year 8").click();
    await page.getByText("Each student's total", { exact: true }).click();
    const shownTotal = await page.getByRole("row", { name: "student-0" }).locator("strong").textContent();
    await findsItAccessible();
    const rows = await teacher.download("Download CSV");
    expect(rows.map((row) => Object.values(row).slice(0, 6))).toEqual(
      CLASS.slice(1).map((cells, i) => cells.with(4, ["4", "4", "4", "", "0", "4,5", "", ""][i])),
    );
    expect([shownTotal, rows[0].student_total, rows[0].student_max]).toEqual(["8.5", "8.5", "10"]);
    for (const { Student, Mark, final_score, auto_score, student_total } of rows) {
      expect(final_score).toBe(Mark.replace(",", ".") || auto_score);
      expect(Number(student_total)).toBe(
        sum(rows.filter((row) => row.Student === Student).map((row) => Number(row.final_score))),
      );
    }
    const workbook = await teacher.download("Download for Excel");
    const essentials = ({ Answer, Seat, final_score, student_total }) => [Answer, Seat, final_score, student_total];
    expect(workbook.map(essentials)).toEqual(rows.map(essentials));

    await link("Back to Quizzes").click();
    await teacher.choose("Year 8.csv", csv(CLASS));
    await button("Grade 8 answers").click();
    await sees("1 marked by you");
    expect(await page.getByRole("heading", { level: 1 }).textContent()).toBe("Year 8 (2)");
    await button("Delete this quiz").click();
    await findsItAccessible();
    await button("Delete for good").click();
    await link("Year 8").waitFor();
    const quizzes = await all(service.teacher.listQuizzes());
    expect(quizzes.filter(({ id }) => id.startsWith("Year"))).toMatchObject([{ id: "Year 8", counts: { marked: 5 } }]);
  });

  test("marks by keyboard alone, with skip and undo, and regrades the rest", async () => {
    const { id, page, card, sees, findsItAccessible } = await openQueue("Keys", [WRONG, WRONG, GOOD]);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const first = await card.locator(".written").textContent();
    await press("s");
    expect(await card.locator(".written").textContent()).not.toBe(first);
    if (first === WRONG) await press("s");
    await press("9");
    await sees("Give a mark from 0 to 5");
    await press("m", "1", ",", "2", "5", "Enter");
    await eventually(() => marksIn(id)).toEqual([1.25, 1.25, null]);
    await sees("All saved");
    expect((await service.teacher.getQuestion(id)).counts.stale).toBe(0);

    const suggested = Number(await card.locator(".proposed").textContent());
    await press(suggested ? "ArrowLeft" : "ArrowRight", "Enter");
    await eventually(() => marksIn(id)).toEqual([1.25, 1.25, Math.abs(suggested - 0.5)]);
    await sees("Nothing left to review here");
    await findsItAccessible();

    await page.reload();
    await sees("Nothing left to review here");
    await press("u", "Control+z");
    await card.getByText(WRONG).waitFor();
    await eventually(() => marksIn(id)).toEqual([null, null, null]);
    const accepted = Number(await card.locator(".proposed").textContent());
    await press("Enter");
    await eventually(() => marksIn(id)).toEqual([accepted, accepted, null]);
  });

  test("keeps marks through a network failure and a reload, and one deleted answer costs no others", async () => {
    const answers = [
      { answer: GOOD, student: "stays" },
      { answer: WRONG, student: "leaves" },
    ];
    const { id, page, sees, button, findsItAccessible } = await openQueue("Train", answers, { maxScore: 20 });
    let tries = 0;
    // A tunnel or proxy that is down may answer 404, which must not pass for a deleted answer.
    await page.route("**/v1/marks", (route) => (tries++ % 2 ? route.abort() : route.fulfill({ status: 404 })));
    await page.keyboard.type("12\n12\n");
    await sees("2 marks not sent yet");
    await page.reload();
    await sees("2 marked by you");
    await sees("2 marks not sent yet");
    await findsItAccessible();
    expect(await marksIn(id)).toEqual([null, null]);

    await service.teacher.deleteStudent("leaves");
    await page.unrouteAll();
    await sees("1 mark not saved");
    expect(await page.locator(".unsaved").textContent()).toContain(`${WRONG} Here you gave 12 out of 20`);
    await button("Dismiss").click();
    await eventually(() => marksIn(id)).toEqual([12]);
  });

  test("on a phone, mends a wrong reading, and goes on with a broken upload after a reload", async () => {
    const { page, button, field, sees, findsItAccessible, ...teacher } = await visit(browser, service.url, PHONE);
    const written = Array.from({ length: 60 }, (_, i) => [`pupil ${i}`, `${"Mooooon".repeat(9)} ${i}`]);
    await teacher.unlock();
    await teacher.link("Upload answers").click();
    await sees("Drop your file here");
    await findsItAccessible();
    await teacher.link("Back to Quizzes").click();
    await teacher.choose("Odd.csv", csv([["Who", "Wrote"], ...written]));
    await sees("Which column holds the students' answers?");
    await findsItAccessible();
    await field("Student's answer").selectOption("Wrote");
    await field("Student").selectOption("Who");
    await sees("from 60 students");
    await button("Grade the answers").click();
    await sees("Write a model answer for at least one question");
    await findsItAccessible();
    await page.getByRole("textbox", { name: "Model answer" }).fill(REFERENCE);

    let chunks = 0;
    await page.route("**/import", (route) => (++chunks > 1 ? route.abort() : route.continue()));
    await page.reload();
    await button("Grade 60 answers").click();
    await sees("cannot be reached");
    await sees("50 of 60");
    expect(await all(service.teacher.listQuestions({ quiz: "Odd" }))).toMatchObject([{ counts: { missing: 10 } }]);
    await findsItAccessible();
    await page.unrouteAll();
    await page.reload();
    await sees("1 question · 60 answers");
    await findsItAccessible();
    const rows = await teacher.download("Download CSV");
    expect(rows.map(({ Who, Wrote }) => [Who, Wrote])).toEqual(written);
    expect(rows.filter(({ final_score }) => final_score === "")).toEqual([]);
  });

  test("on a phone, marks part of a group, edits the question, and downloads without the file", async () => {
    const answers = ["Wind makes the waves", "wind makes waves"].map((answer, i) => ({ answer, student: `s${i}` }));
    const { id, page, card, button, link, field, sees, ...teacher } = await openQueue("Phone", answers, {}, PHONE);
    await card.locator(".alike input").uncheck();
    await page.getByText("How the words were matched").click();
    await page.locator(".heat-map svg").first().waitFor();
    await teacher.findsItAccessible();
    await button("1.5").tap();
    await eventually(async () => (await marksIn(id)).toSorted()).toEqual([1.5, null]);

    await link("Edit question").click();
    await field("Out of").fill("10");
    await field("Model answer").fill(WRONG);
    await page.reload();
    await sees("5 becomes 10");
    await teacher.findsItAccessible();
    await button("Save and regrade").click();
    await link("Edit question").waitFor();
    await eventually(() => service.teacher.getQuestion(id)).toMatchObject({
      references: [WRONG],
      maxScore: 10,
      reviewBelow: 1,
      counts: { stale: 0 },
    });
    await link("Back to Phone").click();
    const rows = await teacher.download("Download CSV");
    expect(rows).toHaveLength(2);
    expect(rows.find(({ score }) => score)).toMatchObject({ score: "3", student_total: "3", student_max: "10" });
  });

  test("grades as one types, explains the mark, and forgets the key when locked", async () => {
    const { page, button, link, field, sees, findsItAccessible, unlock } = await visit(browser, service.url);
    await unlock();
    await link("Try it").click();
    await field("Question").fill(TIDES.question);
    await field("Model answer").fill(REFERENCE);
    await field("Student's answer").fill("I don't know");
    await sees("It makes no attempt at the question");
    await field("Student's answer").fill(GOOD);
    const { score, points, alignment } = await service.teacher.grade({ ...TIDES, answer: GOOD, explain: true });
    await page.locator(".quoted", { hasText: GOOD }).waitFor();
    expect(await page.locator(".big-mark").textContent()).toBe(`${score} out of 5`);
    const [{ start, end }] = points.flatMap(({ spans }) => spans);
    expect((await page.locator("mark").allTextContents()).join("|")).toContain(GOOD.slice(start, end));
    await eventually(() => page.locator(".heat-map rect").count()).toBe(alignment.plan.flat().length);
    await findsItAccessible();

    await field("Model answer").fill("");
    await sees("Write a model answer.");
    await button("Lock").click();
    await page.reload();
    await unlock();
    expect(await field("Student's answer").inputValue()).toBe(GOOD);
  });

  test("says how to set the key where the deployment has none", async () => {
    const { unlock, page } = await visit(browser, keyless.url);
    await unlock();
    expect(await page.getByRole("alert").textContent()).toContain("secret put EARTHMARK_API_KEY");
  });

  test("offers Try it where the deployment has no database", async () => {
    const { page, link, unlock, findsItAccessible } = await visit(browser, service.url);
    await page.route("**/v1/quizzes*", (route) => route.fulfill({ status: 501 }));
    await unlock();
    await link("Try the grader").waitFor();
    await findsItAccessible();
  });
});
