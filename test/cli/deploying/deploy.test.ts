import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Miniflare } from "miniflare";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { deploy } from "../../../cli/deploying/deploy.ts";
import { MIGRATIONS_TABLE } from "../../../cli/serving/migrate.ts";
import { databaseState } from "../../../edge/storage/readiness.ts";
import { PACKAGE_ROOT } from "../../../node/paths.ts";

const MIGRATIONS = readdirSync(join(PACKAGE_ROOT, "edge/migrations")).filter((name) => name.endsWith(".sql"));
const EMPTY = { isLoggedIn: true, queues: [], databases: [], files: [], secrets: {}, deployments: 0 };
const account = () => JSON.parse(readFileSync("account.json", "utf8"));
const setAccount = (state) => writeFileSync("account.json", JSON.stringify(state));
let printed = "";

beforeEach(() => {
  process.chdir(mkdtempSync(join(tmpdir(), "earthmark-deploy-test-")));
  cpSync(join(PACKAGE_ROOT, "wrangler.toml"), "wrangler.toml");
  cpSync(new URL("wrangler-stand-in.cjs", import.meta.url), "node_modules/wrangler/bin/wrangler.js");
  writeFileSync("node_modules/wrangler/package.json", "{}");
  setAccount(EMPTY);
  printed = "";
  vi.spyOn(console, "log").mockImplementation((line) => {
    printed += `${line}\n`;
  });
  vi.spyOn(console, "error").mockImplementation(() => {});
});
afterEach(() => {
  const folder = process.cwd();
  process.chdir(PACKAGE_ROOT);
  rmSync(folder, { recursive: true });
});

test("an empty account gets a whole service, though the first try breaks off, and an update keeps its keys", async () => {
  setAccount({ ...EMPTY, failsAt: MIGRATIONS[2] });
  await expect(deploy(false)).rejects.toThrow(/^wrangler d1 execute failed: .*connection was lost.*deploy again/);
  expect(account().deployments).toBe(0);

  setAccount({ ...account(), failsAt: null });
  await deploy(false);
  const first = account();
  expect(first).toMatchObject({ queues: ["earthmark-regrade"], databases: [{ name: "earthmark" }], deployments: 1 });
  expect(first.files.map(({ name }) => name)).toEqual(MIGRATIONS);
  expect(printed).toContain("deployed at https://earthmark-quiz.school.example\n");
  expect(printed).toContain(`EARTHMARK_API_KEY=${first.secrets.EARTHMARK_API_KEY}`);
  expect(new Set(Object.values(first.secrets)).size).toBe(2);

  setAccount({ ...first, failsAt: "secrets" });
  await expect(deploy(false)).rejects.toThrow("wrangler secret list failed");
  setAccount({ ...account(), failsAt: null });
  await deploy(false);
  expect(account()).toEqual({ ...first, deployments: 3 });

  const miniflare = new Miniflare({ modules: true, script: "export default {}", d1Databases: ["DB"], cf: false });
  onTestFinished(() => miniflare.dispose());
  const db = await miniflare.getD1Database("DB");
  const states = [];
  for (const sql of [MIGRATIONS_TABLE, ...first.files.map(({ sql }) => sql.trim())]) {
    states.push(await databaseState(db));
    await db.prepare(sql).run();
  }
  expect([new Set(states), await databaseState(db)]).toEqual([new Set(["outdated"]), "ready"]);
});

test("a dry run needs no account, and a deployment says how to log in", async () => {
  setAccount({ ...EMPTY, isLoggedIn: false });
  await deploy(true);
  await expect(deploy(false)).rejects.toThrow("npx wrangler login");
  rmSync("wrangler.toml");
  await expect(deploy(false)).rejects.toThrow("There is no wrangler.toml here");
});

test("a database from a newer Earthmark is left alone", async () => {
  setAccount({ ...EMPTY, databases: [{ name: "earthmark", uuid: "old" }], files: [{ name: "9999_later.sql" }] });
  await expect(deploy(false)).rejects.toThrow("from a newer Earthmark");
  expect(account().deployments).toBe(0);
});
