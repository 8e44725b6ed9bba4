import { LIMITS } from "../../../shared/grader/limits.ts";

/** A grader whose marks can be worked out by hand: the share of the reference's words that the answer has. */
export function wordGrader() {
  const calls = [];
  const grade = async (task, answer) => {
    const texts = [answer, ...task.examples.map((example) => example.answer)];
    if (task.examples.length > LIMITS.examples || texts.some((text) => text.length > LIMITS.textCharacters))
      throw new Error("The task is past the limits.");
    calls.push({ task, answer });
    const [reference, words] = [task.references[0].split(" "), answer.split(" ")];
    const share = reference.filter((word) => words.includes(word)).length / reference.length;
    const equal = task.examples.find((example) => example.answer === answer.toLowerCase());
    const score = equal?.score ?? share * task.maxScore;
    const alignment = { reference, answer: words, plan: reference.map((a) => words.map((b) => Number(a === b))) };
    const sure = { confidence: 0.9, needsReview: false, flags: [], model: "words" };
    return { score, expected: score, maxScore: task.maxScore, ...sure, ...(task.explain && { alignment }) };
  };
  return { model: "words", grade, calls };
}
