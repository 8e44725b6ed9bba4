import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { HANG_MS } from "../patience.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const MISSING = "Chromium was not found. Install it, or set CHROMIUM to the path of a Chrome.";
const onPath = NAMES.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
const executablePath = process.env.CHROMIUM || onPath.find((path) => existsSync(path));

/** For `skipIf`. Where EARTHMARK_TEST_ALL is set, as in CI, a missing browser is a failure instead. */
export const lacksChromium = !executablePath && !process.env.EARTHMARK_TEST_ALL;
if (lacksChromium) console.warn(`Skipping the browser tests. ${MISSING}`);

export async function launchChromium(args = []) {
  if (!executablePath) throw new Error(MISSING);
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", ...args],
    timeout: HANG_MS,
  });
  // Playwright gives up on a wait after 30 s, and has no setting for a whole browser. `newPage` comes through here too.
  const newContext = browser.newContext.bind(browser);
  browser.newContext = async (options) => {
    const context = await newContext(options);
    context.setDefaultTimeout(HANG_MS);
    return context;
  };
  return browser;
}

/** What axe finds wrong with the page as it stands, one line for each rule. */
export async function accessibilityFaults(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate("axe.run()");
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`);
}
