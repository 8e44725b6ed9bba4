import { readFileSync } from "node:fs";
import Papa from "papaparse";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { lacksChromium, launchChromium } from "../edge/browser.ts";
import { fixturePath, readFixture } from "./package.ts";
import { tokenFor, useReleasedClass } from "./released-class.ts";

describe.skipIf(lacksChromium)("a browser that was last used with the release", () => {
  const service = useReleasedClass();
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  const eventually = (read) => expect.poll(read);

  /** A tab with the storage that the release left. `/school` is a site's own page, which holds `html`. */
  async function open(path, html = "") {
    const text = readFileSync(fixturePath("browser.json"), "utf8");
    const { sessionStorage, ...origin } = JSON.parse(text.replaceAll(readFixture("browser.json").origin, service.url));
    const context = await browser.newContext({ storageState: { cookies: [], origins: [origin] } });
    onTestFinished(() => context.close());
    const page = await context.newPage();
    await page.goto(`${service.url}/v1/health`);
    await page.evaluate((items) => void Object.assign(window.sessionStorage, items), sessionStorage);
    const body = `<script src="/earthmark-question.js"></script>${html}`;
    await page.route("**/school", (route) => route.fulfill({ contentType: "text/html", body }));
    await page.goto(service.url + path);
    return page;
  }

  /** What the page's boxes hold, whatever they are called today. */
  const typedIn = (page) => page.getByRole("textbox").evaluateAll((boxes) => boxes.map(({ value }) => value));

  test("sends its unsent mark, and downloads the columns that only it kept", async () => {
    const [{ id }] = (await service.get("/v1/questions?quiz=Year%208")).items;
    const marks = async () => (await service.answersTo(id)).map(({ mark }) => mark);
    expect(await marks()).toEqual([4.5, null]);
    const page = await open("/#/quiz/Year%208");
    await eventually(marks).toEqual([4.5, 1]);

    const button = page.getByRole("button", { name: "Download CSV" });
    const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
    const { data } = Papa.parse(readFileSync(await download.path(), "utf8"), { header: true, skipEmptyLines: true });
    expect(data).toMatchObject([
      { Seat: "A1", final_score: "4.5" },
      { Seat: "B2", final_score: "1" },
    ]);
  });

  test.each([
    ["/#/upload", ["Year 9, second try", "Vapour that condenses on cold ground."]],
    ["/#/edit/rust", ["Iron reacts with oxygen when it is damp."]],
    ["/#/try", ["Half a thought about trying"]],
  ])("still has what was typed at %s", async (path, texts) => {
    const page = await open(path);
    await eventually(() => typedIn(page)).toEqual(expect.arrayContaining(texts));
  });

  test("still has a student's drafts, and sending one whose reply was lost costs no attempt", async () => {
    const page = await open(
      "/school",
      `<earthmark-question question="tides" token="${await tokenFor("cat")}"></earthmark-question>
       <earthmark-question question="rust"></earthmark-question>`,
    );
    await page.getByRole("textbox", { name: "What causes the tides?" }).waitFor();
    await eventually(() => typedIn(page)).toEqual(["The moon pulls on the sea.", "Because the iron and the"]);
    const [reply] = await Promise.all([
      page.waitForResponse("**/answers"),
      page.locator("[part~=button]").first().click(),
    ]);
    expect(await reply.json()).toMatchObject({ attempt: 1 });
  });

  test("finds the element's attributes, events, parts and accent", async () => {
    const page = await open(
      "/school",
      `<style>earthmark-question { --earthmark-accent: rgb(1, 2, 3) }</style>
       <script>
         heard = [];
         for (const type of ["earthmark-result", "earthmark-error"])
           document.addEventListener(type, ({ detail }) => heard.push({ type, ...detail }));
       </script>
       <earthmark-question></earthmark-question>`,
    );
    const element = page.locator("earthmark-question");
    const set = (attributes) =>
      element.evaluate(
        (host, entries) => entries.map((each) => host.setAttribute(...each)),
        Object.entries(attributes),
      );
    const heard = () => page.evaluate("heard");

    await set({ question: "tides", token: await tokenFor("dan") });
    await page.getByRole("textbox", { name: "What causes the tides?" }).fill("The moon's gravity.");
    await page.locator("[part~=button]").first().click();
    await eventually(heard).toMatchObject([{ type: "earthmark-result", attempt: 1, maxScore: 5 }]);
    for (const part of ["question", "answer", "button", "attempts", "result", "error"]) {
      expect(await page.locator(`[part~=${part}]`).count(), part).toBeGreaterThan(0);
    }
    const colours = await page
      .locator("[part~=button]")
      .first()
      .evaluate((button) => getComputedStyle(button).background);
    expect(colours).toContain("rgb(1, 2, 3)");

    await set({ service: `${service.url}/elsewhere` });
    await eventually(async () => (await heard())[1]).toMatchObject({ type: "earthmark-error", status: 404 });
  });
});
