import { language } from "../../language/current.ts";
import { mean, roundTo } from "../../numbers.ts";
import type { Assessment } from "../compare/assessor.ts";
import type { OpenQuestion, ReadAnswer } from "../compare/open-question.ts";
import { isMuchShorter } from "../compare/overlap.ts";
import { markOn, marksAgree, meanShare } from "../distribution.ts";
import type { Marking } from "../examples/example-store.ts";
import type { Unheard } from "../judge/docket.ts";
import { conflictFlags } from "../screen/screen.ts";
import type { Settings } from "../settings.ts";
import { type Flag, type Grade, type JudgeName, type KeyPoint, REVIEW_FLAGS, ZERO_FLAGS } from "../types.ts";
import type { Opinion } from "./opinion.ts";

export interface Verdict {
  score: number;
  /** The mean, as a share of full marks. */
  share: number;
  confidence: number;
  /** Whether a person must look, whatever the confidence. */
  isDoubtful: boolean;
  flags: Flag[];
  judge?: JudgeName;
  reason?: string;
  awaitsJudge?: boolean;
  items?: Grade["items"];
  feedback?: string[];
}

/** A task, ready for its answers. */
export interface OpenTask {
  question: OpenQuestion;
  settings: Settings;
  marking?: Marking;
}

/** A rule that reads the words is seldom wrong, but it is no teacher. */
export const RULE_CONFIDENCE = 0.98;
/** The model was calibrated on none of these, so it may claim no more than a guess would: two fifths of the scale. */
export const BEYOND_THE_MODEL: readonly Flag[] = ["keyword_list", "too_long", "unsupported_language", "unseen"];
export const GUESS_CONFIDENCE = 0.4;
/**
 * A fragment of the reference matches it perfectly as far as it goes, and the model rates it highly. In the training
 * tables, the markers agreed with little over half of such high marks.
 */
const FRAGMENT_CONFIDENCE = 0.55;
const HIGH_SHARE = 0.7;

/** For an answer that equals a marked one or a reference, or that is no answer at all. */
export function verdictByRule(
  { key, flags }: ReadAnswer,
  { question, settings, marking }: OpenTask,
): Verdict | undefined {
  const { maxScore } = settings;
  const zeroFlags = flags.filter((flag) => (ZERO_FLAGS as readonly Flag[]).includes(flag));
  // Two attachments of one name may differ, so no mark carries over.
  if (flags.includes("unseen"))
    return zeroFlags.length ? { score: 0, share: 0, confidence: 0, isDoubtful: true, flags: ["unseen"] } : undefined;
  const scores = marking?.scores.get(key)?.toSorted((a, b) => a - b);
  if (scores) {
    // Where the teacher gave the same answer different marks, take the middle one, and of two the student's better.
    const score = scores[scores.length >> 1];
    const confidence = mean(scores.map((other) => Number(marksAgree(other, score, maxScore))));
    const share = mean(scores) / maxScore;
    return {
      score,
      share,
      confidence,
      isDoubtful: confidence < 1,
      flags: score === 0 && confidence === 1 ? zeroFlags : [],
    };
  }
  if (question.screening.references.some((reference) => reference.key === key)) {
    return { score: maxScore, share: 1, confidence: RULE_CONFIDENCE, isDoubtful: false, flags: [] };
  }
  if (zeroFlags.length === 0) return undefined;
  // What was taken out for addressing the grader may have held an attempt.
  if (flags.includes("addresses_grader"))
    return { score: 0, share: 0, confidence: GUESS_CONFIDENCE, isDoubtful: true, flags };
  return { score: 0, share: 0, confidence: key === "" ? 1 : RULE_CONFIDENCE, isDoubtful: false, flags: zeroFlags };
}

export function verdictByModel(
  answer: ReadAnswer,
  assessment: Assessment,
  { distribution, judged, unheard }: Opinion,
  { question, settings }: OpenTask,
): Verdict {
  const { reader } = question.assessor;
  const flags = [...new Set([...answer.flags, ...conflictFlags(assessment.conflicts)])];
  if ([answer.text, reader.question, ...reader.references].some(({ isCut }) => isCut) || unheard === "too_long")
    flags.push("too_long");
  const { score, confidence } = markOn(settings, distribution);
  if (score > settings.maxScore / 2 && flags.length === 0 && language.lacksTerm(answer.text, question.screening))
    flags.push("contradiction");
  // Nor may it be sure of credit for an answer in which a rule has found a conflict.
  const isGuess = flags.some((flag) => BEYOND_THE_MODEL.includes(flag) || score > settings.maxScore / 2);
  const isFragment =
    !judged &&
    score >= HIGH_SHARE * settings.maxScore &&
    !settings.hasFullMarks &&
    isMuchShorter(answer.text.overlap, reader.references[assessment.reference].overlap);
  const ceiling = isGuess ? GUESS_CONFIDENCE : isFragment ? FRAGMENT_CONFIDENCE : RULE_CONFIDENCE;
  const verdict: Verdict = {
    score,
    share: roundTo(meanShare(distribution), 4),
    confidence: Math.min(judged?.temper(confidence) ?? confidence, ceiling),
    isDoubtful: flags.length > 0,
    flags,
    judge: judged && "local",
  };
  return unheard ? withUnheard(verdict, unheard) : verdict;
}

/** Says that a judge which was asked for gave no verdict. */
export function withUnheard(verdict: Verdict, why: Unheard): Verdict {
  return why === "awaited" ? { ...verdict, awaitsJudge: true } : withFlag(verdict, why);
}

export function withFlag(verdict: Verdict, flag: Flag): Verdict {
  const isDoubtful = verdict.isDoubtful || (REVIEW_FLAGS as readonly Flag[]).includes(flag);
  return { ...verdict, isDoubtful, flags: [...new Set([...verdict.flags, flag])] };
}

/** Full marks for an answer that lacks one of the teacher's own key points are no more than a guess. */
export function doubtIfPointMissing(verdict: Verdict, points: readonly KeyPoint[]): Verdict {
  const lacksOne = points.some(({ status }) => status === "missing");
  return lacksOne ? { ...verdict, confidence: Math.min(verdict.confidence, GUESS_CONFIDENCE) } : verdict;
}

export function gradeOf(verdict: Verdict, { maxScore, reviewBelow }: Settings, model: string): Grade {
  const { score, share, isDoubtful, flags, judge = "off", reason, awaitsJudge } = verdict;
  const confidence = roundTo(verdict.confidence, 3);
  const expected = Number((share * maxScore).toPrecision(12));
  const needsReview = isDoubtful || confidence < reviewBelow;
  const grade: Grade = { score, maxScore, expected, confidence, needsReview, flags, model, judge };
  if (reason) grade.reason = reason;
  if (awaitsJudge) grade.awaitsJudge = true;
  return verdict.items ? { ...grade, items: verdict.items, feedback: verdict.feedback } : grade;
}
