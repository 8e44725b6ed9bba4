import { language } from "../../language/current.ts";
import type { PreparedText } from "../../language/words.ts";
import { roundTo, sum } from "../../numbers.ts";
import type { Assessment, Assessor, EncodedText } from "../compare/assessor.ts";
import type { ReadText } from "../compare/question-reader.ts";
import { LIMITS } from "../limits.ts";
import { prepareReference, prepareText, showReference } from "../read/prepare.ts";
import type { Alignment, KeyPoint, Task } from "../types.ts";
import { judgePoints } from "./judge-points.ts";
import { firstWords, wordCosines, wordPlan, wordsRead } from "./word-transport.ts";

interface Points {
  points: { text: string; prepared: PreparedText }[];
  /** All of them as one text, so that they compete for the answer's words. */
  joined: ReadText;
  /** Whether they were more than the model reads. */
  isCut: boolean;
  encoded?: EncodedText;
}

/** Explains the answers of one request, and encodes each set of key points once. */
export class Explainer {
  private readonly byReference = new Map<number, Points>();

  constructor(
    private readonly assessor: Assessor,
    private readonly task: Task,
    private readonly maxTokens: number,
  ) {}

  /** The teacher's own key points, if the task has any. */
  get keyPoints(): Pick<Points, "joined" | "isCut"> | undefined {
    return this.task.keyPoints?.length ? this.pointsFor(0) : undefined;
  }

  async points({ answer, reference }: Assessment): Promise<KeyPoint[]> {
    const wanted = this.pointsFor(reference);
    wanted.encoded ??= await this.assessor.encode(wanted.joined);
    // Words past those that the model reads can still match by their stems, as far as the matrices may grow.
    const rows = wanted.joined.words.length;
    const text = firstWords(answer.text, Math.max(this.maxTokens, Math.floor(this.maxTokens ** 2 / (rows || 1))));
    const shape = [rows, text.words.length] as const;
    const plan = await wordPlan(this.assessor, wanted.encoded, answer, shape);
    const transport = { plan, similarity: wordCosines(wanted.encoded, answer, shape) };
    return judgePoints({ points: wanted.points, question: this.assessor.reader.question, answer: text, transport });
  }

  async explain(assessment: Assessment): Promise<{ points: KeyPoint[]; alignment: Alignment }> {
    const { answer } = assessment;
    const reference = (await this.assessor.ownTexts()).references[assessment.reference];
    const [rows, columns] = [reference, answer].map(({ text }) => wordsRead(text).map((word) => word.text));
    const plan = await wordPlan(this.assessor, reference, answer, [rows.length, columns.length]);
    return {
      points: await this.points(assessment),
      alignment: { reference: rows, answer: columns, plan: plan.map((row) => row.map(roundMass)) },
    };
  }

  private pointsFor(reference: number): Points {
    const { keyPoints = [] } = this.task;
    const slot = keyPoints.length > 0 ? -1 : reference;
    const known = this.byReference.get(slot);
    if (known) return known;
    const texts = keyPoints.length > 0 ? keyPoints : this.clausesOf(reference);
    let points = texts.map((text) => ({ text, prepared: prepareText(text) }));
    const areTooMany = sum(points.map(({ prepared }) => prepared.words.length)) > this.maxTokens;
    const share = Math.ceil(this.maxTokens / points.length);
    if (areTooMany) points = points.map(({ text, prepared }) => ({ text, prepared: firstWords(prepared, share) }));
    const words = points.flatMap(({ prepared }) => prepared.words);
    const joined = this.assessor.reader.read({ words, key: points.map(({ prepared }) => prepared.key).join(" ") });
    const made = { points, joined, isCut: areTooMany || joined.isCut };
    this.byReference.set(slot, made);
    return made;
  }

  /** Of as much of the reference as the model reads. */
  private clausesOf(reference: number): string[] {
    const text = this.assessor.reader.references[reference];
    return splitClauses(this.task.references[reference].slice(0, text.isCut ? wordsRead(text).at(-1)?.end : undefined));
  }
}

export function splitClauses(raw: string): string[] {
  return language.splitClauses(prepareReference(raw).words, showReference(raw).shown, raw, LIMITS.keyPoints);
}

/** Most of a large plan is next to nothing, and rounding is slow. */
function roundMass(mass: number): number {
  return mass < 4e-5 ? 0 : roundTo(mass, 4);
}
