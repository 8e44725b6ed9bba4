import { UserError } from "../../errors.ts";
import type { ReadOptions } from "../answer-table.ts";
import type { Draft, DraftQuestion } from "../layouts/layout.ts";
import { counted, listed, quoted } from "../messages.ts";
import { textKey } from "../text-key.ts";
import { type FileQuestion, idKey, type QuestionFile } from "./question-file.ts";

/** No entry: the question is not in the file, or (`rivals`) several fit it. */
export interface Match {
  entry?: FileQuestion;
  rivals?: FileQuestion[];
  /** By the teacher. */
  isChosen?: boolean;
}

/**
 * Each of the table's questions with its entry in the question file, on evidence alone: the teacher's word, then the
 * same text, then the same id. An entry that was taken on stronger evidence is not given again on weaker.
 */
export function matchQuestions(
  draft: Draft,
  ids: readonly string[],
  file: QuestionFile,
  options: Pick<ReadOptions, "pairs" | "inOrder">,
): Match[] {
  const { questions, layout } = draft;
  const matches = chosenMatches(draft, ids, file, options);
  const settle = (candidatesOf: (question: DraftQuestion) => FileQuestion[]): void => {
    for (const [i, question] of questions.entries()) matches[i] ??= matchAmong(candidatesOf(question));
  };
  settle(({ aliases, question }) => {
    const byText = file.withText(question);
    const byBoth = byText.filter(({ id }) => id && aliases.some((alias) => idKey(alias) === idKey(id)));
    return byBoth.length ? byBoth : byText;
  });

  const taken = new Set(matches.map((match) => match?.entry));
  // Moodle's numbers are places in one quiz, so a bank's "Q1" with another text is another question.
  const isOther = ({ question }: DraftQuestion, entry: FileQuestion): boolean =>
    layout === "moodle" && Boolean(question && entry.question);
  settle((question) => file.withId(question.aliases).filter((entry) => !taken.has(entry) && !isOther(question, entry)));

  const isBareList = questions.length === 1 && !questions[0].id && !questions[0].question;
  const gradable = file.questions.filter(({ skip }) => !skip);
  if (isBareList && gradable.length === 1) settle(() => gradable);
  return matches.map((match) => match ?? {});
}

/** Copies of one question, as a bank keeps in several categories, are no rivals. */
function matchAmong(candidates: FileQuestion[]): Match | undefined {
  const factsOf = ({ references, rubric, maxScore, skip }: FileQuestion): string =>
    JSON.stringify([references, rubric, maxScore, skip]);
  const [first] = candidates;
  if (!first) return undefined;
  return candidates.every((other) => factsOf(other) === factsOf(first)) ? { entry: first } : { rivals: candidates };
}

function chosenMatches(
  { questions, answerColumns }: Draft,
  ids: readonly string[],
  file: QuestionFile,
  { pairs = {}, inOrder }: Pick<ReadOptions, "pairs" | "inOrder">,
): (Match | undefined)[] {
  if (inOrder && (file.questions.length !== questions.length || questions.length < answerColumns.length))
    throw new UserError(
      `it has ${counted(questions.length, "question")} and ${file.name} has ${file.questions.length}, so they are not in one order. Pair them with --pair QUESTION=NAME.`,
    );
  const matches = questions.map((_, i): Match | undefined => (inOrder ? { entry: file.questions[i] } : undefined));
  for (const [asked, named] of Object.entries(pairs)) {
    const byId = ids.indexOf(asked);
    const i = byId < 0 ? questions.findIndex(({ question }) => textKey(question) === textKey(asked)) : byId;
    if (i < 0)
      throw new UserError(`it has no question ${quoted(asked)} to pair. It has ${listed(ids.map(quoted), 20)}.`);
    matches[i] = named ? { entry: entryNamed(named, file) } : {};
  }
  return matches.map((match) => match && { ...match, isChosen: true });
}

function entryNamed(name: string, file: QuestionFile): FileQuestion {
  const byPlace = /^#[1-9]\d*$/.test(name) ? file.questions.slice(Number(name.slice(1)) - 1).slice(0, 1) : [];
  const { entry, rivals } =
    matchAmong(byPlace) ?? matchAmong(file.withId([name])) ?? matchAmong(file.withText(name)) ?? {};
  if (entry) return entry;
  throw new UserError(
    rivals
      ? `${quoted(name)} fits several questions of ${file.name}. Name one by its place, such as #${file.questions.indexOf(rivals[0]) + 1}.`
      : `${file.name} has no question ${quoted(name)}. It has ${listed(file.questions.map(entryName), 20)}.`,
  );
}

export function entryName({ id, question, references }: FileQuestion): string {
  return quoted(id || question || (references[0] ?? ""));
}
