import { decodeBase64, encodeBase64 } from "hono/utils/encode";
import { LRUCache } from "lru-cache";
import { TooMuchWorkError } from "../../shared/errors.ts";
import { MOST_EXAMPLES, Precedents } from "../../shared/grader/examples/precedents.ts";
import type { JudgeOptions } from "../../shared/grader/judge/judge.ts";
import { itemsOf } from "../../shared/grader/rubric/scheme/items.ts";
import type { Example, Grade, Grader, Task } from "../../shared/grader/types.ts";
import { sum } from "../../shared/numbers.ts";
import { logFailure } from "../log.ts";
import { type ExampleRow, equalExamples, latestExamples, saveEncodings } from "../storage/examples.ts";
import { type StoredQuestion, taskOf } from "../storage/questions.ts";
import { type KeyedText, onScale } from "../storage/values.ts";
import { encodingMs } from "./example-work.ts";

const CACHE_BYTES = 2 * 2 ** 20;
/** A question with more counts as this, so that two such can stay beside small ones. */
const LARGEST_BYTES = Math.floor(0.4 * CACHE_BYTES);
/** A request encodes the examples that are due only if all take no longer than this. Else the queue does, in steps. */
const ENCODING_MS = { student: 600, teacher: 10_000, queue: 600 };
/** One more than a grade uses, since one may be the blank, which teaches nothing. */
const ROWS_READ = MOST_EXAMPLES + 1;

interface Latest {
  stamp: string;
  precedents: Precedents;
  /** The keys of their texts, if there may be older ones. */
  textKeys?: Set<string>;
  bytes: number;
  /** Whether some are left out until the queue has encoded them. */
  isPartial: boolean;
}

/** Grades answers to stored questions, with the teacher's marks as examples. */
export class StoredGrader {
  /** Every request reads its question's stamp from the database, so no isolate can serve from old marks. */
  private readonly cache = new LRUCache<string, Latest>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ bytes }) => Math.min(bytes, LARGEST_BYTES),
  });

  constructor(private readonly grader: Grader) {}

  /** An answer that cannot be graded gets `undefined`. Throws `TooMuchWorkError` only for more than one. */
  async grade(
    db: D1Database,
    question: StoredQuestion,
    texts: KeyedText[],
    judges: JudgeOptions,
  ): Promise<(Grade | undefined)[]> {
    const { precedents, textKeys, isPartial } = await this.loadExamples(db, question);
    // The teacher may have marked the very same text too long ago for it to be among the latest examples.
    const others = textKeys ? texts.map(({ textKey }) => textKey).filter((key) => !textKeys.has(key)) : [];
    const older = others.length > 0 ? await equalExamples(db, question.key, others) : undefined;
    const plans = texts.map(({ answer, textKey }) => {
      const row = older?.get(textKey);
      const own = row && new Precedents({ ...precedents.task, examples: [] }, marksIn(row, question));
      return { answer, ...(own ?? precedents).for(answer) };
    });
    const usual = plans.filter(({ task }) => task === precedents.task).map(({ answer }) => answer);
    const usualGrades = await this.gradeEach(precedents.task, usual, judges);
    const grades: (Grade | undefined)[] = [];
    for (const { answer, task, settle } of plans) {
      const [grade] = task === precedents.task ? [usualGrades.shift()] : await this.gradeEach(task, [answer], judges);
      grades.push(grade && { ...settle(grade), ...(isPartial && { awaitsJudge: true }) });
    }
    return grades;
  }

  /** The grades of all, or of the first few if all are too much work. */
  gradeSome(
    db: D1Database,
    question: StoredQuestion,
    texts: KeyedText[],
    judges: JudgeOptions,
  ): Promise<(Grade | undefined)[]> {
    return this.grade(db, question, texts, judges).catch((error: unknown) => {
      if (!(error instanceof TooMuchWorkError)) throw error;
      return this.gradeSome(db, question, texts.slice(0, Math.ceil(texts.length / 4)), judges);
    });
  }

  /** For the queue: does a step of the encoding that is due, and tells whether none is left. */
  async prepare(db: D1Database, question: StoredQuestion): Promise<boolean> {
    return !(await this.loadExamples(db, question, "queue")).isPartial;
  }

  /** Encodes and stores what has no encoding for this model and version yet, so that it is done only once. */
  async loadExamples(
    db: D1Database,
    question: StoredQuestion,
    by: keyof typeof ENCODING_MS = "student",
  ): Promise<Latest> {
    const stamp = `${question.version} ${question.marksStamp}`;
    const cached = this.cache.get(question.key);
    if (cached?.stamp === stamp) return cached;

    const rows = await latestExamples(db, question.key, ROWS_READ);
    const task = { ...taskOf(question.settings), examples: undefined };
    const encodedFor = `${this.grader.model} ${question.version}`;
    const outdated = rows.filter((row) => row.encoded_for !== encodedFor);
    const due =
      by === "queue" || sum(outdated.map(({ answer }) => encodingMs(this.grader, task, answer))) <= ENCODING_MS[by];
    const done = due ? await this.encodeSome(task, outdated, encodedFor, ENCODING_MS[by]) : [];
    if (done.length > 0) await saveEncodings(db, done);
    const left = outdated.slice(done.length);
    for (const row of left) row.encoding = null;
    const isPartial = left.length > 0;

    const encodings = new Map(rows.map((row) => [row.answer, encodingIn(row)]));
    const own: Example[] = (question.settings.examples ?? [])
      .map((each) => ({ ...each, encoding: encodings.get(each.answer) }))
      .filter(({ encoding }) => encoding || !isPartial);
    const marked = rows.filter((row) => row.marked_at !== null || row.author !== null).reverse();
    const marks = marked.flatMap((row) => (row.encoding === null ? [] : marksIn(row, question)));
    const latest: Latest = {
      stamp,
      precedents: new Precedents({ ...task, examples: own }, marks),
      textKeys: marked.length === ROWS_READ ? new Set(marked.map((row) => row.text_key)) : undefined,
      bytes: 2 * JSON.stringify(task).length + sum([...own, ...marked].map(({ answer }) => 4 * answer.length + 600)),
      isPartial,
    };
    if (!isPartial) this.cache.set(question.key, latest);
    return latest;
  }

  /** Changes and returns the first rows. One that fails costs nothing, or it could take every step for itself. */
  private async encodeSome(
    task: Task,
    rows: ExampleRow[],
    encodedFor: string,
    allowanceMs: number,
  ): Promise<ExampleRow[]> {
    let spentMs = 0;
    for (const [at, row] of rows.entries()) {
      if (spentMs > allowanceMs) return rows.slice(0, at);
      const encoding = await orLogged("Encoding an example", this.grader.encodeExample(task, row.answer));
      row.encoding = encoding ? encodeBase64(encoding.slice().buffer) : null;
      row.encoded_for = encoding ? encodedFor : null;
      if (encoding) spentMs += encodingMs(this.grader, task, row.answer);
    }
    return rows;
  }

  /** As one batch if it can be, else one by one, so that an answer that fails takes no others with it. */
  private async gradeEach(task: Task, answers: string[], judges: JudgeOptions): Promise<(Grade | undefined)[]> {
    try {
      if (answers.length > 1) return await this.grader.gradeBatch(task, answers, judges);
    } catch (error) {
      if (error instanceof TooMuchWorkError) throw error;
    }
    const grades: (Grade | undefined)[] = [];
    for (const answer of answers) grades.push(await orLogged("Grading", this.grader.grade(task, answer, judges)));
    return grades;
  }
}

function marksIn(row: ExampleRow, { settings }: StoredQuestion): Example[] {
  const [answer, encoding] = [row.answer, encodingIn(row)];
  const marks: [share: number, ticks: string[] | null][] = JSON.parse(row.marks);
  // The rubric may have been edited between its reading and theirs.
  const known = (ticks: string[]): string[] =>
    itemsOf(settings.rubric ?? []).flatMap(({ id }) => (ticks.includes(id) ? [id] : []));
  return marks.map(([share, ticks]) => ({
    answer,
    encoding,
    score: onScale(share, settings.maxScore),
    ...(ticks && { items: known(ticks) }),
  }));
}

function encodingIn({ encoding }: ExampleRow): Uint8Array | undefined {
  return encoding ? decodeBase64(encoding) : undefined;
}

function orLogged<Value>(activity: string, work: Promise<Value>): Promise<Value | undefined> {
  return work.catch((error: unknown) => void logFailure(activity, error));
}
