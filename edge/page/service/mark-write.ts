import type { Answer, MarkChange } from "../../../shared/api/answers.ts";
import { roundTo } from "../../../shared/numbers.ts";
import { recallAll, remember } from "./browser-storage.ts";

/** What the teacher says of an answer, on the scale that they saw. A null score takes a mark away. */
export type Mark = Omit<MarkChange, "id" | "markId" | "ifRevision"> & Pick<Answer, "score" | "restsOnItems">;

/** One giving of a mark, from the key press until the service has it or the teacher lets it go. */
export interface MarkWrite {
  markId: string;
  answerId: string;
  mark: Mark;
  ifRevision: number;
  /** The ids of the marks that the teacher knowingly replaces. Null is the mark, or none, that the answer came with. */
  restsOn: (string | null)[];
  givenAt: number;
  /** The start of the answer, to know it by once it is gone. */
  text?: string;
  questionId?: string;
  /** The answer with a mark that the teacher had not seen. */
  conflict?: Answer;
  refusal?: string;
}

export function markOf({ mark, maxScore, studentOnly, items, restsOnItems, comment }: Answer): Mark {
  return { score: mark, maxScore, studentOnly, items, restsOnItems, comment };
}

export function withMark(answer: Answer, mark: Mark): Answer {
  const { studentOnly = false, items, restsOnItems, comment } = mark;
  return { ...answer, mark: scoreOutOf(answer.maxScore, mark), studentOnly, items, restsOnItems, comment };
}

export function hasMark(answer: Answer, mark: Mark): boolean {
  const [has, wanted] = [markOf(answer), markOf(withMark(answer, mark))].map((each) =>
    JSON.stringify(each.score === null ? null : { ...each, score: each.restsOnItems || roundTo(each.score, 6) }),
  );
  return has === wanted;
}

/** A sum of ticks is left to the service, whose points may be newer than those that the teacher saw. */
export function asSent({ restsOnItems, ...mark }: Mark): Omit<MarkChange, "id"> {
  return restsOnItems ? { ...mark, score: undefined } : mark;
}

export function scoreOutOf(scale: number, { score, maxScore = scale }: Mark): number | null {
  return score === null || maxScore === scale ? score : Math.min(scale, roundTo((score * scale) / maxScore, 9));
}

const KEY = "mark-v2.";

/** Each write has a key of its own in the browser's storage, so that two tabs cannot overwrite each other's. */
export class KeptWrites {
  /** What the browser would not store, which lasts only while the page is open. */
  readonly unstored = new Map<string, MarkWrite>();

  constructor() {
    // Release 0.1 kept neither scale nor revision. Every answer of its time is at revision 1 until it is next marked.
    for (const { id, score } of recallAll<Pick<Answer, "id" | "score">>("mark.")) {
      const markId = `${id} ${score}`;
      this.put({ markId, answerId: id, mark: { score }, ifRevision: 1, restsOn: [], givenAt: 0 });
      if (!this.unstored.has(markId)) remember(`mark.${id}`, undefined);
    }
  }

  /** Oldest first. */
  all(): MarkWrite[] {
    const stored = recallAll<MarkWrite>(KEY).filter(({ markId }) => !this.unstored.has(markId));
    return [...stored, ...this.unstored.values()].sort((a, b) => a.givenAt - b.givenAt);
  }

  put(write: MarkWrite): void {
    if (remember(KEY + write.markId, write)) this.unstored.delete(write.markId);
    else this.unstored.set(write.markId, write);
  }

  drop(markId: string): void {
    remember(KEY + markId, undefined);
    this.unstored.delete(markId);
  }
}
