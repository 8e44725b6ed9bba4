import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import { UserError } from "../../shared/errors.ts";
import { MIGRATIONS_TABLE, pendingMigrations } from "../serving/migrate.ts";
import { readConfig } from "../serving/wrangler-config.ts";
import { succeeds, wrangler } from "./wrangler.ts";

const CONFIG_FILE = "wrangler.toml";
const QUIZ = ["--env", "quiz"];
const SECRETS = ["EARTHMARK_API_KEY", "EARTHMARK_TOKEN_SECRET"];

const Database = z.object({ database_name: z.string(), database_id: z.string().optional() });
const Config = z.object({
  account_id: z.string().optional(),
  env: z.object({
    quiz: z.object({
      account_id: z.string().optional(),
      d1_databases: z.array(Database).nonempty(),
      queues: z.object({ producers: z.array(z.object({ queue: z.string() })).nonempty() }),
    }),
  }),
});

/** Each step first looks whether it is needed, so this also updates a deployment, or finishes one that broke off. */
export async function deploy(isDryRun: boolean): Promise<void> {
  if (!existsSync(CONFIG_FILE)) {
    throw new UserError(
      `There is no ${CONFIG_FILE} here. Run this in your project, or make one with: earthmark init DIR`,
    );
  }
  const { account_id, env } = await readConfig(CONFIG_FILE, Config);
  // First, so that no database is migrated for a worker that cannot be built.
  wrangler(["deploy", "--dry-run", ...QUIZ], { isShown: true });
  if (isDryRun) return;
  logIn();

  const scratch = await mkdtemp(join(tmpdir(), "earthmark-deploy-"));
  try {
    const [{ queue }] = env.quiz.queues.producers;
    if (!succeeds(["queues", "info", queue, ...QUIZ])) {
      console.error(`Making the queue ${queue}`);
      wrangler(["queues", "create", queue, ...QUIZ]);
    }
    // wrangler.toml need not hold the database's id, without which `d1 execute` will not read it.
    const [database] = env.quiz.d1_databases;
    const d1_databases = [{ binding: "DB", ...database, database_id: database.database_id ?? databaseIdOf(database) }];
    await writeFile(
      join(scratch, "wrangler.json"),
      JSON.stringify({ account_id: env.quiz.account_id ?? account_id, d1_databases }),
    );
    await migrateRemote(scratch);

    const record = join(scratch, "deployed.jsonl");
    wrangler(["deploy", ...QUIZ], { isShown: true, env: { WRANGLER_OUTPUT_FILE_PATH: record } });
    // The deploy button has asked for the secrets, and its build's log is no place for new ones.
    const made = process.env.WORKERS_CI ? {} : makeMissingSecrets();
    const [address = "the address above"] = (await readFile(record, "utf8"))
      .trim()
      .split("\n")
      .flatMap((line): string[] => JSON.parse(line).targets ?? []);
    console.log(`Earthmark is deployed at ${address}`);
    for (const [name, value] of Object.entries(made)) console.log(`  ${name}=${value}`);
    if (Object.keys(made).length > 0) console.log("Keep these now: Cloudflare will not show them again.");
  } finally {
    await rm(scratch, { recursive: true });
  }
}

function logIn(): void {
  if (succeeds(["whoami", "--json"])) return;
  if (!process.stdin.isTTY) {
    throw new UserError("You are not logged in to Cloudflare. Run npx wrangler login, or set CLOUDFLARE_API_TOKEN.");
  }
  wrangler(["login"], { isShown: true });
}

function databaseIdOf({ database_name }: z.output<typeof Database>): string {
  const find = (): string | undefined => {
    const all: { name: string; uuid: string }[] = JSON.parse(wrangler(["d1", "list", "--json", ...QUIZ]));
    return all.find(({ name }) => name === database_name)?.uuid;
  };
  const known = find();
  if (known) return known;
  console.error(`Making the database ${database_name}`);
  wrangler(["d1", "create", database_name, "--update-config=false", ...QUIZ]);
  const made = find();
  if (!made) throw new UserError(`Cloudflare does not list the new database ${database_name} yet. Deploy again.`);
  return made;
}

/** By D1's import, which takes a file whole or not at all. `d1 migrations apply` is known to split some triggers. */
async function migrateRemote(scratch: string): Promise<void> {
  const execute = (...input: string[]): string =>
    wrangler([
      "d1",
      "execute",
      "DB",
      "--remote",
      "--yes",
      "--json",
      "--config",
      join(scratch, "wrangler.json"),
      ...input,
    ]);
  const replies: { results: { name: string }[] }[] = JSON.parse(
    execute("--command", `${MIGRATIONS_TABLE}; SELECT name FROM d1_migrations`),
  );
  const applied = replies.flatMap(({ results }) => results.map(({ name }) => name));
  for (const { name, sql } of await pendingMigrations(applied, "deployed", "Update this one.")) {
    console.error(`Applying ${name}`);
    await writeFile(join(scratch, name), `${sql}\nINSERT INTO d1_migrations (name) VALUES ('${name}');\n`);
    execute("--file", join(scratch, name));
  }
}

/** One that is set is never replaced: that would lock out every teacher or student who has it. */
function makeMissingSecrets(): Record<string, string> {
  const known: { name: string }[] = JSON.parse(wrangler(["secret", "list", "--format", "json", ...QUIZ]));
  const missing = SECRETS.filter((secret) => !known.some(({ name }) => name === secret));
  const made = Object.fromEntries(missing.map((name) => [name, randomBytes(24).toString("hex")]));
  if (missing.length > 0) wrangler(["secret", "bulk", ...QUIZ], { input: JSON.stringify(made) });
  return made;
}
