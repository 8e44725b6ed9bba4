import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { GRADE_CASES } from "./grade-cases.ts";
import { fixturePath, importEntry } from "./package.ts";

export const PINS_FILE = fixturePath("grades.txt");

export const readPins = () => readFileSync(PINS_FILE, "utf8").trimEnd().split(/\r?\n/);

/** The grader's version, then a line for each grade. A line starts with a hash of what was asked. */
export async function currentPins() {
  const grader = await (await importEntry(".")).createGrader({ model: "fast" });
  const lines = [grader.model];
  for (const { name, task, answers } of GRADE_CASES) {
    for (const [i, grade] of (await grader.gradeBatch(task, answers)).entries()) {
      const asked = createHash("sha256").update(JSON.stringify([task, answers[i]]));
      const { score, expected, confidence, needsReview, flags, points = [] } = grade;
      const figures = [score, expected.toFixed(4), confidence.toFixed(4)];
      const remarks = [...(needsReview ? ["review"] : []), ...flags, ...points.map(({ status }) => status)];
      lines.push([`${name}/${i}/${asked.digest("hex").slice(0, 6)}`, ...figures, ...remarks].join(" "));
    }
  }
  return lines;
}

/** Each case that both hold, and grade differently. */
export function changedGrades([, ...pinned], [, ...current]) {
  const caseOf = (line) => line.split(" ")[0];
  const before = new Map(pinned.map((line) => [caseOf(line), line]));
  const changed = current.filter((line) => (before.get(caseOf(line)) ?? line) !== line);
  return changed.map((line) => `${before.get(caseOf(line))}  ->${line.slice(caseOf(line).length)}`);
}

/** What a user would see change with nothing to say so: stored grades would not go stale. */
export const unversionedChanges = (pinned, current) => (pinned[0] === current[0] ? changedGrades(pinned, current) : []);

export const RAISE = "Grades have changed, and the grader's version has not. Raise it, then run `npm run pin:grades`.";
