import { TooMuchWorkError } from "../errors.ts";
import type { QuestionReader } from "../features/question-reader.ts";
import type { ExportManifest } from "../model/manifest.ts";
import { sum } from "../numbers.ts";

const MS_PER_CALL = 0.5;
/** More than its time: this holds a reply's alignments to a million numbers, which fit a worker's memory. */
const MS_PER_ALIGNMENT_CELL = 0.02;

/** Adds up what a request will cost, from token counts alone. It ignores caches, so a request is always or never refused. */
export class WorkBudget {
  private spent = 0;
  private readonly referenceTokens: number[];

  constructor(
    private readonly costs: ExportManifest["work"],
    private readonly reader: QuestionReader,
    private readonly limitMs: number,
  ) {
    this.referenceTokens = reader.references.map(({ ids }) => ids.length);
    this.spend("references", costs.msPerToken * (reader.question.ids.length + sum(this.referenceTokens)));
  }

  /** For encoding a text and comparing it with every reference. */
  spendOnText(field: string, tokens: number): void {
    const { msPerToken, msPerTokenPair } = this.costs;
    const questionTokens = this.reader.question.ids.length;
    const comparisons = this.referenceTokens.map(
      (reference) => MS_PER_CALL + msPerTokenPair * (reference * tokens + (reference + tokens) * questionTokens),
    );
    this.spend(field, msPerToken * tokens + sum(comparisons));
  }

  spendOnExplaining(tokens: number, keyPointTokens: number): void {
    const reference = Math.max(...this.referenceTokens);
    const plans = this.costs.msPerTokenPair * tokens * (reference + Math.max(reference, keyPointTokens));
    this.spend("explain", plans + MS_PER_ALIGNMENT_CELL * Math.min(reference * tokens, 900_000));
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
