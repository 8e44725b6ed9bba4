import { describe, expect, test } from "vitest";
import { Grade } from "../../shared/api/grading.ts";
import { LIMITS } from "../../shared/grader/limits.ts";
import { GOOD, REFERENCE, TIDES, useService, WRONG } from "./service.ts";

const service = useService({ variables: () => ({ OPEN_GRADING: "true" }) });
const post = (path, body, options) => service.send("POST", path, { body, bearer: null, ...options });
const times = (count, item) => Array(count).fill(item);

describe("grading", () => {
  test("a right answer earns more than a wrong one, and a blank earns nothing", async () => {
    const results = await service.teacher.gradeBatch({ ...TIDES, answers: [REFERENCE, GOOD, WRONG, ""] });
    const [exact, good, wrong, blank] = results;
    expect(exact.score).toBe(5);
    expect(good.expected).toBeGreaterThan(wrong.expected + 1);
    expect(blank).toMatchObject({ score: 0, flags: ["blank"] });
    expect(good.model).toBe((await service.teacher.health()).model);
  });

  test("an answer gets the same reply alone, in a batch and among simultaneous requests", async () => {
    const answers = [GOOD, WRONG, `${GOOD} ${WRONG}`, "The moon."];
    const alone = await Promise.all(answers.map((answer) => post("/v1/grade", { ...TIDES, answer })));
    const batch = await post("/v1/grade/batch", { ...TIDES, answers });
    expect(alone.map(({ json }) => json)).toEqual(batch.json.results);
  });

  test("the reply is what OpenAPI says, and explains only if asked", async () => {
    const explained = await service.teacher.grade({ ...TIDES, answer: GOOD, explain: true });
    expect(Grade.parse(explained)).toEqual(explained);
    const { points, alignment, ...plain } = explained;
    expect(points.length).toBeGreaterThan(0);
    expect(alignment.plan).toHaveLength(alignment.reference.length);
    expect(await service.teacher.grade({ ...TIDES, answer: GOOD })).toEqual(plain);
  });

  test("a rubric needs no references, sets the scale, and adds items and feedback as OpenAPI says", async () => {
    const rubric = [
      { text: "The moon pulls the sea", points: 2 },
      { id: "period", text: "12.4 h", match: "number", tolerance: 0.05, points: 1, feedback: "How often?" },
    ];
    const examples = [{ answer: "Twice a day.", score: 1, items: ["period"] }];
    const answers = ["The moon pulls the sea, every 745 minutes.", "The moon pulls the sea.", "twice a day"];
    const grades = await service.teacher.gradeBatch({ rubric, examples, answers });
    expect(grades).toMatchObject([
      { score: 3, maxScore: 3, feedback: [] },
      { score: 2, feedback: ["How often?"] },
      { score: 1 },
    ]);
    expect(Grade.parse(grades[0])).toEqual(grades[0]);
  });

  test("an example's mark is given to an equal answer", async () => {
    const grade = await service.teacher.grade({ ...TIDES, answer: WRONG, examples: [{ answer: WRONG, score: 4.25 }] });
    expect(grade.score).toBe(4.25);
  });
});

describe("errors", () => {
  test.each([
    ["answer", { answer: undefined }],
    ["answer", { answer: "a".repeat(LIMITS.textCharacters + 1) }],
    ["references", { references: [] }],
    ["references", { references: times(LIMITS.references + 1, "a") }],
    ["references.1", { references: [REFERENCE, " "] }],
    ["references", { references: undefined }],
    ["rubric.0.any", { rubric: [{ any: 2, of: [{ text: "a", points: 1 }] }] }],
    ["rubric.1", { rubric: [{ text: "a", points: 1 }, { text: "b" }] }],
    ["examples.0.items.0", { examples: [{ answer: "a", score: 1, items: ["1"] }] }],
    ["keyPoints", { keyPoints: times(LIMITS.keyPoints + 1, "a") }],
    ["examples", { examples: times(LIMITS.examples + 1, { answer: "a", score: 1 }) }],
    ["examples.0.score", { examples: [{ answer: "a", score: 6 }] }],
    ["examples.0.encoding", { examples: [{ answer: "a", score: 1, encoding: "AAAA" }] }],
    ["maxScore", { maxScore: 0 }],
    ["step", { step: 7 }],
    ["strictness", { strictness: "harsh" }],
    ["max_score", { max_score: 5 }],
  ])("a fault in %s is a 422 that names it", async (field, fault) => {
    const { status, headers, json } = await post("/v1/grade", { ...TIDES, answer: GOOD, ...fault });
    expect(status).toBe(422);
    expect(headers.get("content-type")).toBe("application/problem+json");
    expect(json).toMatchObject({ status, errors: [{ field }], detail: expect.stringContaining(field) });
  });

  test("a batch holds 200 answers and no more", async () => {
    expect((await post("/v1/grade/batch", { ...TIDES, answers: times(200, "") })).json.results).toHaveLength(200);
    const { json } = await post("/v1/grade/batch", { ...TIDES, answers: times(201, "") });
    expect(json).toMatchObject({ status: 422, errors: [{ field: "answers" }] });
  });

  test("a body full of faults gets a short reply", async () => {
    const { status, text } = await post("/v1/grade/batch", { ...TIDES, answers: times(500_000, 0) });
    expect(status).toBe(422);
    expect(text.length).toBeLessThan(3000);
  });

  test.each([
    ["with its length", (text) => text],
    ["in chunks", (text) => new Blob([text]).stream()],
  ])("a body over 1 MiB, sent %s, gets a 413 and not a reset", async (_, wrap) => {
    for (const mebibytes of [1, 8, 8, 8]) {
      const raw = wrap(JSON.stringify({ ...TIDES, answer: "a".repeat(mebibytes * LIMITS.bodyBytes) }));
      expect((await post("/v1/grade", undefined, { raw })).json).toMatchObject({ status: 413 });
    }
  });

  test("too much work is refused with the advice to split it", async () => {
    const long = (seed) =>
      Array.from({ length: 1900 }, (_, i) => ["moon", "sea", "tide"][(i * i + seed) % 3]).join(" ");
    const references = Array.from({ length: 16 }, (_, i) => `${i} ${long(i)}`);
    const answers = Array.from({ length: 90 }, (_, i) => `${i + 100} ${long(i)}`);
    const { json } = await post("/v1/grade/batch", { references, answers });
    expect(json).toMatchObject({
      status: 413,
      detail: expect.stringMatching(/split/i),
      errors: [{ field: "answers" }],
    });
  });

  test("a byte-order mark is passed over, and a body in Latin-1 is refused, not garbled", async () => {
    const text = JSON.stringify({ references: ["café crème"], answer: "cafe creme" });
    expect((await post("/v1/grade", undefined, { raw: Buffer.from(`\ufeff${text}`) })).json.score).toBe(5);
    const { json } = await post("/v1/grade", undefined, { raw: Buffer.from(text, "latin1") });
    expect(json).toMatchObject({ status: 400, detail: expect.stringContaining("UTF-8") });
  });

  test("broken JSON, another media type and an unknown route each say so", async () => {
    const form = { raw: "answer=1", headers: { "content-type": "application/x-www-form-urlencoded" } };
    expect((await post("/v1/grade", undefined, { raw: "{" })).json).toMatchObject({
      status: 400,
      errors: [{ field: "body" }],
    });
    expect((await post("/v1/grade", undefined, form)).json.detail).toContain("application/json");
    expect((await post("/v1/grades", {})).json).toMatchObject({ status: 404 });
  });
});

test("OpenAPI 3.1 carries the limits and the required fields that validate", async () => {
  const { json } = await service.send("GET", "/openapi.json", { bearer: null });
  expect(json.openapi).toBe("3.1.0");
  expect(json.components.schemas.GradeRequest).toMatchObject({
    required: ["answer"],
    additionalProperties: false,
    properties: { references: { type: "array", maxItems: 16, items: { maxLength: 10_000 } }, rubric: { maxItems: 32 } },
  });
  const operations = Object.values(json.paths).flatMap((methods) => Object.values(methods));
  expect(operations.filter(({ operationId }) => typeof service.teacher[operationId] !== "function")).toEqual([]);
});

test("the page and the element are served to anyone, and not again while unchanged", async () => {
  const page = await service.send("GET", "/", { bearer: null });
  expect(page.headers.get("content-type")).toContain("text/html");
  expect(page.headers.get("content-security-policy")).toContain("default-src 'self'");
  const { headers, text } = await service.send("GET", "/earthmark-question.js", { bearer: null });
  expect(text.length).toBeLessThan(16_000);
  const again = await service.send("GET", "/earthmark-question.js", {
    headers: { "if-none-match": headers.get("etag") },
  });
  expect(again.status).toBe(304);
});
