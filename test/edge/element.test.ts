import { once } from "node:events";
import { createServer } from "node:http";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { accessibilityFaults, lacksChromium, launchChromium } from "./browser.ts";
import { API_KEY, all, GOOD, LIKE_WRONG, TIDES, tokenFor, useService, WRONG } from "./service.ts";

/** The school's own site, on another origin. The query becomes the element's attributes. */
const site = createServer((request, response) => {
  const attributes = [...new URL(request.url, "http://site").searchParams].map(([name, value]) => `${name}="${value}"`);
  response.setHeader("content-type", "text/html");
  response.setHeader("content-security-policy", `default-src ${service.url}`);
  response.end(`<!doctype html><html lang="en"><title>Quiz</title>
    <script src="${service.url}/earthmark-question.js"></script>
    <main><h1>Quiz</h1><earthmark-question ${attributes.join(" ")}></earthmark-question></main>`);
}).listen(0, "127.0.0.1");
await once(site, "listening");
const origin = `http://127.0.0.1:${site.address().port}`;
const service = useService({ variables: () => ({ ALLOWED_ORIGINS: origin }) });

const browserTest = test.skipIf(lacksChromium);
let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(async () => {
  site.close();
  await browser?.close();
});

async function openQuiz(attributes) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  const bodies = [];
  page.on("response", (response) => bodies.push(response.text()));
  await page.goto(`${origin}/?${new URLSearchParams(attributes)}`);
  const box = page.getByRole("textbox", { name: TIDES.question });
  await box.waitFor();
  return { page, box, bodies };
}

async function sendByKeyboard({ page, box }, text) {
  await box.fill(text);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
}

async function told(page, role) {
  return (await page.getByRole(role).filter({ hasText: /\S/ }).textContent()).trim();
}

browserTest(
  "a page on another origin never sees the reference, and a mark changes the next similar answer's grade",
  async () => {
    const examples = [{ answer: "Whales stir the water with their tails.", score: 0 }];
    const id = await service.addQuestion({ access: "open", showProvisional: true, examples });
    const replies = [];
    const scoreOf = async (text) => {
      const quiz = await openQuiz({ question: id });
      await sendByKeyboard(quiz, text);
      const [, score] = /([\d.]+) out of 5/.exec(await told(quiz.page, "status"));
      replies.push(...(await Promise.all(quiz.bodies)));
      return Number(score);
    };
    const before = await scoreOf(LIKE_WRONG);
    await scoreOf(WRONG);
    const stored = await all(service.teacher.listAnswers(id, { order: "received" }));
    await service.teacher.markAnswer(stored[1].id, 5);
    expect(await scoreOf(LIKE_WRONG)).toBeGreaterThan(before);

    const everything = replies.join("\n");
    expect(everything).toContain(TIDES.question);
    expect(everything).not.toMatch(new RegExp(`moon|gravity|bulge|whales|winds|${API_KEY}`, "i"));
  },
);

browserTest("the text survives a failed network and a reload, and sending it again costs no attempt", async () => {
  const id = await service.addQuestion({ access: "token", maxAttempts: 2 });
  const quiz = await openQuiz({ question: id, token: await tokenFor("ann", { questions: [id] }) });
  const { page, box } = quiz;
  // The worst case: the answer arrives, and the reply is lost.
  await page.route("**/answers", async (route) => {
    await route.fetch();
    await route.abort();
  });
  await sendByKeyboard(quiz, GOOD);
  expect(await told(page, "alert")).toMatch(/connection failed.*still here/);
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.unroute("**/answers");
  await page.reload();
  expect(await box.inputValue()).toBe(GOOD);
  await Promise.all([page.waitForResponse("**/answers"), page.getByRole("button", { name: "Send answer" }).click()]);
  await page.getByText("1 attempt left.").waitFor();
  expect(await all(service.teacher.listAnswers(id))).toHaveLength(1);

  const setToken = async (student) => {
    const token = await tokenFor(student, { questions: [id], expiresInSeconds: 60 });
    await page.locator("earthmark-question").evaluate((element, value) => element.setAttribute("token", value), token);
    return box.inputValue();
  };
  expect([await setToken("ann"), await setToken("bob")]).toEqual([GOOD, ""]);
});

browserTest("a pending answer shows the teacher's mark later, and markup stays text", async () => {
  const keyPoints = ["<b>the moon's gravity</b>"];
  const settings = { access: "token", maxAttempts: 1, reviewBelow: 1, reveal: "points", keyPoints };
  const id = await service.addQuestion({ ...settings, question: `${TIDES.question} <img src=x>` });
  const quiz = await openQuiz({ question: id, token: await tokenFor("ann", { questions: [id] }) });
  const { page, box } = quiz;
  await sendByKeyboard(quiz, " ");
  expect(await told(page, "alert")).toBe("Write an answer first.");
  await sendByKeyboard(quiz, GOOD);
  expect(await told(page, "status")).toBe("Your answer is saved. A teacher will mark it.");
  expect(await box.isEditable()).toBe(false);

  const [answer] = await all(service.teacher.listAnswers(id));
  await service.teacher.markAnswer(answer.id, answer.score);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.getByText(`Your teacher's mark: ${answer.score} out of 5.`).waitFor();
  expect(await page.getByRole("listitem").textContent()).toContain(keyPoints[0]);
  expect(await page.locator("img, b").count()).toBe(0);
  expect(await accessibilityFaults(page)).toEqual([]);
});
