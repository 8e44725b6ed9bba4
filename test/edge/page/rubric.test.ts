import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { csv } from "../../shared/tables/files.ts";
import { lacksChromium, launchChromium } from "../browser.ts";
import { API_KEY, all, useService } from "../service.ts";
import { PHONE, visit } from "./teacher.ts";

const QUESTION = "Why does sweating cool you?";
const REFERENCE = "Sweat evaporates from the skin. It takes heat from the body.";
const FEEDBACK = ["What happens to the sweat?", "=Where does the heat go?", "Sweat is <b>not</b> cold."];
/** Each answer, and which of the three items the teacher ticks. */
const CLASS = new Map([
  ["The sweat turns into vapour and carries body heat away", [1, 1, 0]],
  ["Water on your skin dries up", [1, 0, 0]],
  ["Because sweat is cold", [0, 0, 1]],
  ["It removes warmth from you", [0, 1, 0]],
  ["Cold sweat evaporates and takes your heat with it", [1, 1, 1]],
  ["It makes you smell", [0, 0, 0]],
  ["Evaporation needs energy, which comes from the body", [1, 1, 0]],
  ["The chilly liquid soaks up your heat", [0, 1, 1]],
  ["It goes into the air as a gas", [1, 0, 0]],
  ["You lose salt through your pores", [0, 0, 0]],
]);

describe.skipIf(lacksChromium)("rubrics in the page", () => {
  const service = useService();
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());
  const answersTo = (id) => all(service.teacher.listAnswers(id, { order: "received" }));
  const shot = (page, name) =>
    process.env.SHOTS && page.screenshot({ path: `${process.env.SHOTS}/${name}.png`, fullPage: true });

  test("by keyboard alone: write three items, tick ten answers, change a weight, download marks and feedback", async () => {
    const id = await service.addQuestion({ question: QUESTION, references: [REFERENCE], quiz: "Heat", reviewBelow: 1 });
    await service.addAnswers(
      id,
      [...CLASS.keys()].map((answer, i) => ({ answer, student: `s${i}` })),
    );
    const { page, card, button, link, field, sees, download, findsItAccessible } = await visit(browser, service.url);
    const { keyboard } = page;
    async function tabTo(target) {
      await target.waitFor();
      for (let presses = 0; !(await target.evaluate((each) => each.matches(":focus"))); presses++) {
        expect(presses).toBeLessThan(80);
        const isAhead = await target.evaluate((each) => each.compareDocumentPosition(document.activeElement) & 2);
        await keyboard.press(isAhead ? "Tab" : "Shift+Tab");
      }
    }
    const press = (target) => tabTo(target).then(() => keyboard.press("Enter"));
    async function write(target, text) {
      await tabTo(target);
      await keyboard.press("Control+a");
      await keyboard.insertText(text);
    }
    const item = (place) => page.locator(".rubric-item").nth(place - 1);

    await write(field("API key"), API_KEY);
    await keyboard.press("Enter");
    await press(link("Heat"));
    await press(page.getByRole("link", { name: /^Edit/ }));
    await press(button("Mark by a rubric"));
    await item(2).waitFor();
    const valuesOf = (label) => field(label).evaluateAll((each) => each.map(({ value }) => value));
    expect(await valuesOf("The answer says")).toEqual([
      expect.stringMatching(/^Sweat evap/),
      expect.stringMatching(/^It takes/),
    ]);
    expect(await valuesOf("Points")).toEqual(["3", "2"]);
    await press(button("Add a misconception"));
    await press(button("Save and regrade"));
    await sees("Item 3: write what the answer says");
    await write(field("The answer wrongly says"), "Sweat is cold");
    for (const [i, words] of FEEDBACK.entries()) {
      await press(item(i + 1).locator("summary"));
      await write(item(i + 1).getByLabel(/^Feedback if/), words);
    }
    await press(button("Try it on the class's answers"));
    await page.locator(".tried > li").nth(7).waitFor();
    expect((await service.teacher.getQuestion(id)).rubric).toBeUndefined();
    await shot(page, "editor");
    await findsItAccessible();
    await press(button("Save and regrade"));

    const unmarked = new Set(CLASS.keys());
    while (unmarked.size > 0) {
      await page.locator("#card-answer", { hasText: new RegExp([...unmarked].join("|")) }).waitFor();
      const answer = (await page.locator("#card-answer").innerText()).trim();
      const ticks = await card.locator(".item-ticks input").evaluateAll((each) => each.map(({ checked }) => checked));
      for (const [i, wanted] of CLASS.get(answer).entries())
        if (ticks[i] !== Boolean(wanted)) await keyboard.press(`${i + 1}`);
      if (answer === "It makes you smell") {
        await keyboard.press("c");
        await keyboard.type("So 1 says. Use soap");
        await keyboard.press("Enter");
        await shot(page, "card");
        await findsItAccessible();
      }
      await keyboard.press("Enter");
      unmarked.delete(answer);
    }
    await sees("All saved");
    expect((await answersTo(id)).map(({ mark }) => mark)).toEqual([5, 3, 0, 2, 4, 0, 5, 1, 3, 0]);
    expect(await page.locator(".bar .figure").allInnerTexts()).toEqual(["50% 5 of 10", "50% 5 of 10", "30% 3 of 10"]);
    await press(page.locator(".bar summary").last());
    await page.getByRole("region", { name: "Showed it" }).getByText("Because sweat is cold").waitFor();
    await shot(page, "bars");
    await findsItAccessible();

    await press(link("Edit question"));
    await write(item(2).getByLabel("Points"), "4");
    await sees("The question will be out of 7, not 5. Marks that you gave by ticks follow the new points.");
    await write(item(1).getByLabel("The answer says"), "Sweat evaporates");
    await sees("A reworded item keeps its ticks.");
    await tabTo(field("Students see feedback"));
    await keyboard.press("ArrowDown");
    await press(button("Save and regrade"));
    await press(link("Back to the quiz"));
    const rows = await download("Download CSV", press);
    expect(rows.map((row) => Number(row.final_score))).toEqual([7, 3, 0, 4, 6, 0, 7, 3, 3, 0]);
    expect(rows.map((row) => row.student_max)).toEqual(Array(10).fill("7"));
    const expected = [...CLASS].map(([answer, ticks]) => [
      ...FEEDBACK.filter((_, i) => ticks[i] === Number(i === 2)),
      ...(answer === "It makes you smell" ? ["So 1 says. Use soap"] : []),
    ]);
    expect(rows.map((row) => row.final_feedback)).toEqual(expected.map((lines) => lines.join("\n")));
    const gradebook = await download("Download for Moodle", press);
    expect(gradebook.map((row) => [row.Student, row.Heat])).toEqual(rows.map((row) => [row.student, row.final_score]));
    expect(gradebook[4].Feedback).toBe(`<p><b>${QUESTION}</b><br>Sweat is &lt;b&gt;not&lt;/b&gt; cold.</p>`);
    await shot(page, "quiz");
  });

  test("ticks given offline take the points that stand when they arrive, and yield to others' only by choice", async () => {
    const rubric = (points) => [
      { text: "NaCl", match: "exact", points },
      { text: "H2O", match: "exact", points: 1 },
    ];
    const id = await service.addQuestion({ rubric: rubric(1), reviewBelow: 1 });
    const answers = await service.addAnswers(id, ["Salt", "Salt"]);
    const { page, card, button, sees, unlock } = await visit(browser, service.url, {}, `/#/mark/${id}`);
    await unlock();
    await card.waitFor();
    await page.context().setOffline(true);
    await page.keyboard.press("1");
    await page.keyboard.press("Enter");
    await sees("2 marks not sent yet");
    await service.teacher.markAnswer(answers[1].id, ["2"]);
    await service.teacher.putQuestion(id, { rubric: rubric(4) });
    await page.context().setOffline(false);
    await sees("The ticks differ.");
    await button("Keep 1 out of 5").click();
    await expect.poll(async () => (await answersTo(id)).map(({ mark }) => mark)).toEqual([4, 1]);
  });

  test("a file's rubric is graded and edited, a wrong one is named, and any mark can be given or undone", async () => {
    const rubric = "Any 1 of:\n- CO (2, exact)\n- CO2 (1, exact)\n1.5 km (1, number, 2%)\n  feedback: How far?";
    const { page, card, button, field, sees, unlock, choose, download, findsItAccessible } = await visit(
      browser,
      service.url,
      PHONE,
    );
    await unlock();
    const rows = ["CO, for 1510 m", "CO", "CO", "Co"].map((answer, i) => [
      `s${i}`,
      "Which gas, and how far?",
      rubric,
      answer,
    ]);
    await choose("Gases.csv", csv([["student", "question", "rubric", "answer"], ...rows]));
    await sees("Rubric of 3 items");
    await button("Grade 4 answers").click();
    await page.getByRole("link", { name: /^Edit/ }).click();

    await field("How many of them count").fill("3");
    await button("Save and regrade").click();
    await sees('The group that opens with "CO" has 2');
    await field("How many of them count").fill("1");
    await field("The answer says").last().fill("1.5 blorps");
    await page.reload();
    await button("Try it on the class's answers").click();
    await sees('Item 3 ("1.5 blorps")');
    await shot(page, "phone-editor");
    await findsItAccessible();
    await button("Discard changes").click();

    await page.locator(".bar summary").first().click();
    await page.getByRole("region", { name: "Met it" }).getByRole("button", { name: /× 2/ }).click();
    await page.getByRole("button", { name: "Add a comment" }).click();
    await field("Comment for these 2 students").fill("Nearly.");
    await card.getByRole("checkbox", { name: "1.5 km" }).check();
    await shot(page, "phone-card");
    await findsItAccessible();
    await field("Other mark").fill("2.5");
    await button("Give").click();
    await sees("All saved");
    const [{ id }] = await all(service.teacher.listQuestions({ quiz: "Gases" }));
    const given = { mark: 2.5, items: ["1", "3"], restsOnItems: false, feedback: ["Nearly."] };
    expect(await answersTo(id)).toMatchObject([{ score: 3 }, given, given, { mark: null, score: 0 }]);

    await page.getByRole("button", { name: "Undo" }).click();
    await page.locator(".back-link").click();
    const downloaded = (await download("Download for Excel")).map((row) => [row.final_score, row.final_feedback]);
    expect(downloaded).toEqual([
      ["3", ""],
      ["2", "How far?"],
      ["2", "How far?"],
      ["0", "How far?"],
    ]);
  });
});
