import { exportJWK, generateKeyPair, UnsecuredJWT } from "jose";
import { describe, expect, test } from "vitest";
import { EarthmarkClient } from "../../../edge/client/index.ts";
import { HANG_MS } from "../../patience.ts";
import { GOOD, REFERENCE, TIDES, useService } from "../service.ts";
import { DEEP_LINKING, ENDPOINT, LTI, MEMBER, publicKey, SCORE_SCOPE, serve, startStandIn } from "./stand-in.ts";

const service = useService();
const clientWith = (apiKey) => new EarthmarkClient({ url: service.url, apiKey, retries: 0, timeoutMs: HANG_MS });
const TEACHER = { user: "t", role: "staff" };
let courses = 0;

/** A course of its own with the quiz "week" of one question, and a platform from which its teacher has launched. */
async function setUp(question = {}) {
  const course = `course ${++courses}`;
  const teacher = clientWith((await service.teacher.createKey({ course, role: "teacher", name: "Tess" })).key);
  await teacher.putQuestion("tides", { ...TIDES, quiz: "week", access: "token", reveal: "nothing", ...question });
  const platform = await startStandIn(service.url, course);
  const { id } = await teacher.registerPlatform(platform.settings);

  const { login } = platform;
  async function prepare(who, claims = {}, sign = platform.sign) {
    const { state, proof, nonce } = await login();
    return { state, proof, idToken: await sign({ ...platform.claimsOf({ quiz: "week", ...who }), nonce, ...claims }) };
  }
  const launch = async (...inputs) => service.student().finishLaunch(await prepare(...inputs));
  async function answer(user, claims) {
    const student = service.student((await launch({ user }, claims)).sitting.student.token);
    return { ...(await student.submitAnswer("tides", `${GOOD} So says ${user}.`)), student };
  }
  const { marking } = await launch(TEACHER);
  const marks = () => platform.seen.scores.map(({ userId, scoreGiven }) => `${userId}: ${scoreGiven}`);
  /** Read only once the platform has what a test waits for, since a look would wake the queue. */
  const settled = async () => {
    await expect.poll(async () => (await teacher.getScores("week")).waiting).toBe(0);
    return teacher.getScores("week");
  };
  return { course, teacher, platform, id, marking, login, prepare, launch, answer, marks, settled };
}

const refused = (launching, cause) =>
  expect(launching).rejects.toMatchObject({ status: 403, message: expect.stringContaining(cause) });

describe("a launch", () => {
  test("opens the quiz for a student, who is the same the next time and another at another platform", async () => {
    const [here, there] = [await setUp(), await setUp()];
    const { id } = await here.answer("5");
    const { sitting } = await here.launch({ user: "5" }, { name: undefined });
    expect((await service.student(sitting.student.token).getPrompt("tides")).last.id).toBe(id);

    await there.teacher.deletePlatform(there.id);
    await here.teacher.registerPlatform(there.platform.settings);
    await there.launch(TEACHER);
    const other = (await there.launch({ user: "5" })).sitting.student;
    expect(other.name).toBe("Name of 5");
    expect((await service.student(other.token).getPrompt("tides")).last).toBeUndefined();
  });

  test("gives each role its own rights", async () => {
    const { course, marking, launch } = await setUp();
    expect(marking).toMatchObject({ quiz: "week", caller: { course, role: "teacher", name: "Name of t" } });
    await expect(clientWith(marking.key).createKey({ course, role: "teacher", name: "Mine" })).rejects.toThrow(
      "launch",
    );

    const [learner, instructor, assistant] = ["#Learner", "#Instructor", "/Instructor#TeachingAssistant"].map(
      (role) => MEMBER + role,
    );
    const elsewhere = "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor";
    const as = (...roles) => launch({ user: "u" }, { [`${LTI}roles`]: roles });
    for (const roles of [[assistant], [assistant, instructor]])
      expect((await as(...roles)).marking.caller.role).toBe("marker");
    for (const other of [assistant, elsewhere]) expect(Object.keys(await as(learner, other))).toEqual(["sitting"]);
    await refused(as(elsewhere), "role");
    await refused(launch({ user: "u", chooses: true }), "role");
  });

  test("from the platform's second course waits for the teacher's leave, and ends with it", async () => {
    const { teacher, id, launch } = await setUp();
    const second = { [`${LTI}context`]: { id: "other" } };
    await refused(launch(TEACHER, second), "not let in");
    await refused(launch({ user: "s" }, second), "not let in");
    await teacher.allowContext(id, { id: "other", isAllowed: true });
    const { key } = (await launch(TEACHER, second)).marking;
    await teacher.allowContext(id, { id: "other", isAllowed: false });
    await expect(clientWith(key).getCaller()).rejects.toMatchObject({ status: 401 });
  });

  test("is refused if it is forged, and no key is fetched from where it points", async () => {
    const { platform, launch, prepare } = await setUp();
    const forger = await generateKeyPair("RS256");
    const jwk = { ...(await exportJWK(forger.publicKey)), kid: "one" };
    const other = await serve(() => ({ json: { keys: [jwk] } }));
    const forge = (key, header) => launch(TEACHER, {}, (claims) => platform.sign(claims, key, header));
    await refused(forge(forger.privateKey, { jku: other.url, jwk }), "signature");
    await refused(forge(Buffer.from(JSON.stringify(publicKey)), { alg: "HS256" }), "alg");
    await refused(
      launch(TEACHER, {}, (claims) => new UnsecuredJWT(claims).encode()),
      "alg",
    );
    await refused(
      launch(TEACHER, {}, () => "nonsense"),
      "no token",
    );

    const [student, teacher] = [await prepare({ user: "s" }), await prepare(TEACHER)];
    const idToken = teacher.idToken.replace(/[^.]+$/, student.idToken.split(".")[2]);
    await refused(service.student().finishLaunch({ ...teacher, idToken }), "signature");
    expect(other.requests).toEqual([]);
  });

  test("is refused if its keys are redirected to another origin", async () => {
    const { teacher, platform, launch } = await setUp();
    const other = await serve(() => ({ json: { keys: [publicKey] } }));
    const moved = await serve(() => ({ status: 302, headers: { location: other.url } }));
    await teacher.registerPlatform({ ...platform.settings, keysUrl: moved.url });
    await refused(launch(TEACHER), "refused");
    expect([moved.requests, other.requests]).toEqual([["/"], []]);
  });

  test("is refused if it has expired, or any claim is another's", async () => {
    const { launch, login } = await setUp();
    const now = Math.floor(Date.now() / 1000);
    for (const [claims, cause] of [
      [{ iat: now - 180, exp: now - 120 }, "expired"],
      [{ exp: undefined }, "exp"],
      [{ iss: "https://other.example" }, "iss"],
      [{ aud: "other" }, "aud"],
      [{ aud: ["tool", "other"] }, "another tool"],
      [{ azp: "other" }, "another tool"],
      [{ [`${LTI}deployment_id`]: "2" }, "deployment"],
      [{ [`${LTI}deployment_id`]: undefined }, "deployment"],
      [{ nonce: (await login()).nonce }, "nonce"],
      [{ nonce: undefined }, "nonce"],
      [{ sub: undefined }, "sub"],
      [{ [`${LTI}version`]: "1.1" }, "version"],
    ])
      await refused(launch(TEACHER, claims), cause);
    expect((await login({ iss: "https://other.example" })).refusal).toContain("not registered");
  });

  test("works once, and only with the state and in the browser that began it", async () => {
    const { prepare, login } = await setUp();
    const finish = (request) => service.student().finishLaunch(request);
    const [request, { state, proof }] = [await prepare(TEACHER), await login()];
    for (const change of [{ state }, { state: "made up" }, { proof }, { proof: "" }])
      await refused(finish({ ...request, ...change }), "another browser");
    const outcomes = await Promise.allSettled([finish(request), finish(request), finish(request)]);
    expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected", "rejected"]);
    await refused(finish(request), "used already");
    await refused(finish({ ...request, state, proof }), "nonce");
  });
});

test("a deep link offers the course's own quizzes, and only to the platform", async () => {
  const { teacher, platform, launch } = await setUp();
  const quiz = "C++ & $User.id; 100% = é";
  await teacher.putQuestion("odd", { ...TIDES, quiz, maxScore: 8 });
  const chooser = { ...TEACHER, chooses: true };
  const { returnUrl, quizzes } = (await launch(chooser)).choice;
  expect(quizzes.map((each) => each.quiz)).toEqual([quiz, "week"]);
  await fetch(returnUrl, { method: "POST", body: new URLSearchParams({ JWT: quizzes[0].jwt }) });
  expect(platform.seen.items).toMatchObject([{ title: quiz, lineItem: { scoreMaximum: 8 } }]);
  expect((await launch({ user: "s", quiz: undefined })).sitting.quiz).toBe(quiz);

  for (const deep_link_return_url of ["https://other.example/", "javascript:void 0", `blob:${platform.url}/x`])
    await refused(launch(chooser, { [`${DEEP_LINKING}deep_linking_settings`]: { deep_link_return_url } }), "way back");
});

describe("a score", () => {
  test("goes once it is released and reviewed, and not again until it changes", async () => {
    const { teacher, platform, answer, marks, settled } = await setUp({ reviewBelow: 1 });
    const [ada, ben] = [await answer("ada"), await answer("ben")];
    await teacher.markAnswer(ada.id, 4);
    expect(await settled()).toMatchObject({ students: 2, sent: 0 });

    await teacher.changeQuiz("week", { isReleased: true });
    await expect.poll(marks).toEqual(["ada: 4"]);
    expect(platform.seen.scores[0]).toMatchObject({ scoreMaximum: 5, gradingProgress: "FullyGraded" });
    await teacher.markAnswer(ada.id, 4, { comment: "The same mark." });
    await teacher.changeQuiz("week", { isOpen: false });
    await teacher.markAnswer(ben.id, 0);
    await expect.poll(marks).toContain("ben: 0");
    expect(await settled()).toMatchObject({ sent: 2, failures: [] });
    expect(marks()).toEqual(["ada: 4", "ben: 0"]);
  });

  test("that changes while it is on its way, or just after, is followed by the newest", async () => {
    const { teacher, platform, answer, marks, settled } = await setUp({ reviewBelow: 1, reveal: "score" });
    const { id } = await answer("ada");
    platform.onScore = async ({ scoreGiven }) => {
      if (scoreGiven === 1) for (const mark of [2, 3]) await teacher.markAnswer(id, mark);
    };
    await teacher.markAnswer(id, 1);
    await expect.poll(marks).toEqual(["ada: 1", "ada: 3"]);
    await settled();
    await teacher.markAnswer(id, 4);
    await expect.poll(marks).toEqual(["ada: 1", "ada: 3", "ada: 4"]);
  });

  test("is tried again by itself, and the teacher sees a refusal and can mend it", async () => {
    const { teacher, platform, answer, marks, settled } = await setUp({ reviewBelow: 1, reveal: "score" });
    const [ada, ben] = [await answer("ada"), await answer("ben")];
    const statuses = { ada: [503], ben: [422] };
    platform.onScore = ({ userId }) => statuses[userId].length > 0 && { status: statuses[userId].pop() };
    await teacher.markAnswer(ben.id, 2);
    await teacher.markAnswer(ada.id, 5);
    await expect.poll(marks).toEqual(["ada: 5"]);
    const failure = { studentName: "Name of ben", failure: expect.stringContaining("422"), isRetried: false };
    await expect.poll(() => teacher.getScores("week")).toMatchObject({ sent: 1, failures: [failure] });

    await teacher.resendScores("week");
    await expect.poll(marks).toEqual(["ada: 5", "ben: 2"]);
    expect(await settled()).toMatchObject({ sent: 2, failures: [] });
  });

  test("reaches each of more students than one message takes", async () => {
    const { teacher, launch, marks, settled } = await setUp();
    const users = Array.from({ length: 12 }, (_, i) => `s${i}`);
    for (const user of users)
      await service.student((await launch({ user })).sitting.student.token).submitAnswer("tides", REFERENCE);
    await teacher.changeQuiz("week", { isReleased: true });
    await expect.poll(() => marks().length).toBe(12);
    await settled();
    expect(marks().sort()).toEqual(users.map((user) => `${user}: 5`).sort());
  });

  test("goes to no other origin, named or by a redirect", async () => {
    const { teacher, platform, answer, settled } = await setUp({ reviewBelow: 1, reveal: "score" });
    const other = await serve(() => ({}));
    platform.onScore = () => ({ status: 307, headers: { location: other.url } });
    const named = await answer("named", { [ENDPOINT]: { scope: [SCORE_SCOPE], lineitem: other.url } });
    for (const { id } of [named, await answer("redirected")]) await teacher.markAnswer(id, 3);
    const causes = (await settled()).failures.map(({ failure }) => failure);
    expect(causes).toEqual([expect.stringContaining("not at a registered address"), expect.stringContaining("307")]);
    expect(other.requests).toEqual([]);
  });
});
