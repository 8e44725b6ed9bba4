import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { liftTimeLimits } from "../../patience.ts";
import { lacksChromium, launchChromium } from "../browser.ts";
import { all, GOOD, useService, WRONG } from "../service.ts";
import { PHONE, visit } from "./teacher.ts";

describe.skipIf(lacksChromium)("the student's page", () => {
  const service = useService();
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function addQuiz(quiz, students) {
    const settings = { quiz, access: "token", reveal: "nothing" };
    const ids = [await service.addQuestion(settings), await service.addQuestion(settings)];
    const [{ secret }] = await service.teacher.createLinks(quiz, { students });
    return { ids, link: `${service.url}/take.html#${secret}` };
  }

  async function arrive(link, { options, prepare } = {}) {
    const student = await visit(browser, service.url, options, "/v1/health");
    const { page } = student;
    await page.addInitScript(liftTimeLimits);
    if (prepare) await page.addInitScript(prepare);
    await page.goto(link);
    return {
      ...student,
      async join(name, id) {
        await student.field("Your name").fill(name);
        await student.field("Your email address or student id").fill(id);
        await page.keyboard.press("Enter");
      },
      async send(place, text) {
        await page.locator("earthmark-question textarea").nth(place).fill(text);
        await student.button("Send answer").nth(place).click();
      },
    };
  }

  test("a student joins by the class's link, answers, and comes back for the released mark", async () => {
    const quiz = "<b>Week</b> 1";
    const { ids, link } = await addQuiz(quiz);
    const ada = await arrive(link, { options: PHONE });
    await ada.sees(quiz);
    await ada.findsItAccessible();
    await ada.join("Ada <i>", " ada@school.example ");
    await ada.send(0, GOOD);
    await ada.sees("You have answered 1 of 2. Come back for your marks");
    await ada.page.reload();
    await ada.sees("Answering as Ada <i>");
    await ada.sees("Your answer is saved.");
    await ada.findsItAccessible();

    const [answer] = await all(service.teacher.listAnswers(ids[0]));
    expect(answer).toMatchObject({ student: "ada@school.example", studentName: "Ada <i>", answer: GOOD });
    await service.teacher.markAnswer(answer.id, 3.5, { comment: "Say why there are two." });
    await service.teacher.changeQuiz(quiz, { isOpen: false, isReleased: true });
    await ada.page.goto(link);
    await ada.sees("This quiz is closed. If you took it");
    await ada.join("Ada", "ADA@school.example");
    await ada.sees("This quiz is closed. You have answered 1 of 2.");
    await ada.sees("Your teacher's mark: 3.5 out of 5.");
    await ada.sees("Say why there are two.");
    await ada.sees("Closed, with no answer from you.");
    await ada.findsItAccessible();
  });

  test("with no storage, a lost reply and a reload keep the student, and nobody else can take their id", async () => {
    const { link } = await addQuiz("no storage");
    const forbidStorage = () => {
      for (const area of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, area, {
          get() {
            throw new DOMException("Access is denied.", "SecurityError");
          },
        });
    };
    const ben = await arrive(link, { prepare: forbidStorage });
    await ben.sees("no storage");
    await ben.page.route("**/v1/sittings", (route) => route.fetch().then(() => route.abort()));
    await ben.join("Ben", "b1");
    await ben.sees("The connection failed.");
    await ben.page.unrouteAll();
    await ben.button("Start").click();
    await ben.send(1, WRONG);
    await ben.sees("You have answered 1 of 2.");
    await ben.page.reload();
    await ben.sees("You have answered 1 of 2.");

    const other = await arrive(link);
    await other.join("Ben", "B1");
    await other.sees("Someone has started the quiz with this id.");
  });

  test("a student's own link asks nothing, and a quiz that closes meanwhile keeps what they typed", async () => {
    const { link } = await addQuiz("closing", [{ student: "c1", studentName: "Cy" }]);
    const cy = await arrive(link);
    await cy.sees("Answering as Cy");
    await expect.poll(() => cy.field("What causes the tides?").count()).toBe(2);
    await service.teacher.changeQuiz("closing", { isOpen: false });
    await cy.send(0, GOOD);
    await cy.sees("This question is not open to you. Your text is still here.");
    await cy.send(1, WRONG);
    await cy.sees("This quiz is closed. You have answered 0 of 2.");
    expect(await cy.page.locator("earthmark-question textarea").first().inputValue()).toBe(GOOD);

    await cy.page.goto(link.slice(0, -12));
    await cy.sees("This is not the whole link.");
    await service.teacher.revokeLink(link.split("#")[1]);
    await cy.page.goto(link);
    await cy.sees("This link does not work");
    await cy.page.goto(link.split("#")[0]);
    await cy.sees("Open the quiz with the link from your teacher");
  });
});
