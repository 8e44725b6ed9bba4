import { decodeBase64, encodeBase64 } from "hono/utils/encode";
import { LRUCache } from "lru-cache";
import { TooMuchWorkError } from "../../shared/errors.ts";
import type { Example, Grade, Grader, Task } from "../../shared/grader/types.ts";
import { sum } from "../../shared/numbers.ts";
import { logFailure } from "../log.ts";
import { type ExampleRow, equalExamples, latestExamples, saveEncodings } from "../storage/examples.ts";
import { type StoredQuestion, taskOf } from "../storage/questions.ts";
import { type KeyedText, onScale } from "../storage/values.ts";

/** A grade uses this many of the latest examples, so its cost does not grow with the number of marks. */
export const MOST_EXAMPLES = 200;
const CACHE_BYTES = 4 * 2 ** 20;

/** Grades answers to stored questions, with the teacher's marks as examples. */
export class StoredGrader {
  /** Every request reads its question's stamp from the database, so no isolate can serve from old marks. */
  private readonly cache = new LRUCache<string, { stamp: string; examples: Example[] }>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ examples }) => 200 + sum(examples.map(({ answer }) => 2 * answer.length + 500)),
  });

  constructor(private readonly grader: Grader) {}

  /** An answer that cannot be graded gets `undefined`. Throws `TooMuchWorkError` only for more than one. */
  async grade(db: D1Database, question: StoredQuestion, texts: KeyedText[]): Promise<(Grade | undefined)[]> {
    const textKeys = texts.map(({ textKey }) => textKey);
    const [examples, equals] = await Promise.all([
      this.loadExamples(db, question),
      equalExamples(db, question.id, textKeys),
    ]);
    const task = { ...taskOf(question.settings), examples };
    // The teacher may have marked the very same text too long ago for it to be among the latest examples.
    const olderEquals = textKeys.map((textKey) => {
      const equal = equals.get(textKey);
      return equal && !examples.some(({ answer }) => answer === equal.answer) ? toExample(equal, question) : undefined;
    });
    const usual = texts.filter((_, i) => !olderEquals[i]).map(({ answer }) => answer);
    const usualGrades = await this.gradeEach(task, usual);
    const grades: (Grade | undefined)[] = [];
    for (const [i, { answer, textKey }] of texts.entries()) {
      const older = olderEquals[i];
      const [grade] = older ? await this.gradeEach({ ...task, examples: [older] }, [answer]) : [usualGrades.shift()];
      grades.push(grade && equals.get(textKey)?.disputed ? inDoubt(grade) : grade);
    }
    return grades;
  }

  /** Encodes and stores what has no encoding for this model and version yet, so that it is done only once. */
  async loadExamples(db: D1Database, question: StoredQuestion): Promise<Example[]> {
    const stamp = `${question.version} ${question.marksStamp}`;
    const cached = this.cache.get(question.id);
    if (cached?.stamp === stamp) return cached.examples;

    const rows = await latestExamples(db, question.id, MOST_EXAMPLES);
    const task = { ...taskOf(question.settings), examples: undefined };
    const encodedFor = `${this.grader.model} ${question.version}`;
    const outdated = rows.filter((row) => row.encoded_for !== encodedFor);
    for (const row of outdated) {
      const encoding = await orLogged("Encoding an example", this.grader.encodeExample(task, row.answer));
      row.encoding = encoding ? encodeBase64(encoding.slice().buffer) : null;
      row.encoded_for = encoding ? encodedFor : null;
    }
    if (outdated.length > 0) await saveEncodings(db, outdated);

    const examples = rows.filter((row) => row.encoding !== null).map((row) => toExample(row, question));
    this.cache.set(question.id, { stamp, examples: examples.reverse() });
    return examples;
  }

  /** As one batch if it can be, else one by one, so that an answer that fails takes no others with it. */
  private async gradeEach(task: Task, answers: string[]): Promise<(Grade | undefined)[]> {
    try {
      if (answers.length > 1) return await this.grader.gradeBatch(task, answers);
    } catch (error) {
      if (error instanceof TooMuchWorkError) throw error;
    }
    const grades: (Grade | undefined)[] = [];
    for (const answer of answers) grades.push(await orLogged("Grading", this.grader.grade(task, answer)));
    return grades;
  }
}

/** Of two marks for one text, the later is as likely to be the exception as the rule. */
function inDoubt(grade: Grade): Grade {
  return { ...grade, confidence: Math.min(grade.confidence, 0.5), needsReview: true };
}

function toExample({ answer, mark, encoding }: ExampleRow, { settings }: StoredQuestion): Example {
  return { answer, score: onScale(mark, settings.maxScore), encoding: encoding ? decodeBase64(encoding) : undefined };
}

function orLogged<Value>(activity: string, work: Promise<Value>): Promise<Value | undefined> {
  return work.catch((error: unknown) => void logFailure(activity, error));
}
