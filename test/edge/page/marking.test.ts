import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { lacksChromium, launchChromium } from "../browser.ts";
import { all, GOOD, LIKE_WRONG, REFERENCE, TIDES, useService, WRONG } from "../service.ts";
import { PHONE, teacherAt, visit } from "./teacher.ts";

describe.skipIf(lacksChromium)("no mark is lost, overwritten or misreported", () => {
  const service = useService();
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  const answersTo = (id) => all(service.teacher.listAnswers(id, { order: "received" }));
  const marksIn = (id) => expect.poll(async () => (await answersTo(id)).map(({ mark }) => mark));

  /** Every answer needs review, so that the queue does not depend on the model. */
  async function addClass(answers, fields) {
    const id = await service.addQuestion({ reviewBelow: 1, ...fields });
    await service.addAnswers(id, answers);
    await service.regrade(id);
    return id;
  }
  async function open(path, options) {
    const teacher = await visit(browser, service.url, options, `/#/${path}`);
    await teacher.unlock();
    await teacher.button("Lock").waitFor();
    if (path.startsWith("mark")) await teacher.page.locator(".answer-card, .finished").waitFor();
    return teacher;
  }

  test("a second tab is told of the first's mark and chooses, undo restores it, and Lock locks both", async () => {
    const id = await addClass([WRONG]);
    const a = await open(`mark/${id}`);
    const b = teacherAt(await a.page.context().newPage());
    await b.page.goto(a.page.url());
    await b.unlock();
    await b.card.waitFor();
    await a.page.keyboard.press("4");
    await a.sees("All saved");

    await b.page.keyboard.press("1");
    await b.sees("Here you gave 1 out of 5. Elsewhere it was given 4 out of 5.");
    await b.sees("Some marks are not saved");
    await b.findsItAccessible();
    await b.page.keyboard.press("u");
    await b.card.getByText("You gave 4").waitFor();
    await marksIn(id).toEqual([4]);

    await service.teacher.markAnswer((await answersTo(id))[0].id, 3);
    await b.page.keyboard.press("2");
    await b.button("Change to 2 out of 5").click();
    await marksIn(id).toEqual([2]);
    await a.sees("That was not kept");
    await b.page.keyboard.press("u");
    await marksIn(id).toEqual([3]);

    await b.button("Lock").click();
    await a.field("API key").waitFor();
  });

  test("Lock reaches a tab that was away, and a tab that is unlocked afterwards stays so", async () => {
    const a = await open("quizzes");
    const away = teacherAt(await a.page.context().newPage());
    await away.page.goto(a.page.url());
    await away.unlock();
    await away.button("Lock").waitFor();
    await away.page.goto(`${service.url}/v1/health`);
    await a.button("Lock").click();
    await a.field("API key").waitFor();
    await away.page.goto(a.page.url());
    await away.field("API key").waitFor();
    await away.unlock();
    await away.button("Lock").waitFor();
    await away.page.reload();
    await away.link("Upload answers").waitFor();
  });

  test("offline, marking goes on to the next question, and marks given elsewhere meanwhile stand", async () => {
    const first = await addClass([WRONG], { quiz: "Tunnel" });
    const second = await addClass([GOOD], { quiz: "Tunnel", question: "Why are there tides?" });
    const { page, card, sees, link, button, unlock } = await visit(browser, service.url, PHONE, `/#/mark/${first}`);
    const fetchedAhead = page.waitForEvent("requestfinished", (request) => request.url().includes(`${second}/answers`));
    await unlock();
    await Promise.all([fetchedAhead, card.waitFor()]);
    await page.context().setOffline(true);
    await button("1").tap();
    await link("Next question").click();
    await card.getByText(GOOD).waitFor();
    await button("2").tap();
    await sees("2 marks not sent yet");
    await link("Back to the quiz").waitFor();

    await service.teacher.markAnswer((await answersTo(second))[0].id, 4.5);
    await page.context().setOffline(false);
    await button("Keep 4.5 out of 5").click();
    await sees("That was not kept");
    await marksIn(first).toEqual([1]);
    await marksIn(second).toEqual([4.5]);
  });

  test("each of several conflicts is settled by itself, even by a double click, and the totals follow", async () => {
    const rows = ["Whales do it.", "Ships do it.", "Rain does it."].map((answer) => ({ answer, student: answer }));
    const id = await addClass(rows, { quiz: "Rivals" });
    const { page, link, button, sees } = await open(`mark/${id}`);
    await page.context().setOffline(true);
    await page.keyboard.type("111");
    await sees("3 marks not sent yet");
    await service.teacher.markAnswers((await answersTo(id)).map((answer) => ({ id: answer.id, score: 4 })));
    await page.context().setOffline(false);
    await sees("3 marks not saved");
    await marksIn(id).toEqual([4, 4, 4]);

    await link("Back to Rivals").click();
    const openTotals = () => page.getByText("Each student's total", { exact: true }).click();
    const totals = expect.poll(async () => (await page.locator(".totals strong").allTextContents()).sort());
    await openTotals();
    await totals.toEqual(["4", "4", "4"]);
    await button("Change to 1 out of 5").last().dblclick();
    await page.locator(".totals").waitFor({ state: "detached" });
    await openTotals();
    await totals.toEqual(["1", "4", "4"]);
    await sees("2 marks not saved");
  });

  test("a mark for a deleted student is not called saved once its notice is dismissed", async () => {
    const id = await addClass([{ answer: WRONG, student: "departed" }]);
    const { page, button, sees } = await open(`mark/${id}`);
    await service.teacher.deleteStudent("departed");
    await page.keyboard.press("4");
    await sees("No answers yet");
    await button("Dismiss").click();
    await sees("1 answer marked 4 out of 5. That was not kept.");
  });

  test("a mark that is not saved is told of on the locked page, and holds a download until it is settled", async () => {
    const id = await addClass([WRONG], { quiz: "Hurried" });
    const { page, link, button, sees, unlock, download } = await open(`mark/${id}`);
    await page.context().setOffline(true);
    await page.keyboard.press("1");
    await button("Lock").click();
    await sees("1 mark not saved yet");
    await service.teacher.markAnswer((await answersTo(id))[0].id, 4);
    await page.context().setOffline(false);
    await unlock();
    await link("Back to Hurried").click();
    await button("Download CSV").click();
    await sees("The file would lack 1 mark");
    await button("Keep 4 out of 5").click();
    await button("Download it as it is").waitFor({ state: "detached" });
    expect(await download("Download CSV")).toMatchObject([{ final_score: "4" }]);
  });

  test("a mark keeps its share when the scale changes, and one for a deleted quiz is shown as not saved", async () => {
    const id = await addClass([WRONG, GOOD, "Whales do it."], { quiz: "Scales" });
    const { page, card, sees } = await open(`mark/${id}`);
    await service.teacher.putQuestion(id, { ...TIDES, quiz: "Scales", reviewBelow: 1, maxScore: 2 });
    await page.keyboard.press("4");
    await sees("This question has been edited elsewhere");
    await page.keyboard.press("2");
    await expect.poll(async () => (await answersTo(id)).map(({ mark }) => mark).sort()).toEqual([0.8, 1.6, null]);
    await sees("All saved");

    const text = await card.locator(".written").textContent();
    await service.teacher.deleteQuiz("Scales");
    await page.keyboard.press("3");
    await sees("Some marks are not saved");
    await page.reload();
    await sees("Here you gave 3 out of 5. The answer, or its quiz, has been deleted.");
    await sees("This question, or its quiz, has been deleted.");
    expect(await page.locator(".unsaved .quoted").textContent()).toContain(text);
  });

  test("an edit does not revert another, nor make a deleted question again, and a draft does not look saved", async () => {
    const id = await addClass([]);
    const { page, field, button, sees, findsItAccessible } = await open(`edit/${id}`);
    const save = () => button("Save and regrade").click();
    await field("Model answer").fill("? ? ?");
    await save();
    await sees("Write a model answer in place of “? ? ?”");
    await field("Model answer").fill("moon ".repeat(2001));
    await save();
    await sees("“Model answer” must have at most 10,000 characters.");
    await field("Model answer").fill(REFERENCE);
    await field("Out of").fill("8");
    await page.reload();
    await sees("Not saved yet: your changes to “Out of”.");

    await service.teacher.putQuestion(id, { references: [GOOD] });
    await save();
    await sees(`“Model answer” was changed elsewhere to: ${GOOD}`);
    await findsItAccessible();
    expect(await service.teacher.getQuestion(id)).toMatchObject({ maxScore: 5 });
    await save();
    await sees("No answers yet");
    expect(await service.teacher.getQuestion(id)).toMatchObject({ maxScore: 8, references: [GOOD] });

    await page.goBack();
    await field("Out of").fill("9");
    await service.teacher.deleteQuestion(id);
    await save();
    await sees("this question has been deleted");
    await expect(service.teacher.getQuestion(id)).rejects.toMatchObject({ status: 404 });
  });

  test("a mark for one student moves no others, and the teacher is told of one that does", async () => {
    const copies = ["Uma", "Vic", "Wes"].map((student) => ({ student, answer: REFERENCE }));
    const id = await addClass([...copies, WRONG, LIKE_WRONG]);
    const { page, card, field, sees, findsItAccessible } = await open(`mark/${id}`);
    await page.getByText("All answers to this question").click();
    await page.getByRole("button", { name: /× 3/ }).click();
    await sees("One mark for 3 answers");
    await page.keyboard.press("o");
    await field("Which student").selectOption("Vic");
    await findsItAccessible();
    await page.keyboard.press("0");
    await sees("for this student only. All saved.");
    expect((await answersTo(id)).slice(0, 3).map(({ score }) => score)).toEqual([5, 0, 5]);
    expect(await page.locator(".moves").count()).toBe(0);

    const before = (await answersTo(id))[4].score;
    await page.getByRole("button", { name: WRONG }).click();
    await card.getByText(WRONG).waitFor();
    await page.keyboard.press("5");
    await page.getByText(/That moved 1 other answer,/).click();
    const after = (await answersTo(id))[4].score;
    await sees(`from ${before} to ${after}`);
    await page.getByRole("button", { name: LIKE_WRONG }).click();
    await card.getByText(`The grader suggests ${after} out of 5`).waitFor();
    await findsItAccessible();
  });

  test("2.5 is one mark, Escape leaves the field, and undo works after an edit, with no old suggestion", async () => {
    const id = await addClass([WRONG, "Whales do it."]);
    const { page, card, field, link, button, sees } = await open(`mark/${id}`);
    const marked = await card.locator(".written").textContent();
    await page.keyboard.type("2.5\n");
    await marksIn(id).toEqual(marked === WRONG ? [2.5, null] : [null, 2.5]);
    await page.keyboard.type("m3");
    await page.keyboard.press("Escape");
    expect(await field("Other mark").inputValue()).toBe("");
    await page.keyboard.press("s");
    await sees("That is the only one left");

    await link("Edit question").click();
    await field("Model answer").fill(marked);
    await field("Out of").fill("8");
    await button("Save and regrade").click();
    await card.waitFor();
    let release: () => void;
    const held = new Promise((resolve) => (release = resolve));
    await page.route("**/v1/marks", (route) => held.then(() => route.continue()));
    await page.keyboard.press("u");
    await sees("The grader has not read this answer since the question was edited");
    expect(await card.locator(".proposed").count()).toBe(0);
    release();
    await sees("The grader suggests 8 out of 8");
    await marksIn(id).toEqual([null, null]);
  });

  test("a decimal past the scale is refused whole, and leaves the mark before it alone", async () => {
    const id = await addClass([WRONG, "Whales do it."]);
    const { page, card, field, sees } = await open(`mark/${id}`);
    const first = await card.locator(".written").textContent();
    await page.keyboard.type("3");
    await card.getByText(first).waitFor({ state: "detached" });
    await page.keyboard.type("7.5\n");
    await sees("Give a mark from 0 to 5");
    expect(await field("Other mark").inputValue()).toBe("7.5");
    await sees("All saved");
    await marksIn(id).toEqual(first === WRONG ? [3, null] : [null, 3]);
  });

  test("the count left to review only falls within a round, and the list keeps its place", async () => {
    const texts = Array.from({ length: 30 }, (_, i) => `The moon lifts the sea by ${i + 2} metres.`);
    const id = await addClass(texts);
    const { page, card, sees, button, unlock } = await visit(browser, service.url, {}, `/#/mark/${id}`);
    // The grader's doubts are set here: of the first `doubted` answers.
    let doubted = 5;
    await page.route("**/answers?*", async (route) => {
      const json = await (await route.fetch()).json();
      for (const [i, { grade }] of json.items.entries()) grade.needsReview = i < doubted;
      await route.fulfill({ json });
    });
    await unlock();
    await sees("5 left to review");
    await page.getByText("All answers to this question").click();
    const [list, row] = [page.locator(".answer-list"), page.locator(".answer-list button").nth(25)];
    const text = await row.locator(".written").textContent();
    await row.click();
    await card.getByText(text).waitFor();
    const place = await list.evaluate(({ scrollTop }) => scrollTop);
    doubted = 1;
    await page.keyboard.press("3");
    await sees("1 left to review");
    expect([place > 0, await list.evaluate(({ scrollTop }) => scrollTop)]).toEqual([true, place]);
    expect(await row.textContent()).toMatch(new RegExp(`${text}.*Your mark`));

    await page.locator(".answer-list button", { hasText: texts[0] }).click();
    doubted = 4;
    await page.keyboard.press("3");
    await sees("0 left to review, then 3 in another round");
    await button("Go on").click();
    await sees("3 left to review");
  });

  test("an upload that is not finished says so in another browser, and so does its download", async () => {
    await addClass([GOOD], { quiz: "Half", expectedRows: 4 });
    const { page, link, button, sees } = await open("quizzes");
    await page.getByRole("listitem").filter({ hasText: "Half" }).getByText("Upload not finished").waitFor();
    await link("Half").click();
    await sees("Upload not finished: 3 answers never arrived");
    await button("Download CSV").click();
    const [download] = await Promise.all([page.waitForEvent("download"), button("Download it as it is").click()]);
    expect(download.suggestedFilename()).toBe("Half incomplete.csv");
  });

  test("a regrade that fails or stops gets a notice and a way on, and a rescaled mark downloads rounded", async () => {
    const id = await addClass([{ answer: WRONG, score: 1 }, GOOD], { quiz: "Stuck", maxScore: 3 });
    const { page, link, button, sees, download } = await open("quizzes");
    await service.teacher.putQuestion(id, { ...TIDES, quiz: "Stuck", reviewBelow: 1, maxScore: 7 });
    await page.route("**/regrade*", (route) =>
      route.fulfill({ json: { status: "running", total: 1, done: 0, failed: 0, stalled: true } }),
    );
    await link("Stuck").click();
    await sees("The regrade has stopped at 0 of 1");
    await button("Download CSV").click();
    expect((await download("Download it as it is"))[0]).toMatchObject({ score: "2.333", final_score: "2.333" });

    await page.route("**/regrade*", (route) => route.fulfill({ status: 500 }));
    await link("Go on marking").click();
    await page.locator(".answer-card").waitFor();
    await sees("The grader's marks are not up to date");
    await page.route("**/regrade*", (route) =>
      route.fulfill({ json: { status: "done", total: 1, done: 1, failed: 1 } }),
    );
    await button("Try again").click();
    await sees("1 answer could not be graded again");
    await page.unrouteAll();
    await button("Try again").click();
    await sees("The grader suggests");
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("on a phone, the heat map shows every word", async () => {
    const answer = `${GOOD} ${WRONG}`;
    const id = await addClass([answer]);
    const { page, findsItAccessible } = await open(`mark/${id}`, PHONE);
    await page.getByText("How the words were matched").click();
    const { alignment } = await service.teacher.grade({ ...TIDES, answer, explain: true });
    await expect.poll(() => page.locator(".heat-map rect").count()).toBe(alignment.plan.flat().length);
    const rightmost = await page
      .locator(".heat-map rect")
      .evaluateAll((cells) => Math.max(...cells.map((cell) => cell.getBoundingClientRect().right)));
    expect(rightmost).toBeLessThan(PHONE.viewport.width);
    await findsItAccessible();
  });
});
