import type { PreparedText, Word } from "../../language/words.ts";
import type { Matrix } from "../../runtime/network.ts";
import type { Assessor, EncodedText } from "../compare/assessor.ts";
import type { ReadText } from "../compare/question-reader.ts";

type Shape = readonly [rows: number, columns: number];

export function wordsRead({ words, wordOfToken, isCut }: ReadText): readonly Word[] {
  return isCut ? words.slice(0, wordOfToken[wordOfToken.length - 1] + 1) : words;
}

export function firstWords(text: PreparedText, count: number): PreparedText {
  return text.words.length > count ? { key: text.key, words: text.words.slice(0, count) } : text;
}

/** The plan between tokens, summed over each word's tokens. */
export async function wordPlan(
  assessor: Assessor,
  reference: EncodedText,
  answer: EncodedText,
  shape: Shape,
): Promise<number[][]> {
  const plan = zeros(shape);
  if (!assessor.aligns) return plan;
  const { values, columns } = await assessor.plan(reference, answer);
  reference.text.wordOfToken.forEach((row, i) => {
    answer.text.wordOfToken.forEach((column, j) => {
      if (row >= 0 && column >= 0) plan[row][column] += values[i * columns + j];
    });
  });
  return plan;
}

function zeros([rows, columns]: Shape): number[][] {
  return Array.from({ length: rows }, () => new Array<number>(columns).fill(0));
}

/** Of the context-free vectors where the encoder has them: they keep one word's meaning out of its neighbours. */
export function wordCosines(reference: EncodedText, answer: EncodedText, shape: Shape): number[][] {
  const [rows, columns] = [reference, answer].map(({ text, matrices }) =>
    unitVectors(matrices.words ?? matrices.states, text.wordOfToken, wordsRead(text).length),
  );
  const cosines = zeros(shape);
  for (const [i, row] of rows.entries())
    for (const [j, column] of columns.entries()) cosines[i][j] = floatDot(row, column);
  return cosines;
}

/** `dot` for one kind of array alone, which the engine makes several times faster. */
function floatDot(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

function unitVectors({ values, columns }: Matrix, wordOfToken: Int32Array, words: number): Float32Array[] {
  const vectors = Array.from({ length: words }, () => new Float32Array(columns));
  wordOfToken.forEach((word, token) => {
    for (let i = 0; word >= 0 && i < columns; i++) vectors[word][i] += values[token * columns + i];
  });
  return vectors.map((vector) => {
    const length = Math.sqrt(floatDot(vector, vector)) || 1;
    return vector.map((value) => value / length);
  });
}
