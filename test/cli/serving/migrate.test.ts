import { Miniflare } from "miniflare";
import { expect, onTestFinished, test } from "vitest";
import { migrate } from "../../../cli/serving/migrate.ts";

test("migrating twice changes nothing, and a database from a newer version is refused by name", async () => {
  const miniflare = new Miniflare({ modules: true, script: "export default {}", d1Databases: ["DB"], cf: false });
  onTestFinished(() => miniflare.dispose());
  const db = await miniflare.getD1Database("DB");
  await migrate(db);
  await migrate(db);
  expect(await db.prepare("SELECT count(*) FROM answers").raw()).toEqual([[0]]);
  await db.prepare("INSERT INTO d1_migrations (name) VALUES ('9999_future.sql')").run();
  await expect(migrate(db)).rejects.toThrow(/9999_future\.sql.*newer/);
});
