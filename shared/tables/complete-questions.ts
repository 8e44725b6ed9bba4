import { UserError } from "../errors.ts";
import { DEFAULT_MAX_SCORE } from "../grader/limits.ts";
import { mostPoints, rescaled } from "../grader/rubric/scheme/items.ts";
import { roundTo } from "../numbers.ts";
import type { AnswerTable, Reading } from "./answer-table.ts";
import type { Draft, DraftQuestion, LayoutOptions } from "./layouts/layout.ts";
import { parseTicks, ticksThatFit } from "./mark-details.ts";
import { markOnScale, parseMark } from "./marks.ts";
import { listed, quoted, rowsWarning, shortened } from "./messages.ts";
import { describeMatches } from "./questions/describe-matches.ts";
import { matchQuestions } from "./questions/match-questions.ts";
import type { FileQuestion } from "./questions/question-file.ts";
import { isGradable, type TableQuestion } from "./table-question.ts";

type Completed = Pick<AnswerTable, "questions" | "withoutReference"> &
  Pick<Reading, "skipped" | "pairing" | "warnings">;

const UNUSED_TICKS = `The ticked items are not used, since they need a mark, and ids of the rubric's items as in ["1","3"]`;

/** Joins the table's questions to the question file's, settles each one's id and scale, and reads the marks. */
export function completeQuestions(draft: Draft, options: LayoutOptions): Completed {
  const { questionFile: file } = options;
  const ownIds = uniqueIds(draft.questions.map(({ id }) => id));
  const matches = file ? matchQuestions(draft, ownIds, file, options) : [];
  const { pairing, warnings = [] } = file ? describeMatches(draft, ownIds, file, matches) : {};
  const completed: Completed = { questions: [], withoutReference: [], skipped: [], pairing, warnings };
  const ids = uniqueIds(draft.questions.map(({ id }, i) => id ?? matches[i]?.entry?.id));
  const [faults, unscaled]: [string[], TableQuestion[]] = [[], []];
  const [unmarked, unticked]: { number: number }[][] = [[], []];

  for (const [i, drafted] of draft.questions.entries()) {
    const entry = matches[i]?.entry && asInExport(matches[i].entry, draft, warnings);
    const skip = entry ? (entry.skip ?? (isGradable(entry) ? undefined : drafted.skip)) : drafted.skip;
    const written = entry?.isRubricInShares ? undefined : (entry?.rubric ?? drafted.rubric);
    const stated = skip
      ? undefined
      : (drafted.maxScore ??
        scaleInMarks(drafted) ??
        entry?.maxScore ??
        (written && mostPoints(written)) ??
        options.maxScore);
    const maxScore = stated ?? DEFAULT_MAX_SCORE;
    const step = drafted.step ?? entry?.step;
    const fault =
      drafted.fault ?? (entry?.fault && `${file?.name}: ${entry.fault}`) ?? stepFault(ids[i], step, maxScore);
    const reason = skip ?? fault?.replace(/\.$/, "");
    if (reason) {
      if (fault) faults.push(fault);
      completed.skipped.push({ id: ids[i], question: entry?.question || drafted.question, reason });
      continue;
    }
    const question = completeQuestion(ids[i], drafted, entry, maxScore);
    if (question.id !== ownIds[i] || question.question !== drafted.question)
      question.unpaired = { id: ownIds[i], question: drafted.question };
    completed[isGradable(question) ? "questions" : "withoutReference"].push(question);
    if (written && mostPoints(written) < maxScore) {
      const figures = `is out of ${maxScore}, but its rubric earns ${mostPoints(written)} at most`;
      warnings.push(`Question ${quoted(question.id)} ${figures}. Change the items' points, or max_score.`);
    }
    if (stated === undefined) unscaled.push(question);
    for (const [k, { score, items }] of question.answers.entries()) {
      const { mark, ticks } = drafted.answers[k];
      if (ticks && !items) unticked.push({ number: ticks.row });
      if (score === undefined && mark && /\p{L}|\?/u.test(mark.text)) unmarked.push({ number: mark.row });
    }
  }
  if (faults.length && completed.skipped.length === draft.questions.length) throw new UserError(faults[0]);

  warnings.push(...rowsWarning("The score is no number, so the answer counts as unmarked", unmarked));
  warnings.push(...rowsWarning(UNUSED_TICKS, unticked));
  warnings.push(...scaleWarning(unscaled, draft, file?.format === "gift"));
  return completed;
}

/** Moodle's report flattens a student's 10⁸ to 108, so there the model answer must be known in that form too. */
function asInExport(entry: FileQuestion, { layout }: Draft, warnings: string[]): FileQuestion {
  const { flattenedReference, references } = entry;
  if (layout !== "moodle" || !flattenedReference) return entry;
  warnings.push(`Moodle's export drops superscripts, so ${quoted(flattenedReference)} counts as a model answer too.`);
  return { ...entry, references: [...references, flattenedReference] };
}

function stepFault(id: string, step: number | undefined, maxScore: number): string | undefined {
  if (step === undefined || step <= maxScore) return undefined;
  return `question ${quoted(id)}, column "step": ${step} is above the top mark of ${maxScore}. Give a smaller step.`;
}

/** In a teacher's own table the default is a choice, unless the marks speak against it. A platform had a scale of its own. */
function scaleWarning(unscaled: readonly TableQuestion[], { layout }: Draft, isGift: boolean): string[] {
  const marks = unscaled.flatMap(({ answers }) => answers.flatMap(({ score }) => score ?? []));
  const top = marks.reduce((most, score) => Math.max(most, score), 0);
  if (top > 0 && top < DEFAULT_MAX_SCORE - 1)
    return [
      `No scale is given, so marks are taken to be out of ${DEFAULT_MAX_SCORE}, though the highest is ${top}. A max_score column sets it.`,
    ];
  const ids = unscaled.filter(isGradable).map(({ id }) => shortened(id));
  if (!ids.length || (!isGift && (layout === "answer-table" || layout === "student-rows"))) return [];
  const [cause, cure] = isGift
    ? ["GIFT gives no scale", "Export the questions as Moodle XML"]
    : ["The export gives no scale", "Give max_score in a question file"];
  return [
    `${cause}, so these questions are out of ${DEFAULT_MAX_SCORE}: ${listed(ids)}. ${cure}, or set one for all with --max-score N.`,
  ];
}

/** The question file has the last word on references; the table, whose marks depend on it, on the scale. */
function completeQuestion(
  id: string,
  drafted: DraftQuestion,
  entry: FileQuestion | undefined,
  maxScore: number,
): TableQuestion {
  const partCredit = entry?.partCredit ?? drafted.partCredit;
  const examples = partCredit?.map(({ answer, share }) => ({ answer, score: roundTo(share * maxScore, 4) }));
  const rubric =
    entry?.rubric && entry.isRubricInShares ? rescaled(entry.rubric, maxScore) : (entry?.rubric ?? drafted.rubric);
  return withoutUndefined({
    id,
    question: entry?.question || drafted.question,
    references: entry?.references.length ? entry.references : drafted.references,
    rubric,
    maxScore,
    step: drafted.step ?? entry?.step,
    keyPoints: entry?.keyPoints ?? drafted.keyPoints,
    strictness: entry?.strictness ?? drafted.strictness,
    group: drafted.group ?? entry?.group,
    pooled: drafted.pooled,
    examples: examples?.length ? examples : undefined,
    answers: drafted.answers.map(({ mark, ticks, ...answer }) => {
      const score = mark && markOnScale(mark, maxScore);
      const items = ticks && score !== undefined ? ticksThatFit(parseTicks(ticks.text), rubric) : undefined;
      return withoutUndefined({ ...answer, score, items });
    }),
  });
}

function scaleInMarks({ answers }: DraftQuestion): number | undefined {
  for (const { mark } of answers) {
    const outOf = mark && parseMark(mark).outOf;
    if (outOf && outOf > 0 && Number.isFinite(outOf)) return outOf;
  }
  return undefined;
}

/** A question with no id is numbered by its place. One whose id is taken gets `-2`, `-3` and so on. */
function uniqueIds(wanted: readonly (string | undefined)[]): string[] {
  const reserved = new Set(wanted);
  const counts = new Map<string, number>();
  return wanted.map((given, i) => {
    const stem = given ?? `${i + 1}`;
    let count = (counts.get(stem) ?? 0) + 1;
    if (count === 1 && given === undefined && reserved.has(stem)) count++;
    while (count > 1 && reserved.has(`${stem}-${count}`)) count++;
    if (given !== undefined || count === 1) counts.set(stem, count);
    const id = count === 1 ? stem : `${stem}-${count}`;
    reserved.add(id);
    return id;
  });
}

function withoutUndefined<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
}
