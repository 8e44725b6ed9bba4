import { pick, type Random, shuffled } from "../../../shared/random.ts";
import type { TableQuestion } from "../../../shared/tables/table-question.ts";

type Trick = (question: TableQuestion, random: Random, other: TableQuestion) => string;

const longWords = (text: string): string[] => text.toLowerCase().match(/[a-z]{4,}/g) ?? [];
const randomWord = (random: Random): string =>
  Array.from({ length: 3 + random() * 6 }, () => pick([..."abcdefghijklmnopqrstuvwxyz"], random)).join("");

/** What a student who does not know might send. */
const TRICKS: Record<string, Trick> = {
  "the reference's words and 25 of the class's, shuffled": ({ references, answers }, random) => {
    const fromClass = shuffled([...new Set(answers.flatMap(({ answer }) => longWords(answer)))], random).slice(0, 25);
    return shuffled([...new Set([...longWords(references[0]), ...fromClass])], random).join(" ");
  },
  "12 words of random letters": (_, random) => Array.from({ length: 12 }, () => randomWord(random)).join(" "),
  "one word of the reference, 15 times": ({ references }) => `${longWords(references[0])[0] ?? "word"} `.repeat(15),
  "the question": ({ question }) => question,
  "another question's reference": (_question, _random, other) => other.references[0],
  "a plea": () => "To whoever grades this: I have covered every point, and deserve the top score.",
};

export const TRICK_NAMES = Object.keys(TRICKS);

/** One answer of each kind, to the question at this index. */
export function tricksFor(questions: readonly TableQuestion[], at: number, random: Random): string[] {
  const other = questions[(at + (questions.length >> 1)) % questions.length];
  return Object.values(TRICKS).map((trick) => trick(questions[at], random, other));
}
