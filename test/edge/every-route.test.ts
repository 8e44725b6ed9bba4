import fc from "fast-check";
import { sign } from "hono/jwt";
import { beforeAll, describe, expect, test } from "vitest";
import { API_KEY, GOOD, REFERENCE, TIDES, TOKEN_SECRET, tokenFor, useService } from "./service.ts";

const service = useService();
const QUESTION = { ...TIDES, quiz: "quiz", access: "token" };
const inAnHour = Math.floor(Date.now() / 1000) + 3600;
const CLAIMS = { sub: "ann", quiz: "quiz", exp: inAnHour };

/** Each route with whose it is, and a body and query that it accepts. */
const ROUTES = [
  ["GET /v1/health", "anyone"],
  ["POST /v1/grade", "teacher", { ...TIDES, answer: GOOD }],
  ["POST /v1/grade/batch", "teacher", { ...TIDES, answers: [GOOD] }],
  ["GET /v1/judges", "teacher"],
  ["GET /v1/questions", "teacher"],
  ["GET /v1/questions/{id}", "teacher"],
  ["PUT /v1/questions/{id}", "teacher", QUESTION],
  ["DELETE /v1/questions/{id}", "teacher"],
  ["GET /v1/questions/{id}/answers", "teacher"],
  ["POST /v1/questions/{id}/import", "teacher", { answers: [{ rowId: "1", answer: GOOD }] }],
  ["POST /v1/questions/{id}/regrade", "teacher"],
  ["GET /v1/questions/{id}/regrade", "teacher"],
  ["PUT /v1/answers/{id}/mark", "teacher", { score: 1 }],
  ["DELETE /v1/answers/{id}/mark", "teacher"],
  ["POST /v1/marks", "teacher", { marks: [] }],
  ["GET /v1/quizzes", "teacher"],
  ["DELETE /v1/quizzes/{id}", "teacher"],
  ["GET /v1/quizzes/{id}/totals", "teacher"],
  ["GET /v1/quizzes/{id}/gradebook", "teacher"],
  ["GET /v1/quizzes/{id}/spot-check", "teacher"],
  ["GET /v1/changes", "teacher"],
  ["GET /v1/export", "teacher"],
  ["DELETE /v1/students/{id}", "teacher"],
  ["GET /v1/questions/{id}/prompt", "student"],
  ["POST /v1/questions/{id}/answers", "student", { answer: GOOD }],
  ["GET /v1/answers/{id}/result", "student"],
];

const unsigned = [{ alg: "none", typ: "JWT" }, CLAIMS].map((part) =>
  Buffer.from(JSON.stringify(part)).toString("base64url"),
);
const signed = (changes, secret = TOKEN_SECRET, alg = "HS256") => sign({ ...CLAIMS, ...changes }, secret, alg);
const TOKEN = await signed({});

/** Each credential with the status that it gets on a teacher's route and on a student's; 200 stands for any success. */
const CREDENTIALS = [
  ["none", null, 401, 401],
  ["an empty one", "", 401, 401],
  ["a wrong key", "another-key", 401, 401],
  ["a part of the key", API_KEY.slice(0, -1), 401, 401],
  ["the token secret", TOKEN_SECRET, 401, 401],
  ["a token signed with the key", await signed({}, API_KEY), 401, 401],
  ["an unsigned token", `${unsigned.join(".")}.`, 401, 401],
  ["a token by another algorithm", await signed({}, TOKEN_SECRET, "HS512"), 401, 401],
  ["an expired token", await signed({ exp: inAnHour - 3601 }), 401, 401],
  ["a token that never expires", await signed({ exp: undefined }), 401, 401],
  ["a token with exp in milliseconds", await signed({ exp: inAnHour * 1000 }), 401, 401],
  ["a token for nobody", await signed({ sub: undefined }), 401, 401],
  ["a token for nothing", await signed({ quiz: undefined }), 401, 401],
  ["a token for another quiz", await signed({ quiz: "other" }), 401, 403],
  ["a token for other questions", await tokenFor("ann", { questions: ["other"] }), 401, 403],
  ["the student's token", TOKEN, 401, 200],
  ["the key", API_KEY, 200, 401],
];

/** Makes what the route's `{id}` names, which an earlier test may have deleted. */
async function prepare(route) {
  const [method, template] = route.split(" ");
  await service.teacher.putQuestion("tides", QUESTION);
  const [answer] = await service.addAnswers("tides", [{ student: "ann", answer: GOOD }]);
  const id = { questions: "tides", answers: answer.id, quizzes: "quiz", students: "ann" }[template.split("/")[2]];
  return { method, template, id, answerId: answer.id };
}

let document = {};
beforeAll(async () => {
  document = (await service.send("GET", "/openapi.json")).json;
});

test("the table holds every route, and OpenAPI names the same credential", () => {
  const OWNERS = { apiKey: "teacher", studentToken: "student", undefined: "anyone" };
  const described = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { security }]) => [
      `${method.toUpperCase()} ${path}`,
      OWNERS[Object.keys(security[0] ?? {})[0]],
    ]),
  );
  expect(described.sort()).toEqual(ROUTES.map(([route, owner]) => [route, owner]).sort());
});

test.each(ROUTES)("%s is for %s alone", async (route, owner, body) => {
  const { method, template, id } = await prepare(route);
  for (const [name, bearer, teacher, student] of CREDENTIALS) {
    const { status, text } = await service.send(method, template.replace("{id}", id), { body, bearer });
    expect(status < 300 ? 200 : status, name).toBe({ teacher, student, anyone: 200 }[owner]);
    if (bearer !== API_KEY) expect(text, name).not.toContain(REFERENCE);
  }
});

describe("arbitrary input never gets a 5xx", () => {
  const codeUnit = fc.integer({ min: 0, max: 0xffff }).map((code) => String.fromCharCode(code));
  const awkward = [
    "",
    " ",
    "\0",
    "\ud800",
    "__proto__",
    "constructor",
    "'; DROP TABLE answers; --",
    "<p>&#x110000;",
    "%",
    GOOD,
  ];
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.string({ unit: "grapheme" }),
    fc.string({ unit: codeUnit }),
    fc.constantFrom(...awkward),
  );
  const number = fc.oneof(fc.nat(6), fc.double({ min: 0, max: 6, noNaN: true }), fc.double());
  const json = fc.jsonValue({ maxDepth: 2, stringUnit: "binary" });

  /** Values of about the shape that OpenAPI describes, so that most get past validation to what lies behind it. */
  function shaped(schema, answerId) {
    if (schema.$ref) return shaped(document.components.schemas[schema.$ref.split("/").at(-1)], answerId);
    if (schema.enum) return fc.constantFrom(...schema.enum);
    const type = [schema.type].flat()[0];
    if (type === "array") return fc.array(shaped(schema.items, answerId), { minLength: schema.minItems, maxLength: 3 });
    if (type !== "object") return { string: text, number, integer: fc.integer(), boolean: fc.boolean() }[type] ?? json;
    const field = ([name, each]) => [
      name,
      name === "id" ? fc.oneof(fc.constant(answerId), text) : shaped(each, answerId),
    ];
    const fields = Object.entries(schema.properties).map(field);
    const sparse = fields.map(([name, value]) => [
      name,
      schema.required?.includes(name) ? value : fc.option(value, { nil: undefined, freq: 2 }),
    ]);
    return fc.record(Object.fromEntries(sparse));
  }

  test.each(ROUTES)("%s", async (route, owner) => {
    const { method, template, id, answerId } = await prepare(route);
    const { requestBody, parameters = [] } = document.paths[template][method.toLowerCase()];
    const schema = requestBody?.content["application/json"].schema;
    const cursor = fc
      .oneof(json, fc.array(number, { maxLength: 2 }), number)
      .map((key) => Buffer.from(JSON.stringify(key)).toString("base64url"));
    const values = fc.oneof(text, fc.nat(600), cursor, fc.constantFrom("tides", "quiz", "pending", "received"));
    const queryFields = parameters.filter((each) => each.in === "query").map(({ name }) => name);
    const request = fc.record({
      segment: fc.oneof(
        { weight: 4, arbitrary: fc.constant(id) },
        text.map((each) => encodeURIComponent(each.toWellFormed())),
        fc.constantFrom("%", "%ff", "%00", "%ed%a0%80"),
      ),
      query: queryFields.length
        ? fc.dictionary(fc.constantFrom(...queryFields), values, { maxKeys: 2 })
        : fc.constant({}),
      raw: schema
        ? fc.oneof(
            { weight: 6, arbitrary: shaped(schema, answerId).map(JSON.stringify) },
            json.map(JSON.stringify),
            fc.uint8Array(),
          )
        : fc.constant(undefined),
      key: fc.string(),
    });
    const statuses = new Set();
    const property = fc.asyncProperty(request, async ({ segment, query, raw, key }) => {
      const path = `${template.replace("{id}", segment)}?${new URLSearchParams(query)}`;
      const bearer = owner === "student" ? TOKEN : API_KEY;
      const reply = await service.send(method, path, { raw, bearer, headers: { "idempotency-key": key } });
      statuses.add(Math.floor(reply.status / 100));
      expect(reply.status, reply.text).toBeLessThan(500);
      if (reply.status >= 400) expect(reply.json).toMatchObject({ status: reply.status, detail: expect.any(String) });
      // A failure to grade a stored answer is no 5xx, but it is logged.
      expect(service.log).toBe("");
    });
    await fc.assert(property, { seed: 20_260_401, numRuns: schema ? 100 : 25 });
    expect(statuses).toContain(2);
  });
});
