import { groupBy } from "../../collections.ts";
import { mean, roundTo } from "../../numbers.ts";
import { marksAgree } from "../distribution.ts";
import { prepareText } from "../read/prepare.ts";
import { maxScoreOf } from "../rubric/scheme/items.ts";
import type { Example, Grade, Task } from "../types.ts";

/** A grade uses this many texts, so its cost does not grow with the number of marks. */
export const MOST_EXAMPLES = 200;

/** What one text has been given. */
interface Precedent {
  example: Example;
  /** In ascending order. */
  scores: number[];
  isAmongLatest: boolean;
}

/**
 * How a teacher's marks become examples, for the service, the page and the commands alike.
 *
 * - Each distinct text is one example, with the middle one of its marks, and of two the student's better. It
 *   has the latest ticks that went with that mark.
 * - A grade uses the latest `MOST_EXAMPLES`. An answer equal to an older one gets its mark all the same.
 * - The question's own examples are the oldest, and yield to a mark for the same text.
 * - A mark for a blank is about the student ("answered on paper"), and teaches nothing.
 * - A model answer has been given full marks once already, by whoever wrote it.
 * - An answer equal to a text with different marks goes to review.
 */
export class Precedents {
  /** With the latest examples. It serves every answer but those equal to an older one. */
  readonly task: Task & { examples: Example[] };
  private readonly byKey = new Map<string, Precedent>();
  private readonly maxScore: number;

  /** `marks` has one entry for each mark, oldest first. */
  constructor(task: Task, marks: readonly Example[]) {
    this.maxScore = maxScoreOf(task);
    const referenceKeys = new Set(task.references.map(keyOf));
    for (const given of [task.examples ?? [], marks]) {
      // Reversed twice, to order the texts by their latest marks.
      for (const [key, same] of [...groupBy(given.toReversed(), ({ answer }) => keyOf(answer))].reverse()) {
        if (key === "" && given === marks) continue;
        const scores = same.map(({ score }) => score);
        if (given === marks && referenceKeys.has(key)) scores.push(this.maxScore);
        scores.sort((a, b) => a - b);
        const { answer, encoding } = same[0];
        const score = scores[scores.length >> 1];
        const items = same.find((each) => each.score === score && each.items)?.items;
        const example = { answer, encoding, score, ...(items && { items }) };
        this.byKey.delete(key);
        this.byKey.set(key, { example, scores, isAmongLatest: false });
      }
    }
    const latest = [...this.byKey.values()].slice(-MOST_EXAMPLES);
    for (const precedent of latest) precedent.isAmongLatest = true;
    this.task = { ...task, examples: latest.map(({ example }) => example) };
  }

  /** The task under which to grade the answer, and what then becomes of its grade. */
  for(answer: string): { task: Task; settle(grade: Grade): Grade } {
    const equal = this.byKey.size > 0 ? this.byKey.get(keyOf(answer)) : undefined;
    const task = !equal || equal.isAmongLatest ? this.task : { ...this.task, examples: [equal.example] };
    if (!equal || equal.scores[0] === equal.scores.at(-1)) return { task, settle: (grade) => grade };
    const agreeing = equal.scores.map((score) => Number(marksAgree(score, equal.example.score, this.maxScore)));
    return { task, settle: (grade) => ({ ...grade, confidence: roundTo(mean(agreeing), 3), needsReview: true }) };
  }
}

function keyOf(text: string): string {
  return prepareText(text).key;
}
