import { judgePoints } from "../explain/judge-points.ts";
import { splitClauses } from "../explain/split-clauses.ts";
import type { Matrix } from "../model/network.ts";
import { dot, roundTo } from "../numbers.ts";
import { prepareText } from "../text/prepare.ts";
import type { PreparedText } from "../text/words.ts";
import type { Assessment, Assessor, EncodedText } from "./assessor.ts";
import type { Alignment, KeyPoint, Task } from "./types.ts";

interface Points {
  points: { text: string; prepared: PreparedText }[];
  /** All of them as one text, so that they compete for the answer's words. */
  joined: EncodedText;
}

/** Explains the answers of one request, and encodes each set of key points once. */
export class Explainer {
  private readonly byReference = new Map<number, Points>();

  constructor(
    private readonly assessor: Assessor,
    private readonly task: Task,
  ) {}

  async points({ answer, reference }: Assessment): Promise<KeyPoint[]> {
    const { points, joined } = await this.pointsFor(reference);
    const transport = { plan: await this.wordPlan(joined, answer), similarity: wordCosines(joined, answer) };
    return judgePoints({ points, question: this.assessor.reader.question, answer: answer.text, transport });
  }

  async explain(assessment: Assessment): Promise<{ points: KeyPoint[]; alignment: Alignment }> {
    const { answer, reference: index } = assessment;
    const { references } = await this.assessor.ownTexts();
    const wordsRead = ({ text }: EncodedText): string[] =>
      text.words.slice(0, text.isCut ? text.wordOfToken[text.ids.length - 1] + 1 : undefined).map((word) => word.text);
    const [rows, columns] = [wordsRead(references[index]), wordsRead(answer)];
    const plan = (await this.wordPlan(references[index], answer))
      .slice(0, rows.length)
      .map((row) => row.slice(0, columns.length).map((mass) => roundTo(mass, 4)));
    return {
      points: await this.points(assessment),
      alignment: { reference: rows, answer: columns, plan },
    };
  }

  private async pointsFor(reference: number): Promise<Points> {
    const { keyPoints = [], references } = this.task;
    const slot = keyPoints.length > 0 ? -1 : reference;
    const known = this.byReference.get(slot);
    if (known) return known;
    const texts = keyPoints.length > 0 ? keyPoints : splitClauses(references[reference]);
    const points = texts.map((text) => ({ text, prepared: prepareText(text) }));
    const words = points.flatMap(({ prepared }) => prepared.words);
    const key = points.map(({ prepared }) => prepared.key).join(" ");
    const made = { points, joined: await this.assessor.encode(this.assessor.reader.read({ words, key })) };
    this.byReference.set(slot, made);
    return made;
  }

  /** The plan between tokens, summed over each word's tokens. */
  private async wordPlan(reference: EncodedText, answer: EncodedText): Promise<number[][]> {
    const { values, columns } = await this.assessor.plan(reference, answer);
    const plan = reference.text.words.map(() => new Array<number>(answer.text.words.length).fill(0));
    reference.text.wordOfToken.forEach((row, i) => {
      answer.text.wordOfToken.forEach((column, j) => {
        if (row >= 0 && column >= 0) plan[row][column] += values[i * columns + j];
      });
    });
    return plan;
  }
}

/** Of the context-free vectors where the encoder has them: they keep one word's meaning out of its neighbours. */
function wordCosines(reference: EncodedText, answer: EncodedText): number[][] {
  const [rows, columns] = [reference, answer].map(({ text, matrices }) =>
    unitVectors(matrices.words ?? matrices.states, text.wordOfToken, text.words.length),
  );
  return rows.map((row) => columns.map((column) => dot(row, column)));
}

function unitVectors({ values, columns }: Matrix, wordOfToken: Int32Array, words: number): Float32Array[] {
  const vectors = Array.from({ length: words }, () => new Float32Array(columns));
  wordOfToken.forEach((word, token) => {
    for (let i = 0; word >= 0 && i < columns; i++) vectors[word][i] += values[token * columns + i];
  });
  return vectors.map((vector) => {
    const length = Math.sqrt(dot(vector, vector)) || 1;
    return vector.map((value) => value / length);
  });
}
