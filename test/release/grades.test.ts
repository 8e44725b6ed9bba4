import { expect, test } from "vitest";
import { currentPins, RAISE, readPins, unversionedChanges } from "./pinned-grades.ts";

test("a version of the grader always gives the same grades", async () => {
  const [pinned, current] = [readPins(), await currentPins()];
  expect(unversionedChanges(pinned, current), RAISE).toEqual([]);
  expect(current, "The version or the cases are new. Run `npm run pin:grades`.").toEqual(pinned);
});

test("a changed grade is let through only with a new version, and a new case always", () => {
  const pinned = ["fast-1", "ice/0 5", "ice/1 0 blank"];
  expect(unversionedChanges(pinned, ["fast-1", "ice/0 4.5", "ice/1 0 blank"])).toEqual(["ice/0 5  -> 4.5"]);
  expect(unversionedChanges(pinned, ["fast-2", "ice/0 4.5", "ice/1 0 blank"])).toEqual([]);
  expect(unversionedChanges(pinned, [...pinned, "ice/2 3"])).toEqual([]);
});
