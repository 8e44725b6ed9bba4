import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { EarthmarkClient } from "../../../edge/client/index.ts";
import { HANG_MS } from "../../patience.ts";
import { csv } from "../../shared/tables/files.ts";
import { lacksChromium, launchChromium } from "../browser.ts";
import { API_KEY, all, GOOD, REFERENCE, TIDES, useService, WRONG } from "../service.ts";
import { PHONE, teacherAt, visit } from "./teacher.ts";

const ICE = { question: "Why does ice float?", reference: "Ice is less dense than water." };
const [ADA, BO, CY] = ["ada@school.example", "bo@school.example", "cy@school.example"];
const [DENSITY, COLD] = ["Its density is lower than the water's.", "Because it is very cold."];
const [MENDED, LATE] = ["Frozen water takes up more room for its mass.", "The sea is pulled by the moon."];

describe.skipIf(lacksChromium)("a course in the page", () => {
  const service = useService();
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  const clientOf = (apiKey) => new EarthmarkClient({ url: service.url, apiKey, timeoutMs: HANG_MS });

  async function unlocked(key, options = {}, path = "") {
    const person = await visit(browser, service.url, options, path);
    await person.unlock(key);
    await person.button("Lock").waitFor();
    return person;
  }

  async function answerBy(link, texts, who) {
    const student = await visit(browser, service.url, {}, link.slice(service.url.length));
    if (who) {
      await student.field("Your name").fill(who.name);
      await student.field("Your email address or student id").fill(who.id);
      await student.button("Start").click();
    }
    for (const [place, text] of texts.entries()) {
      const question = student.page.locator("earthmark-question").nth(place);
      await question.locator("textarea").fill(text);
      await question.getByRole("button", { name: "Send answer" }).click();
      await student.sees(`You have answered ${place + 1} of 2`);
    }
    return student;
  }

  async function openList({ page, link }, question) {
    await link(question).click();
    await page.getByText("All answers to this question").click();
  }

  async function pick({ page, card }, text) {
    await page.locator(".answer-list").getByRole("button", { name: text }).click();
    await card.getByText(text).waitFor();
  }

  async function mark(person, text, digit) {
    await pick(person, text);
    await person.page.keyboard.press(digit);
    await person.sees("All saved.");
  }

  test("runs from its first key to the Moodle file, with a marker and late work", {
    timeout: 6 * HANG_MS,
  }, async () => {
    const teacher = await unlocked(API_KEY);
    const { page, button, link, field, sees, findsItAccessible } = teacher;
    await link("Course").click();
    await field("Name of the course").fill("Earth & <i>sea</i>");
    await field("Teacher's name").fill("Tess");
    await button("Make the course").click();
    const api = clientOf(await field("New key").inputValue());
    await findsItAccessible();
    await button("I have copied it: open the course").click();
    await sees("Earth & <i>sea</i> · Tess");
    await link("Course").click();
    await field("Colleague's name").fill("Mo");
    await button("Make a key").click();
    const markersKey = await field("New key").inputValue();
    await page.reload();
    await button("Revoke the key of Mo").waitFor();
    expect(await field("New key").count()).toBe(0);

    await link("Quizzes").click();
    await link("Write a quiz").click();
    await field("Name of the quiz").fill("Week 1");
    await field("Question").fill(TIDES.question);
    await field("Model answer").fill(REFERENCE);
    await button("Add a question").click();
    await field("Question").nth(1).fill(ICE.question);
    await button("Make the quiz").click();
    await sees("Question 2: Write a model answer.");
    await page.reload();
    await field("Model answer").nth(1).fill(ICE.reference);
    await findsItAccessible();
    await button("Make the quiz").click();
    await sees("It is closed: nobody can answer.");
    await sees("Students see no marks yet.");
    // Every answer needs review, so that nothing below depends on the model.
    for (const question of await all(api.listQuestions()))
      await api.putQuestion(question.id, { ...question, reviewBelow: 1 });

    await button("Make a link for the class").click();
    await page.getByText("A link for each student").click();
    await field("Your students").fill(`Name\tEmail\nAda Lee\t${ADA}\n`);
    await button("Make their links").click();
    const [own] = await teacher.download("Download the links");
    expect(own).toMatchObject({ Student: ADA, Name: "Ada Lee" });
    await button("Open the quiz").click();
    await sees("It is open");
    await findsItAccessible();
    const ada = await answerBy(own.Link, [GOOD, DENSITY]);
    await answerBy(await field("Link for the class").inputValue(), [WRONG, COLD], { name: "Bo", id: BO });
    await button("Close the quiz").click();
    await sees("2 questions · 4 answers");

    const marker = await unlocked(markersKey, PHONE);
    await marker.link("Week 1").click();
    await marker.link("Start marking").waitFor();
    expect(await marker.page.getByText(/^(Course|Edit|Hand it out.*|Add late.*|Delete this quiz)$/).count()).toBe(0);
    await marker.findsItAccessible();
    await Promise.all([openList(teacher, TIDES.question), openList(marker, TIDES.question)]);
    await marker.sees("Ada Lee");
    await marker.field("Hide names").check();
    expect(await marker.page.locator("main").textContent()).not.toMatch(/Ada|school\.example/);
    await marker.findsItAccessible();
    // Both have Ada's answer before them, and the slower is asked.
    await pick(marker, GOOD);
    await mark(teacher, GOOD, "5");
    await marker.page.keyboard.press("4");
    await marker.sees("Elsewhere it was given 5 out of 5");
    await marker.button("Change to 4 out of 5").click();
    await link("Back to Week 1").click();
    await openList(teacher, ICE.question);
    await Promise.all([mark(marker, WRONG, "1"), mark(teacher, DENSITY, "5")]);
    await mark(teacher, COLD, "0");

    const late = csv([
      ["Email", "Question", "Answer", "Mark"],
      [ADA, TIDES.question, GOOD, "2"],
      [ADA, ICE.question, "", ""],
      [BO.toUpperCase(), TIDES.question, WRONG, ""],
      [BO, ICE.question, MENDED, ""],
      [CY, TIDES.question, LATE, "3"],
    ]);
    const chooseLateFile = async () => {
      await link("Add late or corrected work").click();
      await field("Choose a file").setInputFiles({ name: "late.csv", mimeType: "text/csv", buffer: Buffer.from(late) });
    };
    await link("Back to Week 1").click();
    await chooseLateFile();
    for (const text of ["1 answer to add", "1 answer changed", `Was: ${COLD}`, "the mark of 4 stays", "is blank"])
      await sees(text);
    await findsItAccessible();
    await button("Make 2 changes").click();
    await sees("2 questions · 6 answers");
    await chooseLateFile();
    await sees("3 answers in the quiz already");
    await button("Nothing to change").waitFor();
    await link("Back to Week 1").click();

    const totalsIn = (rows, id) => Object.fromEntries(rows.map((row) => [row[id], row["Week 1"]]));
    await button("Download for Moodle").click();
    expect(totalsIn(await teacher.download("Download it as it is"), "Email address")).toEqual({
      [ADA]: "9",
      [CY]: "3",
    });
    await openList(teacher, ICE.question);
    await pick(teacher, MENDED);
    await page.keyboard.press("c");
    await page.keyboard.type("Say <density>.");
    await page.keyboard.press("Escape");
    await page.keyboard.press("4");
    await link("Back to Week 1").click();
    await ada.page.reload();
    await ada.sees("Come back for your marks");
    await button("Release marks and feedback").click();
    await sees("Students see their marks and feedback.");
    await ada.page.reload();
    await ada.sees("4 out of 5");

    const totals = { [ADA]: "9", [BO]: "5", [CY]: "3" };
    const moodle = await teacher.download("Download for Moodle");
    expect(totalsIn(moodle, "Email address")).toEqual(totals);
    expect(moodle[1].Feedback).toContain("Say &lt;density&gt;.");
    expect(totalsIn(await teacher.download("Download for Canvas"), "SIS Login ID")).toEqual({ "": "10", ...totals });
    const table = await teacher.download("Download CSV");
    expect(Object.fromEntries(table.map((row) => [row.student, row.student_total]))).toEqual(totals);

    await page.getByText("Each student's total", { exact: true }).click();
    await findsItAccessible();
    await link("Ada Lee").click();
    await page.getByRole("row", { name: "Mo 5 / 5 4 / 5" }).waitFor();
    await page.goBack();
    await page.getByText("Each student's total", { exact: true }).click();
    await link("Bo").click();
    await page.locator(".attempt", { hasText: COLD }).getByText("0 out of 5").waitFor();
    await findsItAccessible();

    await link("Back to Week 1").click();
    await button("Copy for next term").click();
    await findsItAccessible();
    await button("Make the copy").click();
    await sees("2 questions · 0 answers");
    await button("Add a question").click();
    await field("Question").fill("What is dew?");
    await field("Model answer").fill("Condensed vapour.");
    await findsItAccessible();
    await button("Add it").click();
    await link(`Edit "${ICE.question}"`).click();
    await button("Delete this question").click();
    await button("Delete for good").click();
    await link("What is dew?").waitFor();
    expect(await all(api.listQuestions({ quiz: "Week 1, next term" }))).toMatchObject(
      [TIDES.question, "What is dew?"].map((question) => ({ question, access: "closed", reveal: "nothing" })),
    );
    await sees("Students see no marks yet.");

    await link("Course").click();
    await button("Revoke the key of Mo").click();
    await button("Revoke it").click();
    await button("Revoke the key of Mo").waitFor({ state: "detached" });
    await marker.link("Back to Week 1").click();
    await marker.sees("was revoked");
    expect(await all(service.teacher.listQuizzes())).toEqual([]);
  });

  test("the hand-out card counts the marks in doubt only where students do not see them", async () => {
    const api = await service.member("Doubts");
    for (const [id, showProvisional] of [
      ["hidden", false],
      ["shown", true],
    ]) {
      await api.putQuestion(id, { ...TIDES, quiz: "Doubted", reveal: "score", reviewBelow: 1, showProvisional });
      await api.importAnswers(id, [{ rowId: "1", answer: GOOD }]);
    }
    const teacher = await unlocked(api.key);
    await teacher.link("Doubted").click();
    await teacher.sees("Students see their marks, but not for 1 answer in doubt.");
  });

  test("one browser keeps each course's files, drafts and unsent marks apart", async () => {
    const { key } = await service.teacher.createKey({ course: "Other", role: "teacher", name: "Olu" });
    const owner = await unlocked(API_KEY);
    const { page, button, link, field, sees } = owner;
    const rows = [
      ["Student", "Question", "Model answer", "Answer", "Seat"],
      ["Ann", TIDES.question, REFERENCE, WRONG, "A1"],
    ];
    await link("Write a quiz").click();
    await field("Name of the quiz").fill("Half written");
    await link("Quizzes").click();
    await owner.choose("Same name.csv", csv(rows));
    await button("Grade 1 answer").click();
    await openList(owner, TIDES.question);
    await pick(owner, WRONG);
    await page.route("**/v1/marks", (route) => route.abort());
    await page.keyboard.press("2");
    await sees("1 mark not sent yet");

    const other = teacherAt(await page.context().newPage());
    const sentByOther = [];
    other.page.on("request", (request) => request.url().endsWith("/v1/marks") && sentByOther.push(request));
    await other.page.goto(service.url);
    await other.unlock(key);
    await other.link("Write a quiz").click();
    expect(await other.field("Name of the quiz").inputValue()).toBe("");
    await other.link("Quizzes").click();
    await other.choose("Same name.csv", csv(rows.with(1, rows[1].with(4, "Z9"))));
    await other.button("Grade 1 answer").click();
    await other.sees("0 marked by hand");
    expect(sentByOther).toEqual([]);

    await other.button("Lock").click();
    await field("API key").waitFor();
    await other.unlock();
    await other.sees("1 marked by you");
    expect(await other.download("Download CSV")).toMatchObject([{ Seat: "A1", final_score: "2" }]);
  });

  test("registers a platform, and shows a score that did not reach it", async () => {
    const { key } = await service.teacher.createKey({ course: "A/B", role: "teacher", name: "Pat" });
    const api = clientOf(key);
    await api.putQuestion("tides", { ...TIDES, quiz: "Sent" });
    const { page, button, link, field, sees, findsItAccessible } = await unlocked(key, PHONE, "#/course");
    await page.getByText("Moodle, Canvas or another platform").click();
    // Registering calls none of these.
    const site = "https://moodle.example";
    const typed = {
      "Platform ID (issuer)": "moodle.example",
      "Client ID": "client",
      "Deployment ID": "1",
      "Authentication request URL": `${site}/auth`,
      "Access token URL": `${site}/token`,
      "The platform's keyset URL": `${site}/keys`,
    };
    for (const [label, text] of Object.entries(typed)) await field(label).fill(text);
    await button("Register the platform").click();
    await sees("“Platform ID (issuer)”: It must be an address");
    await field("Platform ID (issuer)").fill(site);
    await button("Register the platform").click();
    await sees("No teacher has launched from it yet.");
    await findsItAccessible();
    expect((await (await fetch(await field("Public keyset URL").inputValue())).json()).keys).toHaveLength(1);
    await button(`Edit ${site} below`).click();
    await field("Access token URL").fill(`${site}/token2`);
    await button("Register the platform").click();
    await expect.poll(() => api.listPlatforms()).toMatchObject([{ issuer: site, tokenUrl: `${site}/token2` }]);

    // The tests of LTI make real failures. This one is only to be shown.
    let failures = [{ student: "lti-1", studentName: "Ada", failure: "It answered 500.", isRetried: false }];
    await page.route("**/v1/quizzes/Sent/scores", (route) => {
      if (route.request().method() === "POST") failures = [];
      return route.fulfill({ json: { students: 2, sent: 2 - failures.length, waiting: 0, failures } });
    });
    await link("Quizzes").click();
    await link("Sent").click();
    await sees("Ada: It answered 500.");
    await findsItAccessible();
    await button("Send them again").click();
    await sees("the totals of 2 of 2 students");
  });
});
