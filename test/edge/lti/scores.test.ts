import { Miniflare } from "miniflare";
import { expect, onTestFinished, test, vi } from "vitest";
import { migrate } from "../../../cli/serving/migrate.ts";
import { expectScores, summonScoring } from "../../../edge/lti/scores.ts";

test("a score that an isolate passes over, not knowing of the first platform yet, goes with the alarm", async () => {
  const miniflare = new Miniflare({ modules: true, script: "export default {}", d1Databases: ["DB"], cf: false });
  onTestFinished(() => miniflare.dispose());
  const DB = await miniflare.getD1Database("DB");
  await migrate(DB);
  const [here, there] = [0, 1].map(() => ({ DB, REGRADE_QUEUE: { send: vi.fn() } }));
  const now = vi.spyOn(Date, "now").mockReturnValue(Date.now());
  onTestFinished(() => now.mockRestore());

  await summonScoring(there);
  await DB.exec("INSERT INTO platforms VALUES ('p', 'default', 'issuer', 'client', 'deployment', '{}', NULL, 0)");
  await expectScores(here);
  await DB.exec("INSERT INTO seats (platform_id, quiz, student, user_id, line_item) VALUES ('p', 'q', 's', 'u', 'l')");
  await summonScoring(there);
  expect(there.REGRADE_QUEUE.send).not.toHaveBeenCalled();

  const [[, { delaySeconds }]] = here.REGRADE_QUEUE.send.mock.calls;
  now.mockReturnValue(Date.now() + 1000 * delaySeconds);
  await summonScoring(there);
  expect(there.REGRADE_QUEUE.send).toHaveBeenCalledExactlyOnceWith({ job: expect.any(String), isScoring: true });
});
