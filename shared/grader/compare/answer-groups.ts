import { type OpenQuestion, type ReadAnswer, readAnswer } from "./open-question.ts";

/** A group's encodings are held together: a few megabytes. */
const GROUP_WORDS = 1000;
/** A read word takes some hundred bytes, and a body can hold a million. */
const KEPT_WORDS = 20_000;

/**
 * Reads every answer at once, so that `onRead` can refuse them before any is graded, and gives them back in order, in
 * groups. The groups past a bound on memory are let go, and read again when they are asked for.
 */
export function readInGroups(
  question: OpenQuestion,
  texts: readonly string[],
  onRead: (answer: ReadAnswer, index: number) => void,
): (() => ReadAnswer[])[] {
  const groups: { texts: string[]; kept: ReadAnswer[]; words: number }[] = [];
  let words = 0;
  for (const [index, text] of texts.entries()) {
    const answer = readAnswer(question, text);
    onRead(answer, index);
    const size = Math.max(answer.text.words.length, answer.text.ids.length);
    if ((groups.at(-1)?.words ?? Infinity) + size > GROUP_WORDS) groups.push({ texts: [], kept: [], words: 0 });
    const group = groups[groups.length - 1];
    group.texts.push(text);
    group.words += size;
    words += size;
    if (words <= KEPT_WORDS) group.kept.push(answer);
  }
  return groups.map((group) => () => group.texts.map((text, at) => group.kept[at] ?? readAnswer(question, text)));
}
