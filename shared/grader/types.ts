import type { JudgeOptions } from "./judge/judge.ts";

/** Who may look at an answer after the first pass: nobody, our own entailment model, or a large model as well. */
export const JUDGES = ["off", "local", "remote"] as const;
export type JudgeName = (typeof JUDGES)[number];

export const STRICTNESSES = ["lenient", "normal", "strict"] as const;
export type Strictness = (typeof STRICTNESSES)[number];

/** An answer with one of these flags scores 0. */
export const ZERO_FLAGS = ["blank", "no_attempt", "copied_question", "gibberish"] as const;
/** An answer with one of these flags needs review. */
export const REVIEW_FLAGS = [
  "keyword_list",
  "contradiction",
  "number_mismatch",
  "too_long",
  "unsupported_language",
  "addresses_grader",
  "unseen",
  "judges_disagree",
] as const;
/** With `judge_unavailable`, the grade is that of the judges that did look. */
export const FLAGS = [...ZERO_FLAGS, ...REVIEW_FLAGS, "judge_unavailable"] as const;
export type Flag = (typeof FLAGS)[number];

export const MATCHES = ["meaning", "exact", "number"] as const;

/** One thing that an answer may say. */
export interface RubricItem {
  /** By default its place among all the items, from "1". */
  id?: string;
  text: string;
  /** Below 0 for a misconception. */
  points: number;
  /** Other wordings, any one of which meets it. */
  alternatives?: string[];
  /** For a student who misses the item, or shows the misconception. */
  feedback?: string;
  /** By default `meaning`. */
  match?: (typeof MATCHES)[number];
  /** For a `number`, as a share of it: 0.02 for 2%. */
  tolerance?: number;
}

/** Counts the best `any` of its items that are met. */
export interface RubricGroup {
  any: number;
  of: RubricItem[];
}

export type Rubric = readonly (RubricItem | RubricGroup)[];

/** An answer that the teacher has marked. */
export interface Example {
  answer: string;
  score: number;
  /** The ids of the rubric's items that the teacher ticked. */
  items?: string[];
  /** From `Grader.encodeExample`, to save encoding it again. Ignored if made for another model or question. */
  encoding?: Uint8Array;
}

/** Everything about a question that decides its answers' grades. */
export interface Task {
  /** May be empty where there is a rubric. */
  references: readonly string[];
  /** With one, the mark is the sum of the items that are met, and `maxScore` is by default the most that they can earn. */
  rubric?: Rubric;
  question?: string;
  maxScore?: number;
  step?: number;
  strictness?: Strictness;
  examples?: readonly Example[];
  keyPoints?: readonly string[];
  reviewBelow?: number;
  explain?: boolean;
  /** By default `off`. */
  judge?: JudgeName;
}

/** Offsets in UTF-16 code units into the text as it was sent; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export const POINT_STATUSES = ["covered", "partial", "missing"] as const;

export interface KeyPoint {
  text: string;
  status: (typeof POINT_STATUSES)[number];
  spans: Span[];
}

export interface ItemResult {
  id: string;
  text: string;
  /** For a misconception, whether it is shown. */
  met: boolean;
  probability: number;
  /** What it adds to the mark if it is met. That is 0 for one that is met beyond its group's `any`. */
  points: number;
  spans: Span[];
}

/** The transport plan: `plan[i][j]` is the mass moved from `reference[i]` to `answer[j]`. */
export interface Alignment {
  reference: string[];
  answer: string[];
  plan: number[][];
}

export interface Grade {
  /** The mark to give: a multiple of `step`, a rubric's sum, or the teacher's own mark for an answer equal to an example. */
  score: number;
  maxScore: number;
  /** The unrounded mean, for ranking and statistics. */
  expected: number;
  /** The probability that the teacher's mark lies within a fifth of `maxScore` of `score`. */
  confidence: number;
  needsReview: boolean;
  flags: Flag[];
  model: string;
  /** The last judge that looked at the answer. */
  judge?: JudgeName;
  /** The remote judge's, in one line. Show it as text. */
  reason?: string;
  /** A judge has yet to read the answer, so the grade may change. */
  awaitsJudge?: boolean;
  /** With a rubric: each item, and the teacher's words for each item missed or misconception shown. */
  items?: ItemResult[];
  feedback?: string[];
  points?: KeyPoint[];
  alignment?: Alignment;
}

/** Whether the grader saw nothing that it could mark. `score` is then a 0 that no one should be shown or given. */
export function isUnmarkable({ flags, confidence }: { flags: readonly string[]; confidence: number }): boolean {
  return confidence === 0 && flags.includes("unseen");
}

/** Its methods throw `TaskError` for a task that cannot be graded, such as one with a blank reference. */
export interface Grader {
  /** The grader's version, such as `fast-3f9a1c`. It changes with the weights, the calibration and the rules. */
  readonly model: string;
  /** The version in a grade that the local judge had a part in, such as `fast-3f9a1c+judge-77b2e0`. */
  readonly judgedModel?: string;
  /** Whether the local judge has failed to load or to run since the grader started. */
  readonly hasJudgeFailed?: boolean;
  /** The model's rough costs, by which the service cuts long work into steps. */
  readonly work?: { msPerToken: number; msPerTokenPair: number };
  grade(task: Task, answer: string, judges?: JudgeOptions): Promise<Grade>;
  /** The same grades as `grade` gives, in order. Throws `TooMuchWorkError` past about 20 s of work. */
  gradeBatch(task: Task, answers: readonly string[], judges?: JudgeOptions): Promise<Grade[]>;
  /** About 300 bytes to store with a marked answer. They hold until the model, question or references change. */
  encodeExample(task: Task, answer: string): Promise<Uint8Array>;
}
