import { GOOD, TIDES } from "./service.ts";

const QUESTION = { ...TIDES, quiz: "quiz", access: "token" };
let count = 0;

/** Nothing is fetched from a platform until it launches, or a score is due. */
function platformAt(issuer) {
  return {
    issuer,
    clientId: "client",
    deploymentId: `${++count}`,
    loginUrl: issuer,
    tokenUrl: issuer,
    keysUrl: issuer,
  };
}

/** Each route with the right that it needs, a body that it takes, and its status if that is no success. */
export const ROUTES = [
  ["GET /v1/health", "anyone"],
  ["POST /v1/sittings", "anyone", { body: ({ link }) => ({ link }) }],
  ["POST /v1/launches", "anyone", { body: () => ({ idToken: "none", state: "none", proof: "none" }), status: 403 }],

  ["GET /v1/questions/{id}/prompt", "student"],
  ["POST /v1/questions/{id}/answers", "student", { body: () => ({ answer: GOOD }) }],
  ["GET /v1/answers/{id}/result", "student"],

  ["POST /v1/grade", "mark", { body: () => ({ ...TIDES, answer: GOOD }) }],
  ["POST /v1/grade/batch", "mark", { body: () => ({ ...TIDES, answers: [GOOD] }) }],
  ["GET /v1/me", "mark"],
  ["GET /v1/judges", "mark"],
  ["GET /v1/questions", "mark"],
  ["GET /v1/questions/{id}", "mark"],
  ["GET /v1/questions/{id}/answers", "mark"],
  ["POST /v1/questions/{id}/regrade", "mark"],
  ["GET /v1/questions/{id}/regrade", "mark"],
  ["PUT /v1/answers/{id}/mark", "mark", { body: () => ({ score: 1 }) }],
  ["DELETE /v1/answers/{id}/mark", "mark"],
  ["GET /v1/answers/{id}/history", "mark"],
  ["POST /v1/marks", "mark", { body: ({ answer }) => ({ marks: [{ id: answer, score: 2 }] }) }],
  ["GET /v1/quizzes", "mark"],
  ["GET /v1/quizzes/{id}/totals", "mark"],
  ["GET /v1/quizzes/{id}/gradebook", "mark"],
  ["GET /v1/quizzes/{id}/spot-check", "mark"],
  ["GET /v1/quizzes/{id}/scores", "mark"],
  ["GET /v1/students/{id}/answers", "mark"],
  ["GET /v1/changes", "mark"],
  ["GET /v1/export", "mark"],

  ["PUT /v1/questions/{id}", "teach", { body: () => ({ ...QUESTION, maxScore: 10 }) }],
  ["DELETE /v1/questions/{id}", "teach"],
  ["POST /v1/questions/{id}/import", "teach", { body: () => ({ answers: [{ rowId: "1", answer: GOOD }] }) }],
  ["PATCH /v1/quizzes/{id}", "teach", { body: () => ({ isOpen: false, isReleased: false }) }],
  ["DELETE /v1/quizzes/{id}", "teach"],
  ["POST /v1/quizzes/{id}/copy", "teach", { body: () => ({ to: `copy-${++count}` }) }],
  ["POST /v1/quizzes/{id}/links", "teach", { body: () => ({ students: [{ student: "ann", studentName: "Ann" }] }) }],
  ["GET /v1/quizzes/{id}/links", "teach"],
  ["DELETE /v1/links/{id}", "teach"],
  ["POST /v1/quizzes/{id}/scores", "teach"],
  ["DELETE /v1/students/{id}", "teach"],

  ["POST /v1/keys", "admit", { body: ({ course }) => ({ course, role: "marker", name: "Sam" }) }],
  ["GET /v1/keys", "admit"],
  ["DELETE /v1/keys/{id}", "admit"],
  ["POST /v1/platforms", "admit", { body: ({ url }) => platformAt(url) }],
  ["GET /v1/platforms", "admit"],
  ["DELETE /v1/platforms/{id}", "admit"],
  ["PUT /v1/platforms/{id}/contexts", "admit", { body: () => ({ id: "context", isAllowed: false }) }],
];

/** Gives the teacher's course one of all that a route can name, with `words` in its texts. Returns their ids. */
export async function furnish(service, teacher, words = "Plain") {
  const [{ course }, { url }] = [teacher, service];
  await teacher.putQuestion("tides", { ...QUESTION, question: `${QUESTION.question} ${words}` });
  const student = { student: "ann", studentName: words };
  const [[answer], [link], key, platform] = await Promise.all([
    teacher.importAnswers("tides", [{ ...student, rowId: `row-${++count}`, answer: `${GOOD} ${words}`, score: 4 }]),
    teacher.createLinks("quiz", { students: [student] }),
    teacher.createKey({ course, role: "marker", name: words }),
    teacher.registerPlatform(platformAt(url)),
  ]);
  const context = `INSERT INTO platform_contexts VALUES ('${platform.id}', 'context', '${words}', 1)`;
  await service.send("POST", "/sql", { body: context });
  const ids = { answer: answer.id, link: link.secret, key: key.id, platform: platform.id };
  return { course, url, question: "tides", quiz: "quiz", student: "ann", ...ids };
}

/** The route's request, for the things that `furnish` returned. */
export function requestTo(route, things) {
  const [method, template] = route.split(" ");
  const id = things[template.split("/")[2].replace(/(zes|s)$/, "")];
  const body = ROUTES.find(([each]) => each === route)[2]?.body(things);
  return { method, template, id, path: template.replace("{id}", encodeURIComponent(id)), body };
}

/** A function that reads every row of every table, each as text. */
export async function tableRows(sql) {
  const rowsOf = async (query) => (await sql(query)).json.results;
  const tables = await rowsOf(
    "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_cf_*' AND name NOT GLOB 'sqlite_*'",
  );
  const parts = [];
  for (const { name } of tables) {
    const columns = (await rowsOf(`PRAGMA table_info(${name})`)).map((column) => `quote("${column.name}")`);
    parts.push(`(SELECT json_group_array('${name} ' || ${columns.join(" || ")}) FROM ${name}) AS ${name}`);
  }
  return async () =>
    new Set(Object.values((await rowsOf(`SELECT ${parts.join()}`))[0]).flatMap((rows) => JSON.parse(rows)));
}
