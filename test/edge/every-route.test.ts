import fc from "fast-check";
import { sign } from "hono/jwt";
import { beforeAll, describe, expect, test } from "vitest";
import { createApp } from "../../edge/index.ts";
import { furnish, ROUTES, requestTo, tableRows } from "./routes.ts";
import { API_KEY, GOOD, REFERENCE, TOKEN_SECRET, tokenFor, useService } from "./service.ts";

const service = useService({ entry: "test/edge/probe-worker.ts" });
const sql = (query) => service.send("POST", "/sql", { body: query });
const inAnHour = Math.floor(Date.now() / 1000) + 3600;
const CLAIMS = { sub: "ann", quiz: "quiz", exp: inAnHour };

const unsigned = [{ alg: "none", typ: "JWT" }, CLAIMS].map((part) =>
  Buffer.from(JSON.stringify(part)).toString("base64url"),
);
const signed = (changes, secret = TOKEN_SECRET, alg = "HS256") => sign({ ...CLAIMS, ...changes }, secret, alg);
const TOKEN = await signed({});

/** Each credential with the status that it gets where a key is needed, and on a student's route. 200 is any success. */
const CREDENTIALS = [
  ["none", null, 401, 401],
  ["an empty one", "", 401, 401],
  ["a wrong key", "another-key", 401, 401],
  ["a part of the key", API_KEY.slice(0, -1), 401, 401],
  ["a key that was never made", `emk_${"0".repeat(32)}`, 401, 401],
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
];

let document = {};
let [owner, roles] = [undefined, []];
beforeAll(async () => {
  document = (await service.send("GET", "/openapi.json")).json;
  owner = Object.assign(service.teacher, { key: API_KEY, course: "default" });
  const keyOf = async (role, change) => {
    const { key, keyId } = await service.member("default", role);
    await change?.(keyId);
    return key;
  };
  const { platform } = await furnish(service, owner, "launches");
  const launched = (expiry) => (id) =>
    sql(`UPDATE keys SET platform_id = '${platform}', expires_at = ${expiry} WHERE id = '${id}'`);
  roles = [
    ["the owner", API_KEY, { mark: 200, teach: 200, admit: 200 }],
    ["a teacher", await keyOf("teacher"), { mark: 200, teach: 200, admit: 200 }],
    ["a launched teacher", await keyOf("teacher", launched(inAnHour * 1000)), { mark: 200, teach: 200, admit: 403 }],
    ["a marker", await keyOf("marker"), { mark: 200, teach: 403, admit: 403, answer: 403 }],
    ["a revoked key", await keyOf("teacher", (id) => owner.revokeKey(id)), {}],
    ["an expired launch", await keyOf("teacher", launched(1)), {}],
  ];
});

test("the table holds every route, and OpenAPI names the same credential", () => {
  const describedAs = ({ security, "x-right": right }) =>
    ({ apiKey: right, studentToken: "student", undefined: "anyone" })[Object.keys(security[0] ?? {})[0]];
  const described = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => [`${method.toUpperCase()} ${path}`, describedAs(operation)]),
  );
  expect(described.sort()).toEqual(ROUTES.map(([route, right]) => [route, right]).sort());
});

test("the app serves nothing that OpenAPI leaves out, but the document itself and LTI's own addresses", () => {
  const served = createApp({ grader: {} })
    .routes.map(({ method, path }) => `${method} ${path.replace(":id", "{id}")}`)
    .filter((route) => !/\*$| \/lti\/| \/openapi\.json$/.test(route));
  expect(new Set(served)).toEqual(new Set(ROUTES.map(([route]) => route)));
});

test.each(ROUTES)("%s is for the right %s alone", async (route, right, { status: usual = 200 } = {}) => {
  const writes = !route.startsWith("GET");
  const expectations = [
    ...CREDENTIALS.map(([name, bearer, keyed, student]) => [name, bearer, right === "student" ? student : keyed]),
    ...roles.map(([name, key, gets]) => [name, key, gets[right === "student" && writes ? "answer" : right] ?? 401]),
  ];
  let things = await furnish(service, owner);
  for (const [name, bearer, expected] of expectations) {
    const { method, path, body } = requestTo(route, things);
    const { status, text } = await service.send(method, path, { body, bearer });
    expect(status < 300 ? 200 : status, name).toBe(right === "anyone" ? usual : expected);
    if (status >= 300 || right === "student" || right === "anyone") expect(text, name).not.toContain(REFERENCE);
    else if (method === "DELETE") things = await furnish(service, owner);
  }
});

// The default course's ids are stored as they are and the others' with a prefix, so each is tried on either side.
describe.each([
  ["bio", "default"],
  ["default", "bio-2"],
])("a teacher of %s reaches nothing of %s, which has the same ids", (course, otherCourse) => {
  const SECRET = `Secret-of-${otherCourse}`;
  let [teacher, other, theirs, theirRows, theirView, readRows] = [];
  const viewOf = async ({ key }) => {
    const replies = [];
    for (const [route] of ROUTES.filter(([route, right]) => route.startsWith("GET") && /mark|teach|admit/.test(right)))
      replies.push((await service.send("GET", requestTo(route, theirs).path, { bearer: key })).text);
    return replies;
  };

  beforeAll(async () => {
    readRows = await tableRows(sql);
    for (const each of [course, otherCourse])
      await service.send("DELETE", "/v1/quizzes/quiz", { bearer: (await service.member(each)).key });
    teacher = await service.member(course);
    const before = await readRows();
    other = await service.member(otherCourse, "teacher", SECRET);
    theirs = await furnish(service, other, SECRET);
    await other.markAnswer(theirs.answer, 1.25, { comment: SECRET });
    await other.copyQuiz("quiz", SECRET);
    await other.putQuestion(SECRET, { references: [SECRET], quiz: SECRET, access: "open" });
    // All courses number their changes from one counter.
    theirRows = [...(await readRows())].filter((row) => !before.has(row) && !row.startsWith("last_change"));
    theirView = await viewOf(other);
  });

  test.each(ROUTES.filter(([, right]) => right !== "anyone"))("%s", async (route, right) => {
    const bearer = right === "student" ? await signed({ course, questions: [SECRET] }) : teacher.key;
    const send = (things) => {
      const { method, path, body } = requestTo(route, things);
      return service.send(method, path, { body, bearer });
    };
    const own = await furnish(service, teacher);
    const reply = await send(own);
    expect(reply.status, reply.text).toBeLessThan(300);
    const { answer, link, key, platform } = theirs;
    for (const secret of [SECRET, answer, link, key, platform]) expect(reply.text).not.toContain(secret);

    // What only they have is not found, by its id or by the form in which it is stored.
    const named = { ...theirs, question: SECRET, quiz: SECRET };
    const isById = /{id}|POST \/v1\/(marks|keys)/.test(route) && !/students|PUT \/v1\/questions/.test(route);
    if (isById) expect((await send(named)).status).toBe(route === "POST /v1/keys" ? 403 : 404);
    const [question, quiz] = ["tides", "quiz"].map((id) => `${otherCourse}\x1f${id}`);
    if (/(questions|quizzes)\/{id}/.test(route)) expect((await send({ ...own, question, quiz })).status).toBe(422);

    const rows = await readRows();
    expect(theirRows.filter((row) => !rows.has(row))).toEqual([]);
  });

  test("by a filter", async () => {
    for (const path of ["/v1/questions", "/v1/changes", "/v1/students/ann/answers"])
      expect((await service.send("GET", `${path}?quiz=${SECRET}`, { bearer: teacher.key })).json.items).toEqual([]);
    for (const query of [{ quiz: SECRET }, { question: SECRET }])
      await expect(teacher.exportAnswers(query)).rejects.toMatchObject({ status: 404 });
  });

  test("and after all that, they see what they saw", async () => {
    expect(theirView.join()).toContain(SECRET);
    expect(await viewOf(other)).toEqual(theirView);
  });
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

  /** Values of about the shape that OpenAPI describes, mixed with a `valid` one's, so that most get past validation. */
  function shaped(schema, valid) {
    const any = anyOf(schema, valid);
    return valid === undefined || typeof valid === "object" ? any : fc.oneof(fc.constant(valid), any);
  }

  function anyOf(schema, valid) {
    if (schema.$ref) return anyOf(document.components.schemas[schema.$ref.split("/").at(-1)], valid);
    if (schema.enum) return fc.constantFrom(...schema.enum);
    const type = [schema.type].flat()[0];
    if (type === "array")
      return fc.array(shaped(schema.items, valid?.[0]), { minLength: schema.minItems, maxLength: 3 });
    if (type !== "object") return { string: text, number, integer: fc.integer(), boolean: fc.boolean() }[type] ?? json;
    const fields = Object.entries(schema.properties).map(([name, each]) => {
      const value = shaped(each, valid?.[name]);
      return [name, schema.required?.includes(name) ? value : fc.option(value, { nil: undefined, freq: 2 })];
    });
    return fc.record(Object.fromEntries(fields));
  }

  test.each(ROUTES)("%s", async (route, right, { status: usual = 200 } = {}) => {
    const { method, template, id, body } = requestTo(route, await furnish(service, owner));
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
        // Those three would make another path, which the app that ours is mounted in answers.
        text.filter((each) => !["", ".", ".."].includes(each)).map((each) => encodeURIComponent(each.toWellFormed())),
        fc.constantFrom("%", "%ff", "%00", "%ed%a0%80"),
      ),
      query: queryFields.length
        ? fc.dictionary(fc.constantFrom(...queryFields), values, { maxKeys: 2 })
        : fc.constant({}),
      raw: schema
        ? fc.oneof(
            { weight: 6, arbitrary: shaped(schema, body).map(JSON.stringify) },
            fc.constant(JSON.stringify(body)),
            json.map(JSON.stringify),
            fc.uint8Array(),
          )
        : fc.constant(undefined),
      key: fc.string(),
    });
    const statuses = new Set();
    const property = fc.asyncProperty(request, async ({ segment, query, raw, key }) => {
      const path = `${template.replace("{id}", segment)}?${new URLSearchParams(query)}`;
      const bearer = right === "student" ? TOKEN : API_KEY;
      const reply = await service.send(method, path, { raw, bearer, headers: { "idempotency-key": key } });
      statuses.add(reply.status < 300 ? 200 : reply.status);
      expect(reply.status, reply.text).toBeLessThan(500);
      if (reply.status >= 400) expect(reply.json).toMatchObject({ status: reply.status, detail: expect.any(String) });
      // A failure to grade a stored answer is no 5xx, but it is logged.
      expect(service.log).not.toContain("failed");
    });
    await fc.assert(property, { seed: 20_260_401, numRuns: schema ? 60 : 15 });
    expect(statuses).toContain(usual);
  });
});
