import { UserError } from "../errors.ts";
import { DEFAULT_MAX_SCORE } from "../grader/limits.ts";
import { roundTo } from "../numbers.ts";
import type { AnswerTable, Reading } from "./answer-table.ts";
import type { Draft, DraftQuestion, LayoutOptions } from "./layouts/layout.ts";
import { markOnScale, parseMark } from "./marks.ts";
import { quoted, rowsWarning } from "./messages.ts";
import { matchQuestions } from "./questions/match-questions.ts";
import type { FileQuestion } from "./questions/question-file.ts";
import type { TableQuestion } from "./table-question.ts";

type Completed = Pick<AnswerTable, "questions" | "withoutReference"> & Pick<Reading, "skipped" | "warnings">;

/** Joins the table's questions to the question file's, settles each one's id and scale, and reads the marks. */
export function completeQuestions(draft: Draft, options: LayoutOptions): Completed {
  const { entries, warnings = [] } = options.questionFile ? matchQuestions(draft, options.questionFile) : {};
  const completed: Completed = { questions: [], withoutReference: [], skipped: [], warnings };
  const ids = uniqueIds(draft.questions.map(({ id }, i) => id ?? entries?.[i]?.id));
  const unmarked: number[] = [];
  let topMarkOnAssumedScale = -1;

  for (const [i, drafted] of draft.questions.entries()) {
    const entry = entries?.[i];
    const reason = entry ? (entry.skip ?? (entry.references.length ? undefined : drafted.skip)) : drafted.skip;
    if (reason) {
      completed.skipped.push({ id: ids[i], question: entry?.question || drafted.question, reason });
      continue;
    }
    const stated = drafted.maxScore ?? scaleInMarks(drafted) ?? entry?.maxScore ?? options.maxScore;
    const question = completeQuestion(ids[i], drafted, entry, stated ?? DEFAULT_MAX_SCORE);
    completed[question.references.length ? "questions" : "withoutReference"].push(question);
    for (const [k, { score }] of question.answers.entries()) {
      const { mark } = drafted.answers[k];
      if (score === undefined && mark && /\p{L}|\?/u.test(mark.text)) unmarked.push(mark.row);
      if (stated === undefined) topMarkOnAssumedScale = Math.max(topMarkOnAssumedScale, score ?? -1);
    }
  }

  warnings.push(...rowsWarning("The score is no number, so the answer counts as unmarked", unmarked));
  if (topMarkOnAssumedScale > 0 && topMarkOnAssumedScale < DEFAULT_MAX_SCORE - 1)
    warnings.push(
      `No scale is given, so marks are taken to be out of ${DEFAULT_MAX_SCORE}, though the highest is ${topMarkOnAssumedScale}. A max_score column sets it.`,
    );
  return completed;
}

/** The question file has the last word on references; the table, whose marks depend on it, on the scale. */
function completeQuestion(
  id: string,
  drafted: DraftQuestion,
  entry: FileQuestion | undefined,
  maxScore: number,
): TableQuestion {
  const step = drafted.step ?? entry?.step;
  if (step !== undefined && step > maxScore)
    throw new UserError(
      `question ${quoted(id)}, column "step": ${step} is above the top mark of ${maxScore}. Give a smaller step.`,
    );
  const examples = entry?.partCredit?.map(({ answer, share }) => ({ answer, score: roundTo(share * maxScore, 4) }));
  return withoutUndefined({
    id,
    question: entry?.question || drafted.question,
    references: entry?.references.length ? entry.references : drafted.references,
    maxScore,
    step,
    keyPoints: entry?.keyPoints ?? drafted.keyPoints,
    group: drafted.group ?? entry?.group,
    examples: examples?.length ? examples : undefined,
    answers: drafted.answers.map(({ mark, ...answer }) =>
      withoutUndefined({ ...answer, score: mark && markOnScale(mark, maxScore) }),
    ),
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
