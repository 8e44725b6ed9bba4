import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ensureExport } from "../../../cli/models/ensure-export.ts";
import { EarthmarkClient } from "../../../edge/client/index.ts";
import { all } from "../../edge/service.ts";
import { unzipFixture } from "../../release/package.ts";
import { spawnServer } from "./spawn-server.ts";

const home = mkdtempSync(join(tmpdir(), "earthmark-serve-"));
const servers = [];
let model = "";

async function serve(...args) {
  const server = await spawnServer(["--model", model, "--port", "0", ...args], {
    EARTHMARK_HOME: home,
    EARTHMARK_API_KEY: "",
  });
  servers.push(server);
  const apiKey = /API key +(\S+)/.exec(server.stdout)?.[1];
  return Object.assign(server, { apiKey, teacher: new EarthmarkClient({ url: server.url, apiKey, retries: 0 }) });
}

const isUp = ({ teacher }) =>
  teacher.health().then(
    () => true,
    () => false,
  );

beforeAll(async () => {
  model = await ensureExport("fast");
  await Promise.all([serve(), serve()]);
});
afterAll(async () => {
  await Promise.all(servers.map((server) => server.kill()));
  rmSync(home, { recursive: true, force: true });
});

test("it grades without a key, and every question on the quiz page that it prints can be answered", async () => {
  const [{ url, stdout }] = servers;
  const anyone = new EarthmarkClient({ url });
  expect((await anyone.grade({ references: ["Water boils."], answer: "water boils" })).score).toBe(5);
  const page = await (await fetch(/Sample quiz +(\S+)/.exec(stdout)[1])).text();
  const ids = [...page.matchAll(/question="(.+?)"/g)].map(([, id]) => id);
  expect(ids.length).toBeGreaterThan(0);
  for (const id of ids) {
    // Key points would give the answer away.
    const { score, points } = await anyone.submitAnswer(id, "I do not know.");
    expect([score, points]).toEqual([0, undefined]);
  }
  await expect(anyone.getQuestion(ids[0])).rejects.toMatchObject({ status: 401 });
});

test("it logs its callers' requests, and not its own seeding", async () => {
  const [server] = servers;
  await server.teacher.getCaller();
  await expect.poll(() => server.stderr).toContain("/v1/me");
  expect(server.stderr).not.toContain("/import");
});

test("two servers that start together share a private key, but not a database", async () => {
  const [first, second] = servers;
  expect(second.apiKey).toBe(first.apiKey);
  expect(statSync(join(home, "secrets", "EARTHMARK_API_KEY")).mode & 0o077).toBe(0);
  expect(readFileSync(join(home, "secrets", ".gitignore"), "utf8")).toBe("*\n");
  await first.teacher.deleteQuiz("sample");
  expect(await all(second.teacher.listQuizzes())).toMatchObject([{ id: "sample", counts: { marked: 0 } }]);
});

test("a busy port and a busy state folder each get one line", async () => {
  const port = new URL(servers[0].url).port;
  const [onPort, onState] = await Promise.all([serve("--port", port), serve("--state", join(home, "state"))]);
  expect(onPort.stderr).toMatch(new RegExp(`^error: Port ${port} is in use.*--port.*\n$`));
  expect(onState.stderr).toMatch(/^error: Another server is using .*--state.*\n$/);
  expect([onPort.child.exitCode, onState.child.exitCode]).toEqual([1, 1]);
});

test("a state folder that is a file gets one line with the cure", async () => {
  const file = join(home, "secrets", ".gitignore");
  expect((await serve("--state", file)).stderr).toBe(
    `error: ${file} is a file, not a folder. Pass --state with another folder.\n`,
  );
});

test("Ctrl-C and a kill leave no workerd, and a restart finds the data as it was left", async () => {
  const [first, second] = servers;
  await first.teacher.putQuestion("kept", { references: ["Water boils."] });
  first.child.kill("SIGKILL");
  second.child.kill("SIGINT");
  await expect.poll(() => Promise.all([first, second].map(isUp))).toEqual([false, false]);

  const again = await serve("--port", new URL(first.url).port, "--state", /Database +in (.+)/.exec(first.stdout)[1]);
  expect(again.apiKey).toBe(first.apiKey);
  expect((await all(again.teacher.listQuestions())).map(({ id }) => id)).toEqual(["kept"]);
});

test("callers who wait at the port never meet an old database before its migration", async () => {
  const state = join(home, "released");
  unzipFixture("state.zip", state);
  const waiting = servers[1];
  const states = new Set();
  const starting = serve("--port", new URL(waiting.url).port, "--state", state);
  while (!states.has("ready") && !states.has("outdated"))
    states.add((await waiting.teacher.health().catch(() => ({ database: "away" }))).database);
  await starting;
  expect([...states]).toEqual(["away", "ready"]);
});

// Node 20 has no SQLite of its own.
const VACUUM = "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute('VACUUM'); db.close()";
const lacksPython = spawnSync("python3", ["-c", "import sqlite3"]).status !== 0;

test.skipIf(lacksPython)("a deleted student's words leave the state folder by the manual's cure", async () => {
  const state = join(home, "erased");
  const server = await serve("--state", state);
  await server.teacher.putQuestion("kept", { references: ["Water boils."] });
  await server.teacher.importAnswers("kept", [{ rowId: "1", student: "lee", answer: "Kettles sing.", score: 1 }]);
  await server.teacher.deleteStudent("lee");
  await server.kill();
  const files = () =>
    readdirSync(state, { recursive: true })
      .map((file) => join(state, file))
      .filter((file) => statSync(file).isFile());
  const holders = () => files().filter((file) => readFileSync(file).includes("Kettles sing"));
  expect(holders()).not.toEqual([]);
  for (const file of files().filter((each) => each.endsWith(".sqlite"))) execFileSync("python3", ["-c", VACUUM, file]);
  expect(holders()).toEqual([]);
});

test.each([
  ["every file", /\.sqlite$/, 0],
  ["the last page of its data", /[0-9a-f]{8}\.sqlite$/, 4096],
])("a database that is damaged in %s gets one line with its folder and the cure", async (name, files, offset) => {
  const state = join(home, name);
  unzipFixture("state.zip", state);
  for (const file of readdirSync(state, { recursive: true }).filter((each) => files.test(each))) {
    const bytes = readFileSync(join(state, file));
    writeFileSync(join(state, file), bytes.fill(7, offset && bytes.length - offset));
  }
  const { stderr, child } = await serve("--state", state);
  expect(stderr).toMatch(/^error: The database in .* is damaged.*move it away.*\n$/);
  expect([stderr.includes(state), child.exitCode]).toEqual([true, 1]);
});
