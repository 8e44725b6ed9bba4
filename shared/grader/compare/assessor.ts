import type { Conflicts } from "../../language/language.ts";
import { sum } from "../../numbers.ts";
import type { Matrix, Network, Pair, TextMatrices } from "../../runtime/network.ts";
import { pairCues } from "./pair-cues.ts";
import type { QuestionReader, ReadText } from "./question-reader.ts";

export interface EncodedText {
  text: ReadText;
  matrices: TextMatrices;
}

/** The model's view of an answer, against the reference that suits it best. */
export interface Assessment {
  answer: EncodedText;
  /** The index of that reference. */
  reference: number;
  merit: number;
  conflicts: Conflicts;
}

const BYTES_PER_WORD = 500;

/** Runs the model on one question's answers. It encodes the question and its references once, when first needed. */
export class Assessor {
  private encoded?: { question: EncodedText; references: EncodedText[] };

  constructor(
    private readonly network: Network,
    readonly reader: QuestionReader,
  ) {}

  /** A bound on the memory that it holds once its texts are encoded. */
  get bytes(): number {
    const texts = [this.reader.question, ...this.reader.references];
    return sum(
      texts.map(({ ids, words }) => 4 * this.network.manifest.tokenWidth * ids.length + BYTES_PER_WORD * words.length),
    );
  }

  async encode(text: ReadText): Promise<EncodedText> {
    const { states, words } = await this.network.encode(text.ids);
    return { text, matrices: { states, words, cues: text.cues } };
  }

  async assess(text: ReadText): Promise<Assessment> {
    return (await this.assessAll([text]))[0];
  }

  /** Takes each step for all the texts before the next step, whose code then stays in the processor's caches. */
  async assessAll(texts: readonly ReadText[]): Promise<Assessment[]> {
    const { question, references } = await this.ownTexts();
    const answers: EncodedText[] = [];
    for (const text of texts) answers.push(await this.encode(text));
    const best: Assessment[] = [];
    for (const [index, reference] of references.entries()) {
      const pairs = answers.map((answer) => pairOf(question, reference, answer));
      for (const [at, pair] of pairs.entries()) {
        const merit = await this.network.judge(pair);
        if (index > 0 && !(merit > best[at].merit)) continue;
        best[at] = { answer: answers[at], reference: index, conflicts: pair.conflicts, merit };
      }
    }
    return best;
  }

  /** The head's own mark, as a share of full marks. */
  async headMark({ answer, reference }: Assessment): Promise<number> {
    const { question, references } = await this.ownTexts();
    return this.network.judge(pairOf(question, references[reference], answer), "mark");
  }

  /** With any text in a reference's place. */
  async compare(reference: EncodedText, answer: EncodedText): Promise<Pick<Assessment, "merit" | "conflicts">> {
    const pair = pairOf((await this.ownTexts()).question, reference, answer);
    return { merit: await this.network.judge(pair), conflicts: pair.conflicts };
  }

  /** Whether `plan` has one to give. */
  get aligns(): boolean {
    return this.network.aligns;
  }

  /** [referenceTokens, answerTokens] */
  async plan(reference: EncodedText, answer: EncodedText): Promise<Matrix> {
    return this.network.plan(pairOf((await this.ownTexts()).question, reference, answer));
  }

  /** Keeps the result and not its promise: in a worker, a promise shared by requests dies with the first of them. */
  async ownTexts(): Promise<{ question: EncodedText; references: EncodedText[] }> {
    if (!this.encoded) {
      const references: EncodedText[] = [];
      for (const reference of this.reader.references) references.push(await this.encode(reference));
      this.encoded = { question: await this.encode(this.reader.question), references };
    }
    return this.encoded;
  }
}

function pairOf(question: EncodedText, reference: EncodedText, answer: EncodedText): Pair & { conflicts: Conflicts } {
  const { cues, conflicts } = pairCues(question.text, reference.text, answer.text);
  return { question: question.matrices, reference: reference.matrices, answer: answer.matrices, cues, conflicts };
}
