import { signal } from "@preact/signals";
import type { Answer } from "../../../shared/api/answers.ts";
import type { Question } from "../../../shared/api/questions.ts";
import { recall, remember } from "./browser-storage.ts";
import type { MarkBook } from "./mark-book.ts";
import { type Mark, type MarkWrite, markOf } from "./mark-write.ts";

const KEY = "undo-v2";
const MOST_STEPS = 300;

/** A mark that was given, and the one that it replaced. */
interface Change {
  id: string;
  revision: number;
  markId: string | null;
  before: Mark;
  beforeId: string | null;
}

/** What one key press did. */
interface Step {
  questionId: string;
  changes: Change[];
}

/** The teacher's acts in this tab. Undo is a write like any other, and so cannot erase a mark that they never saw. */
export class MarkHistory {
  private readonly steps = signal(recall<Step[]>(KEY, "sessionStorage") ?? []);

  constructor(private readonly book: MarkBook) {}

  canUndo(questionId: string): boolean {
    return this.steps.value.some((step) => step.questionId === questionId);
  }

  give(answers: readonly Answer[], mark: Mark): void {
    const markIds = this.book.give(answers.map((seen) => ({ seen, mark })));
    const changes = answers.map((seen, i) => changeOf(seen, markIds[i]));
    this.save([...this.steps.value, { questionId: answers[0].questionId, changes }].slice(-MOST_STEPS));
  }

  /** Takes back the question's last step, and returns the ids of its answers. */
  undo(questionId: string, answers: readonly Answer[]): string[] {
    const step = this.steps.value.findLast((each) => each.questionId === questionId);
    if (!step) return [];
    const given = step.changes.map(({ markId }) => markId);
    const stopped = this.book.stopped.value.map(({ markId }) => markId).filter((markId) => given.includes(markId));
    this.book.discard(stopped);
    const texts = new Map(answers.map(({ id, answer }) => [id, answer]));
    const changes = step.changes.filter(({ id, markId }) => texts.has(id) && !stopped.includes(markId ?? ""));
    const markIds = this.book.give(
      changes.map(({ id, revision, markId, before }) => ({
        seen: { id, revision, markId, questionId, answer: texts.get(id) ?? "" },
        mark: before,
      })),
    );
    this.save(this.steps.value.filter((each) => each !== step));
    // The earlier mark is back under a new id, on which its own undoing must rest.
    const renamed = new Map(changes.map(({ id, beforeId }, i) => [`${id} ${beforeId}`, markIds[i]]));
    this.revise((change) => ({ ...change, markId: renamed.get(`${change.id} ${change.markId}`) ?? change.markId }));
    return step.changes.map(({ id }) => id);
  }

  /** Settles conflicts for the teacher's marks. Undo then restores the marks that these replace. */
  insist(writes: readonly MarkWrite[]): void {
    const marks = writes.flatMap(({ conflict, mark, markId }) => (conflict ? [{ seen: conflict, mark, markId }] : []));
    const markIds = this.book.give(marks);
    this.book.discard(marks.map(({ markId }) => markId));
    const changes = new Map(marks.map(({ seen, markId }, i) => [markId, changeOf(seen, markIds[i])]));
    this.revise((change) => changes.get(change.markId ?? "") ?? change);
  }

  /** Lets go of marks that are refused or in conflict. */
  discard(writes: readonly MarkWrite[]): void {
    const markIds = writes.map(({ markId }) => markId);
    this.book.discard(markIds);
    this.revise((change) => (markIds.includes(change.markId ?? "") ? [] : change));
  }

  /** Release 0.1 kept, for each scale of a question, the scores that each step replaced. */
  adoptReleased({ id: questionId, maxScore }: Question, answers: readonly Answer[]): void {
    const key = `steps.${maxScore}.${questionId}`;
    const steps = recall<Pick<Answer, "id" | "score">[][]>(key, "sessionStorage")?.map((replaced) => ({
      questionId,
      changes: replaced.flatMap(({ id, score }) =>
        answers
          .filter((answer) => answer.id === id)
          .map((seen) => ({ ...changeOf(seen, seen.markId), before: { score, maxScore } })),
      ),
    }));
    if (steps) this.save([...steps, ...this.steps.value]);
    remember(key, undefined, "sessionStorage");
  }

  private revise(revised: (change: Change) => Change | []): void {
    const steps = this.steps.value.map((step) => ({ ...step, changes: step.changes.flatMap(revised) }));
    this.save(steps.filter(({ changes }) => changes.length > 0));
  }

  private save(steps: Step[]): void {
    this.steps.value = steps;
    remember(KEY, steps, "sessionStorage");
  }
}

function changeOf(seen: Answer, markId: string | null): Change {
  return { id: seen.id, revision: seen.revision, markId, before: markOf(seen), beforeId: seen.markId };
}
