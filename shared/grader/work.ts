import { TooMuchWorkError } from "../errors.ts";
import type { PreparedText } from "../language/words.ts";
import { sum } from "../numbers.ts";
import type { ExportManifest } from "../runtime/manifest.ts";
import type { Tokens } from "../runtime/tokenizer.ts";

const MS_PER_CALL = 0.5;
const MS_PER_POINT_CELL = 0.001;
const MS_PER_RULED_CHARACTER = { once: 0.01, forWording: 0.0001 };
/** For adding up the chances of a rubric's marks, at its worst. The list of marks grows with the items. */
const MS_PER_PASS_AND_ITEM = 0.001;
/** More than its time: this holds a reply's alignments to a million numbers, which fit a worker's memory. */
const MS_PER_ALIGNMENT_CELL = 0.02;

/** Adds up what a request will cost, from token counts alone. It ignores caches, so a request is always or never refused. */
export class WorkBudget {
  private spent = 0;
  private readonly referenceTokens: number[];

  constructor(
    private readonly model: Pick<ExportManifest, "work" | "maxTokens">,
    private readonly reader: { question: Tokens; references: Tokens[] },
    private readonly limitMs: number,
  ) {
    this.referenceTokens = reader.references.map(({ ids }) => ids.length);
    this.spend("references", model.work.msPerToken * (reader.question.ids.length + sum(this.referenceTokens)));
  }

  /** For encoding a text and comparing it with every reference. */
  spendOnText(field: string, tokens: number): void {
    let ms = this.model.work.msPerToken * tokens;
    for (const reference of this.referenceTokens) ms += this.comparison(reference, tokens);
    this.spend(field, ms);
  }

  /** For judging the key points in an answer. Without the teacher's own, they are a reference's clauses. */
  spendOnPoints(field: string, answer: PreparedText & Tokens, keyPoints?: Tokens): void {
    const { maxTokens } = this.model;
    const tokens = keyPoints?.ids.length ?? Math.max(...this.referenceTokens);
    const cells = Math.min(tokens * answer.words.length, maxTokens ** 2);
    this.spend(field, this.comparison(tokens, answer.ids.length) + MS_PER_POINT_CELL * cells);
  }

  /** For finding a rubric's items in one text. `compared` is [item][wording], and `ruled` counts the other wordings. */
  spendOnItems(
    field: string,
    { tokens, characters }: { tokens: number; characters: number },
    { compared, ruled, passes }: { compared: readonly (readonly Tokens[])[]; ruled: number; passes: number },
  ): void {
    const costs = compared.map((own) =>
      own.map(({ ids }) => this.comparison(ids.length, tokens) + MS_PER_POINT_CELL * ids.length * tokens),
    );
    // Each item's best wording is compared again for its plan, and then for the words that support it.
    const byMeaning = sum(costs.map((own) => sum(own) + 2 * Math.max(0, ...own)));
    const byRule = ruled && characters * (MS_PER_RULED_CHARACTER.once + MS_PER_RULED_CHARACTER.forWording * ruled);
    this.spend(field, byMeaning + byRule + MS_PER_PASS_AND_ITEM * passes * compared.length);
  }

  spendOnAlignment(tokens: number): void {
    const reference = Math.max(...this.referenceTokens);
    this.spend(
      "explain",
      this.comparison(reference, tokens) + MS_PER_ALIGNMENT_CELL * Math.min(reference * tokens, 900_000),
    );
  }

  /** For the local judge's reading of the answers, and of the examples, of which each answer needs its `nearest`. */
  spendOnJudge(
    field: string,
    answers: readonly string[],
    examples: readonly { answer: string }[],
    nearest: number,
    costOf: (text: string) => number,
  ): void {
    if (this.limitMs === Infinity) return;
    for (const answer of new Set(answers)) this.spend(field, costOf(answer));
    const costs = [...new Set(examples.map(({ answer }) => answer))].map(costOf).sort((a, b) => b - a);
    this.spend("examples", sum(costs.slice(0, nearest * answers.length)));
  }

  private comparison(reference: number, answer: number): number {
    const tokenPairs = reference * answer + (reference + answer) * this.reader.question.ids.length;
    return MS_PER_CALL + this.model.work.msPerTokenPair * tokenPairs;
  }

  private spend(field: string, ms: number): void {
    this.spent += ms;
    if (this.spent <= this.limitMs) return;
    const limit = `${this.limitMs / 1000} s`;
    throw new TooMuchWorkError(
      field,
      `The request is more than about ${limit} of work. Split it, or send fewer or shorter texts.`,
    );
  }
}
