// In Chromium, inside another site's frame. `npm run check:lti` runs it against Open edX's code in place of the stand-in.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { html } from "hono/html";
import { describe, expect, onTestFinished, test } from "vitest";
import { liftTimeLimits } from "../../patience.ts";
import { accessibilityFaults, lacksChromium, launchChromium } from "../browser.ts";
import { all, GOOD, useService } from "../service.ts";
import { serve, startStandIn } from "./stand-in.ts";

const python = process.env.EARTHMARK_TEST_OPEN_EDX;

/** Playwright's contexts block third-party cookies. It also turns partitioning off, so that a frame has no storage. */
const BROWSERS = [
  ["storage of its own", ["--disable-features=Translate"], true],
  ["no storage", [], false],
];

async function startOpenEdx(tool) {
  const child = spawn(python, [`${import.meta.dirname}/open_edx.py`, tool], { stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => child.kill());
  for await (const line of createInterface(child.stdout)) return { settings: JSON.parse(line) };
  throw new Error("Open edX's platform did not start.");
}

describe.skipIf(lacksChromium)(python ? "Open edX" : "the stand-in platform", () => {
  const service = useService();

  async function openBrowser(args) {
    const [browser, errors] = [await launchChromium(args), []];
    onTestFinished(async () => {
      await browser.close();
      expect(errors).toEqual([]);
    });
    const page = await browser.newPage();
    await page.addInitScript(liftTimeLimits);
    page.on("pageerror", ({ message }) => errors.push(message));
    return { page, frame: page.frameLocator("iframe") };
  }

  test.for(BROWSERS)(
    "takes a deep link, launches and a score, in a frame with %s",
    async ([name, args, hasStorage]) => {
      const quiz = `Tides & ${name}`;
      const id = await service.addQuestion({ quiz, access: "token", reveal: "nothing", maxScore: 8 });
      const { settings } = await (python ? startOpenEdx : startStandIn)(service.url);
      await service.teacher.registerPlatform(settings);
      const seen = async () => (await fetch(`${settings.issuer}/seen`)).json();
      const { page, frame } = await openBrowser(args);
      const launch = (query) => page.goto(`${settings.issuer}/course?${query}`);

      await launch("user=tess&role=staff&chooses=yes");
      const choice = frame.getByRole("button", { name: quiz });
      await choice.waitFor();
      expect(await accessibilityFaults(page.frames()[1])).toEqual([]);
      const kept = await page.frames()[1].evaluate(`
      document.cookie = "a=1; SameSite=None; Secure";
      try { [document.cookie, Boolean(sessionStorage)] } catch { [document.cookie, false] }`);
      expect(kept).toEqual(["", hasStorage]);
      await choice.click();
      await frame.getByText("Added").waitFor();
      expect((await seen()).items).toMatchObject([{ title: quiz, lineItem: { scoreMaximum: 8 } }]);

      await launch("user=ada");
      await frame.getByLabel("What causes the tides?").fill(GOOD);
      await frame.getByRole("button", { name: "Send answer" }).click();
      await frame.getByText("You have answered 1 of 1.").waitFor();
      expect(await page.frames()[1].evaluate("[location.hash, window.name]")).toEqual(["", ""]);

      // To Open edX, a student who helps in the forum is a teaching assistant.
      await launch(`user=ben&role=${python ? "Community TA" : "student"}`);
      await frame.getByText("Answering as Name of ben").waitFor();

      await launch("user=tess&role=instructor");
      await frame.getByRole("heading", { name: quiz, level: 1 }).waitFor();
      await frame.getByText("What causes the tides?").first().waitFor();
      expect(page.frames()[1].url()).not.toContain("emk_");

      const [answer] = await all(service.teacher.listAnswers(id));
      await service.teacher.markAnswer(answer.id, 7);
      await service.teacher.changeQuiz(quiz, { isReleased: true });
      await expect.poll(seen).toMatchObject({ scores: [{ userId: "ada", scoreGiven: 7, scoreMaximum: 8 }] });
      await launch("user=ada");
      await frame.getByText("Your teacher's mark: 7 out of 8.").waitFor();
    },
  );

  test.skipIf(python)(
    "another site cannot finish its own launch in a visitor's frame, nor frame the marking",
    async () => {
      const platform = await startStandIn(service.url);
      const { id } = await service.teacher.registerPlatform(platform.settings);
      const { state, proof, nonce } = await platform.login();
      const token = await platform.sign({ ...platform.claimsOf({ user: "eve", role: "staff" }), nonce });
      const name = ` earthmark-proof ${proof}`;
      const other = await serve(() => ({
        page: html`<iframe name="${name}"></iframe><form method="post" target="${name}" action="${service.url}/lti/launch">
        <input name="state" value="${state}"><input name="id_token" value="${token}"><button>Go</button></form>`,
      }));
      const { page, frame } = await openBrowser([]);
      await page.goto(other.url);
      await page.getByRole("button").click();
      await frame.getByText("it may have begun at another site").waitFor();

      const { headers } = await fetch(`${service.url}/?platform=${id}`);
      expect(headers.get("content-security-policy").split("; ")).toContain(`frame-ancestors ${platform.url}`);
    },
  );
});
