import { once } from "node:events";
import { createServer } from "node:http";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, onTestFinished, test } from "vitest";
import { liftTimeLimits } from "../../patience.ts";
import { lacksChromium, launchChromium } from "../browser.ts";
import { useService } from "../service.ts";

export const browserTest = test.skipIf(lacksChromium);

/** The service, a browser, and the school's own site on another origin, whose page has the element in a form. */
export function useQuizSite() {
  const site = createServer((request, response) => {
    const { script, ...attributes } = Object.fromEntries(new URL(request.url, "http://site").searchParams);
    const written = Object.entries(attributes).map(([name, value]) => `${name}="${value}"`);
    response.setHeader("content-type", "text/html");
    response.setHeader("content-security-policy", `default-src ${service.url}`);
    response.end(`<!doctype html><html lang="en"><title>Quiz</title>
      <script ${script ?? ""} src="${service.url}/earthmark-question.js"></script>
      <main><h1>Quiz</h1>
        <form action="/submitted"><earthmark-question ${written.join(" ")}></earthmark-question></form>
      </main>`);
  });
  beforeAll(() => once(site.listen(0, "127.0.0.1"), "listening"));
  const originAt = (host = "127.0.0.1") => `http://${host}:${site.address().port}`;
  const service = useService({ variables: () => ({ ALLOWED_ORIGINS: originAt() }) });
  let browser: Browser;
  beforeAll(async () => {
    if (!lacksChromium) browser = await launchChromium();
  });
  afterAll(async () => {
    site.close();
    await browser?.close();
  });

  /** In a browser profile of its own, as on another device. `prepare` runs before the page loads. */
  async function openQuiz(attributes, { prepare, host, hasTimeLimits = false } = {}) {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    const bodies = [];
    page.on("response", (response) => bodies.push(response.text().catch(() => "")));
    await page.addInitScript(() => {
      window.events = [];
      for (const type of ["earthmark-result", "earthmark-error", "submit"]) {
        addEventListener(type, ({ detail }) => events.push([type, detail?.attempt ?? detail?.message]));
      }
    });
    if (!hasTimeLimits) await page.addInitScript(liftTimeLimits);
    await prepare?.(page);
    await page.goto(`${originAt(host)}/?${new URLSearchParams(attributes)}`);
    const box = page.getByRole("textbox");
    const element = page.locator("earthmark-question");
    return {
      page,
      box,
      bodies,
      loaded: () => page.getByRole("textbox", { name: "What causes" }).waitFor(),
      sees: (text) => page.getByText(text).waitFor(),
      /** Waits for the live region to say something. */
      told: async (role) => (await page.getByRole(role).filter({ hasText: /\S/ }).innerText()).replace(/\n+/g, " | "),
      press: (name) => page.getByRole("button", { name }).click(),
      setToken: (token) => element.evaluate((host, value) => host.setAttribute("token", value), token),
      events: () => page.evaluate("events"),
      async send(text) {
        await box.fill(text);
        await page.keyboard.press("Tab");
        await page.keyboard.press("Enter");
      },
      /** The worst case: the answer arrives, and the reply does not. */
      async sendAndLoseReply(text) {
        await page.route("**/answers", (route) => route.fetch().then(() => route.abort()));
        await this.send(text);
        await this.sees(/connection failed.*still here/);
        await page.unroute("**/answers");
      },
    };
  }
  return { service, openQuiz, originAt };
}

/** Holds back the next request to `pattern`. Resolves to a function that lets it go on. */
export async function holdNext(page, pattern) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(pattern, (route) => released.then(() => route.continue()), { times: 1 });
  return release;
}
