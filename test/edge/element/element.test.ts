import { describe, expect } from "vitest";
import { accessibilityFaults } from "../browser.ts";
import { API_KEY, all, GOOD, LIKE_WRONG, TIDES, tokenFor, WRONG } from "../service.ts";
import { browserTest, holdNext, useQuizSite } from "./quiz-site.ts";

const { service, openQuiz, originAt } = useQuizSite();

const SETTINGS = { ...TIDES, access: "token", maxAttempts: 2, reviewBelow: 0 };
const SAVED = /^Your answer is saved\. Mark: [\d.]+ out of 5\.$/;
const quoted = (text) =>
  new RegExp(`^The last answer received from you: \\| ${text} \\| That answer got [\\d.]+ out of 5\\.$`);
const storedTexts = async (id) =>
  (await all(service.teacher.listAnswers(id, { order: "received" }))).map(({ answer }) => answer);

async function addSeat(settings) {
  const question = await service.addQuestion({ ...SETTINGS, ...settings });
  return { question, token: await tokenFor("ann", { questions: [question] }) };
}

async function sit(seat, options) {
  const quiz = await openQuiz(seat, options);
  await quiz.loaded();
  return quiz;
}

async function sitAndSend(seat, text) {
  const quiz = await sit(seat);
  await quiz.send(text);
  expect(await quiz.told("status")).toMatch(SAVED);
  return quiz;
}

browserTest("feedback is shown as text, once the question's settings allow", async () => {
  const rubric = [{ text: "Luna", match: "exact", points: 5, feedback: "<img src=x> What orbits us?" }];
  const seat = await addSeat({ rubric, showFeedback: "marked" });
  const quiz = await sitAndSend(seat, WRONG);
  const [{ id }] = await all(service.teacher.listAnswers(seat.question));
  await service.teacher.markAnswer(id, [], { comment: "Not the wind." });
  await quiz.page.reload();
  await quiz.sees(/Not the wind/);
  expect(await quiz.page.getByRole("listitem").allInnerTexts()).toEqual([rubric[0].feedback, "Not the wind."]);
  expect(await accessibilityFaults(quiz.page)).toEqual([]);
});

describe("a result is shown only with the text that earned it", () => {
  async function expectUnsent(quiz, text, earlier) {
    await quiz.sees(/^This text (is not sent|may not have arrived)/);
    expect(await quiz.box.inputValue()).toBe(text);
    expect(await quiz.told("status")).toMatch(quoted(earlier));
  }

  browserTest.each(["offline", "expired"])("after a better text is sent %s, and a reload", async (failure) => {
    const seat = await addSeat();
    const quiz = await sitAndSend(seat, WRONG);
    if (failure === "offline") await quiz.page.context().setOffline(true);
    else await quiz.setToken(await tokenFor("ann", { questions: [seat.question], expiresInSeconds: -60 }));
    await quiz.send(GOOD);
    await quiz.sees(failure === "offline" ? /connection failed.*still here/ : /not signed in.*still here/);
    await expectUnsent(quiz, GOOD, WRONG);
    await quiz.page.context().setOffline(false);
    await quiz.page.reload();
    await expectUnsent(quiz, GOOD, WRONG);
    expect(await accessibilityFaults(quiz.page)).toEqual([]);
    await quiz.press("Go back to that answer");
    expect([await quiz.box.inputValue(), await quiz.told("status")]).toEqual([WRONG, expect.stringMatching(SAVED)]);
  });

  browserTest("after an edit while sending, and a renewed token; another student finds an empty box", async () => {
    const seat = await addSeat();
    const quiz = await sit(seat);
    const release = await holdNext(quiz.page, "**/answers");
    await quiz.send(WRONG);
    await quiz.box.fill(GOOD);
    await quiz.sees("Your latest changes are not sent.");
    release();
    await expectUnsent(quiz, GOOD, WRONG);
    const renewed = await tokenFor("ann", { questions: [seat.question], expiresInSeconds: 600 });
    await Promise.all([quiz.page.waitForResponse("**/prompt"), quiz.setToken(renewed)]);
    await expectUnsent(quiz, GOOD, WRONG);
    await quiz.setToken(await tokenFor("bob", { questions: [seat.question] }));
    await quiz.sees("2 attempts left.");
    expect([await quiz.box.inputValue(), await quiz.page.getByText(WRONG).count()]).toEqual(["", 0]);
  });

  browserTest("on another device, and back on the first once that one has answered", async () => {
    const seat = await addSeat();
    const first = await sitAndSend(seat, WRONG);
    const second = await sit(seat);
    expect([await second.box.inputValue(), await second.told("status")]).toEqual([WRONG, await first.told("status")]);
    await second.send(GOOD);
    await second.sees("No attempts left.");
    await first.page.reload();
    expect([await first.told("status"), await first.box.inputValue()]).toEqual([await second.told("status"), GOOD]);
  });

  browserTest("an answer from another device is shown before it is replaced", async () => {
    const seat = await addSeat();
    const quiz = await sit(seat);
    await service.student(seat.token).submitAnswer(seat.question, GOOD);
    await quiz.send(WRONG);
    expect(await quiz.told("alert")).toMatch(/another answer from a different tab or device/);
    await expectUnsent(quiz, WRONG, GOOD);
    expect(await storedTexts(seat.question)).toEqual([GOOD]);
    await quiz.press("Send answer");
    expect(await quiz.told("status")).toMatch(SAVED);
    expect(await storedTexts(seat.question)).toEqual([GOOD, WRONG]);
  });

  browserTest("the last attempt's reply is lost, and an edit is sent", async () => {
    const quiz = await sit(await addSeat({ maxAttempts: 1 }));
    await quiz.sendAndLoseReply(WRONG);
    await quiz.send(GOOD);
    await quiz.sees("No attempts left.");
    await expectUnsent(quiz, GOOD, WRONG);
    expect(await quiz.events()).toContainEqual(["earthmark-result", 1]);
  });

  browserTest.each(["token", "open"])("the teacher closes a question with %s access, then marks", async (access) => {
    const { question, token } = await addSeat({ access, maxAttempts: undefined });
    const quiz = await sitAndSend(access === "open" ? { question } : { question, token }, GOOD);
    await service.teacher.putQuestion(question, { ...SETTINGS, access: "closed" });
    await service.teacher.markAnswer((await all(service.teacher.listAnswers(question)))[0].id, 3.5);
    await quiz.page.reload();
    expect(await quiz.told("status")).toBe("Your teacher's mark: 3.5 out of 5.");
    await quiz.sees("This question is closed.");
    expect([await quiz.box.inputValue(), await quiz.box.isEditable()]).toEqual([GOOD, false]);
  });
});

browserTest(
  "one text costs one attempt, after a lost reply, a space typed and deleted, and from another tab",
  async () => {
    const seat = await addSeat();
    const [quiz, otherTab] = [await sit(seat), await sit(seat)];
    await quiz.sendAndLoseReply(GOOD);
    await quiz.box.fill(`${GOOD} `);
    for (const tab of [quiz, otherTab]) {
      await tab.send(GOOD);
      expect(await tab.told("status")).toMatch(SAVED);
      await tab.sees("1 attempt left.");
    }
    expect(await storedTexts(seat.question)).toEqual([GOOD]);
  },
);

describe("loading", () => {
  browserTest.each(["", "type=module"])("in a form, from <script %s> on another origin", async (script) => {
    const quiz = await sit({ ...(await addSeat()), script });
    await quiz.box.fill(GOOD);
    await quiz.press("Send answer");
    expect(await quiz.told("status")).toMatch(SAVED);
    expect(await quiz.events()).toEqual([["earthmark-result", 1]]);
  });

  browserTest("a token set during the first load is used, and text typed before it is kept", async () => {
    const { question, token } = await addSeat();
    const quiz = await openQuiz({ question }, { prepare: (page) => holdNext(page, "**/prompt") });
    await quiz.box.fill(GOOD);
    await quiz.setToken(token);
    await quiz.loaded();
    await quiz.press("Send answer");
    await quiz.sees("1 attempt left.");
    expect(await storedTexts(question)).toEqual([GOOD]);
  });

  browserTest("text typed after a load without a token was refused is kept when the token comes", async () => {
    const { question, token } = await addSeat();
    const quiz = await openQuiz({ question });
    expect(await quiz.told("alert")).toMatch(/not signed in/);
    await quiz.box.fill(GOOD);
    await quiz.setToken(token);
    await quiz.sees("2 attempts left.");
    expect(await quiz.box.inputValue()).toBe(GOOD);
  });

  browserTest("a renewed token overtakes a load with an expired one", async () => {
    const { question, token } = await addSeat();
    const expired = await tokenFor("ann", { questions: [question], expiresInSeconds: -60 });
    const quiz = await openQuiz({ question, token: expired }, { prepare: (page) => holdNext(page, "**/prompt") });
    await quiz.setToken(token);
    await quiz.sees("2 attempts left.");
  });

  browserTest("after a first load that failed, sending brings the question too", async () => {
    const prepare = (page) => page.route("**/v1/**", (route) => route.abort());
    const quiz = await openQuiz(await addSeat(), { prepare });
    expect(await quiz.told("alert")).toBe("The connection failed. Check it and try again.");
    await quiz.page.unroute("**/v1/**");
    await quiz.send(GOOD);
    expect(await quiz.told("status")).toMatch(SAVED);
    await quiz.loaded();
  });

  browserTest("an origin that is not listed is named, on the page and to its developer", async () => {
    const quiz = await openQuiz(await addSeat(), { host: "localhost" });
    expect(await quiz.told("alert")).toContain(`ALLOWED_ORIGINS lacks ${originAt("localhost")}`);
    expect(await quiz.events()).toEqual([["earthmark-error", expect.stringContaining("ALLOWED_ORIGINS")]]);
  });

  browserTest("a slow line is not taken for an origin that is not listed", async () => {
    const prepare = async (page) => {
      await page.route("**/prompt", (route) => route.abort());
      await page.addInitScript(() => {
        const { fetch } = window;
        window.fetch = (input, init) =>
          init?.mode === "cors" ? Promise.reject(new DOMException("Slow.", "TimeoutError")) : fetch(input, init);
      });
    };
    const quiz = await openQuiz(await addSeat(), { prepare });
    expect(await quiz.told("alert")).toBe("The connection failed. Check it and try again.");
  });

  browserTest("a draft in the first format opens, and goes again with its key", async () => {
    const { question } = await addSeat({ access: "open", maxAttempts: undefined });
    const earlier = await service.student().submitAnswer(question, WRONG);
    await service.student().submitAnswer(question, GOOD, "1-2-3-4");
    const entry = [
      ["earthmark", `${service.url}/`, question, null],
      { text: GOOD, idempotencyKey: "1-2-3-4", answerId: earlier.id },
    ];
    const prepare = (page) =>
      page.addInitScript(
        (pair) => sessionStorage.setItem(...pair),
        entry.map((part) => JSON.stringify(part)),
      );
    const quiz = await sit({ question }, { prepare });
    expect(await quiz.told("status")).toMatch(quoted(WRONG));
    await quiz.press("Send answer");
    expect(await quiz.told("status")).toMatch(SAVED);
    expect(await storedTexts(question)).toEqual([WRONG, GOOD]);
  });
});

browserTest("a slow service is reported after ten seconds, and its late reply still counts", async () => {
  const prepare = (page) => page.clock.install({ time: 0 }).then(() => page.clock.pauseAt(3_600_000));
  const quiz = await sit(await addSeat(), { prepare, hasTimeLimits: true });
  const release = await holdNext(quiz.page, "**/answers");
  await quiz.send(GOOD);
  await quiz.page.clock.fastForward(10_000);
  expect(await quiz.told("alert")).toMatch(/slow to answer/);
  await quiz.page.getByRole("button", { name: "Send answer", disabled: false }).waitFor();
  release();
  expect(await quiz.told("status")).toMatch(SAVED);
});

browserTest("a long address fits a phone, and an empty or overlong answer is not sent", async () => {
  const address = `https://school.example/${"tides".repeat(40)}`;
  const quiz = await sitAndSend(await addSeat({ question: `${TIDES.question} ${address}` }), address);
  await quiz.page.setViewportSize({ width: 320, height: 600 });
  await quiz.send(" ");
  expect(await quiz.told("alert")).toBe("Write an answer first.");
  await quiz.send("x".repeat(10_001));
  expect(await quiz.told("alert")).toMatch(/^Your answer is 1 character too long/);
  expect(await quiz.page.evaluate("document.documentElement.scrollWidth")).toBe(320);
});

browserTest(
  "a pending answer says when it was checked, shows the teacher's mark later, and markup stays text",
  async () => {
    const keyPoints = ["<b>the moon's gravity</b>"];
    const seat = await addSeat({
      maxAttempts: 1,
      reviewBelow: 1,
      reveal: "points",
      keyPoints,
      question: `${TIDES.question} <img src=x>`,
    });
    const quiz = await sit(seat);
    const { page, box } = quiz;
    await quiz.send(GOOD);
    expect(await quiz.told("status")).toBe("Your answer is saved. A teacher will mark it.");
    expect(await box.isEditable()).toBe(false);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await quiz.sees(/Not marked by your teacher yet, at \d/);

    const [answer] = await all(service.teacher.listAnswers(seat.question));
    await service.teacher.markAnswer(answer.id, answer.score);
    await page.keyboard.press("Enter");
    await quiz.sees(`Your teacher's mark: ${answer.score} out of 5.`);
    expect(await page.getByRole("listitem").textContent()).toContain(keyPoints[0]);
    expect(await page.locator("img, b").count()).toBe(0);
    expect(await accessibilityFaults(page)).toEqual([]);
  },
);

browserTest(
  "a page on another origin never sees the reference, and a mark changes the next similar answer's grade",
  async () => {
    const examples = [{ answer: "Whales stir the water with their tails.", score: 0 }];
    const id = await service.addQuestion({ access: "open", showProvisional: true, examples });
    const replies = [];
    const scoreOf = async (text) => {
      const quiz = await sit({ question: id });
      await quiz.send(text);
      const [, score] = /([\d.]+) out of 5/.exec(await quiz.told("status"));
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
