import { afterEach, expect, test, vi } from "vitest";
import { startProgress } from "../../node/progress.ts";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test("the time left is given only once it can be estimated", () => {
  vi.useFakeTimers();
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const written = () => write.mock.calls.map(([text]) => text).join("");
  const progress = startProgress("Training");
  expect(written()).toContain("0%");
  expect(written()).not.toContain("left");
  vi.advanceTimersByTime(10_000);
  progress.update(0.25);
  vi.advanceTimersByTime(20_000);
  progress.stop();
  expect(written()).toContain("25%, 30 s left");
});
