import { modelAnswersOf } from "../../shared/grader/rubric/scheme/items.ts";
import { dot, mean, sum } from "../../shared/numbers.ts";
import type { TableQuestion } from "../../shared/tables/table-question.ts";

type Vector = Map<string, number>;

/** The cosine of two texts' TF-IDF word vectors, with smoothed rarities: idf = 1 + ln((1 + texts) / (1 + texts with it)). */
export function tfIdfCosine(corpus: readonly string[]): (a: string, b: string) => number {
  const textsWith = new Map<string, number>();
  for (const text of corpus) for (const word of new Set(wordsOf(text))) add(textsWith, word, 1);
  const vectorOf = (text: string): Vector => {
    const vector: Vector = new Map();
    for (const word of wordsOf(text))
      add(vector, word, 1 + Math.log((1 + corpus.length) / (1 + (textsWith.get(word) ?? 0))));
    return vector;
  };
  return (a, b) => {
    const [x, y] = [vectorOf(a), vectorOf(b)];
    const shared = product(x, y);
    return shared && shared / Math.sqrt(product(x, x) * product(y, y));
  };
}

/** Each answer's cosine with its nearest reference, question by question. It uses no marks. */
export function tfIdfSimilarities(questions: readonly TableQuestion[]): number[][] {
  const cosine = tfIdfCosine(
    questions.flatMap((question) => [...modelAnswersOf(question), ...question.answers.map(({ answer }) => answer)]),
  );
  return questions.map((question) =>
    question.answers.map(({ answer }) =>
      Math.max(...modelAnswersOf(question).map((reference) => cosine(reference, answer))),
    ),
  );
}

/** The least-squares line that turns a similarity into a mark. */
export function fitLine(similarities: readonly number[], marks: readonly number[]): (similarity: number) => number {
  const [meanSimilarity, meanMark] = [mean(similarities), mean(marks)];
  const centred = similarities.map((value) => value - meanSimilarity);
  const spread = dot(centred, centred);
  const slope = spread > 1e-12 ? dot(centred, marks) / spread : 0;
  return (similarity) => meanMark + slope * (similarity - meanSimilarity);
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function add(counts: Vector, word: string, amount: number): void {
  counts.set(word, (counts.get(word) ?? 0) + amount);
}

function product(x: Vector, y: Vector): number {
  return sum([...x].map(([word, weight]) => weight * (y.get(word) ?? 0)));
}
