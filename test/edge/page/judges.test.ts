import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { completion, useChatStandIn } from "../../chat-stand-in.ts";
import { csv } from "../../shared/tables/files.ts";
import { lacksChromium, launchChromium } from "../browser.ts";
import { all, GOOD, REFERENCE, TIDES, useService, WRONG } from "../service.ts";
import { PHONE, visit } from "./teacher.ts";

const MARKUP = "<img src=x onerror=alert(1)> **It names** the cause.";
const KINDS = "big pale round full new old grey near bright cold rocky dusty quiet silver huge white".split(" ");

describe.skipIf(lacksChromium)("judges and the spot check, in the page", () => {
  const standIn = useChatStandIn();
  const service = useService({
    entry: "test/edge/probe-worker.ts",
    judge: true,
    variables: () => standIn.settings,
  });
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  const sql = (query) => service.send("POST", "/sql", { body: query });
  const questionsOf = (quiz) => all(service.teacher.listQuestions({ quiz }));
  const answersTo = (id) => all(service.teacher.listAnswers(id, { order: "received" }));
  async function open(path, options) {
    const teacher = await visit(browser, service.url, options, `/#/${path}`);
    await teacher.unlock();
    return teacher;
  }

  test("an upload has the local judge, shows the first pass meanwhile, and keeps a mark given before the verdict", async () => {
    const { page, card, button, link, sees, findsItAccessible, ...teacher } = await open("");
    const rows = [GOOD, WRONG, "The sea follows the moon."].map((answer, i) => [
      `s${i}`,
      TIDES.question,
      REFERENCE,
      answer,
    ]);
    await teacher.choose("Held.csv", csv([["Student", "Question", "Model answer", "Answer"], ...rows]));
    expect(await page.getByRole("radio", { name: "Earthmark's own judge" }).isChecked()).toBe(true);
    // As if a message were on its way, which then never comes.
    await sql("INSERT INTO judging (quiz, job, moved_at, sent_at) VALUES ('Held', 'lost', 0, 9e15)");
    await button("Grade 3 answers").click();
    await sees("The judge has 3 answers left to read");
    await sees("0 left to review");
    await page.getByText("Each student's total", { exact: true }).click();
    await page.getByRole("row", { name: "s0" }).waitFor();
    await button("Download CSV").click();
    await sees("The judge has yet to read 3 answers");
    await findsItAccessible();

    await link("Start marking").click();
    await button("Mark them without waiting").click();
    await card.getByText("before the judge had read it").waitFor();
    await page.keyboard.type("m1.25\n");
    await sees("All saved");
    await link("Back to Held").click();
    await sees("The judge has 2 answers left to read");
    await page.route("**/v1/questions?*", (route) => route.abort());
    await sees("cannot be reached");
    await sql("UPDATE judging SET sent_at = 0");
    await page.unrouteAll();
    await page.getByRole("region", { name: "Judging" }).waitFor({ state: "detached" });
    const [{ id, judge }] = await questionsOf("Held");
    const outcomes = (await answersTo(id)).map(({ mark, grade }) => mark ?? grade.judge);
    expect([judge, outcomes.toSorted(), standIn.calls]).toEqual(["local", [1.25, "local", "local"], []]);
  });

  test("the remote judge is turned on only after a warning, and its failures, use and reason are shown", async () => {
    const id = await service.addQuestion({ quiz: "Far", reviewBelow: 1 });
    await service.addAnswers(id, [{ answer: GOOD, student: "ines@school.example", studentName: "Inês Prado" }]);
    const { page, card, button, link, sees, findsItAccessible } = await open("quiz/Far", PHONE);
    await page.getByText("Who reads the answers: The first pass alone").click();
    await page.getByRole("radio", { name: "A large model too" }).check();
    await sees("Your students' answers will leave this Earthmark");
    await sees(new URL(standIn.settings.JUDGE_URL).host);
    await findsItAccessible();
    expect((await service.teacher.getQuestion(id)).judge).toBeUndefined();

    await service.teacher.putQuestion(id, { ...TIDES, quiz: "Far", reviewBelow: 1, maxScore: 10 });
    standIn.reply = () => ({ status: 429, headers: { "retry-after": "3000" } });
    await button("Send answers, and regrade").click();
    await sees("A judge gave no verdict on 1 answer");
    await sees("1 call failed. The last: It asked for a pause (status 429).");
    await sees("It has asked for a pause until");
    await findsItAccessible();
    expect(await service.teacher.getQuestion(id)).toMatchObject({ judge: "remote", maxScore: 10 });

    await sql("UPDATE judge_usage SET paused_until = 0, calls = 1999");
    standIn.reply = () => completion({ reason: MARKUP, share: 0 });
    await button("Ask again").click();
    await sees("2,000 of 2,000 calls, 100 tokens sent and 10 received");
    await sees("Today's calls are spent");
    await sees("1 left to review");
    await link(TIDES.question).click();
    await card.getByText(MARKUP).waitFor();
    await findsItAccessible();
    expect(standIn.calls).toHaveLength(2);
    expect(JSON.stringify(standIn.calls)).not.toMatch(/ines@|Prado/);
  });

  test("the queue slips in confident answers from every question, and the quiz's page makes an estimate of them", async () => {
    for (const body of ["moon", "sun"]) {
      const id = await service.addQuestion({ quiz: "Audit", reviewBelow: 0, question: `What does the ${body} do?` });
      await service.addAnswers(
        id,
        KINDS.map((kind) => `The gravity of the ${kind} moon pulls on the oceans.`),
      );
    }
    const { page, card, button, link, sees, findsItAccessible } = await open("quiz/Audit");
    await sees("10 left to review");
    expect(await page.locator("main").textContent()).not.toMatch(/random|likely to be off/);

    /** Accepts each suggestion, or gives what `type` gives for the nth card. Returns how many cards there were. */
    async function markAll(type = () => "\n") {
      for (let cards = 0; ; ) {
        await page.locator(".answer-card, .finished .primary, .entries").first().waitFor();
        if (await page.locator(".entries").isVisible()) return cards;
        const shown = await page.locator(".answer-card, .finished .primary").elementHandle();
        if (await card.isVisible()) {
          expect(await page.locator("main").textContent()).not.toMatch(/random|spot/i);
          await page.keyboard.type(type(cards++, Number(await card.locator(".proposed").textContent())));
        } else await shown.click();
        await shown.waitForElementState("hidden");
      }
    }
    await link("Start marking").click();
    await card.waitFor();
    // A mark that is taken back and given again still counts.
    await page.keyboard.type("3u");
    await page.reload();
    await card.waitFor();
    expect(await markAll((nth, suggested) => (nth >= 2 ? "\n" : suggested > 2.5 ? "0" : "5"))).toBe(10);
    const { estimate, ...found } = await service.teacher.getSpotCheck("Audit");
    expect(found).toEqual({ unread: 22, checked: 10, off: 2, due: [] });
    await sees("About 4 of the 22 that you did not read are likely to be off");
    await sees(`as few as ${estimate.least} or as many as ${estimate.most}`);
    await findsItAccessible();

    await button("Check 10 more").click();
    await card.waitFor();
    expect(await markAll()).toBe(10);
    await sees("About 1 of the 12 that you did not read is likely to be off");
  });
});
