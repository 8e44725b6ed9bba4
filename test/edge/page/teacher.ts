import { readFile } from "node:fs/promises";
import { expect, onTestFinished } from "vitest";
import { readSheets } from "../../../shared/tables/formats/read-sheets.ts";
import { accessibilityFaults } from "../browser.ts";
import { API_KEY } from "../service.ts";

export const PHONE = { viewport: { width: 340, height: 700 }, isMobile: true, hasTouch: true, colorScheme: "dark" };

/** A fresh browser profile on the marking page. The test fails on a script error, a dialog or a request to another host. */
export async function visit(browser, url, options = {}, path = "") {
  const page = await (await browser.newContext(options)).newPage();
  const mishaps = [];
  page.on("pageerror", ({ message }) => mishaps.push(message));
  page.on("dialog", (dialog) => mishaps.push(dialog.message()));
  page.on("console", (line) => /Content Security Policy|script-src/.test(line.text()) && mishaps.push(line.text()));
  page.on("request", (request) => new URL(request.url()).origin === url || mishaps.push(request.url()));
  onTestFinished(async () => {
    await page.context().close();
    expect(mishaps).toEqual([]);
  });
  await page.goto(url + path);
  return teacherAt(page);
}

export function teacherAt(page) {
  const teacher = {
    page,
    card: page.locator(".answer-card"),
    button: (name) => page.getByRole("button", { name, exact: true }),
    link: (name) => page.getByRole("link", { name, exact: true }),
    field: (name) => page.getByLabel(name, { exact: true }),
    sees: (text) => page.getByText(text).and(page.locator(":not(.unseen)")).first().waitFor(),

    async unlock(key = API_KEY) {
      await teacher.field("API key").fill(key);
      await page.keyboard.press("Enter");
    },

    async choose(name, content, label = "Choose a file") {
      if (label === "Choose a file") await teacher.link("Upload answers").click();
      await teacher.field(label).setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(content) });
    },

    /** The downloaded file's rows, each by its headers. */
    async download(label, press = (button) => button.click()) {
      const [download] = await Promise.all([page.waitForEvent("download"), press(teacher.button(label))]);
      const [{ rows }] = readSheets({
        name: download.suggestedFilename(),
        bytes: await readFile(await download.path()),
      });
      const [header, ...body] = rows.map(({ cells }) => cells);
      return body.map((cells) => Object.fromEntries(header.map((name, i) => [name, cells[i] ?? ""])));
    },

    /** Clean by axe, and no wider than the screen. */
    async findsItAccessible() {
      expect(await accessibilityFaults(page)).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(
        page.viewportSize().width,
      );
    },
  };
  return teacher;
}
