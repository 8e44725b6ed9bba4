import * as tf from "@tensorflow/tfjs";
import { UserError } from "../../shared/errors.ts";
import { PAIR_CUE_COUNT, pairCues } from "../../shared/grader/compare/pair-cues.ts";
import type { ReadText } from "../../shared/grader/compare/question-reader.ts";
import { TOKEN_CUES } from "../../shared/grader/compare/token-cues.ts";
import { sum } from "../../shared/numbers.ts";
import { type Random, seededRandom } from "../../shared/random.ts";
import { WordPieces } from "../../shared/runtime/tokenizer.ts";
import { type Architecture, ENCODERS, HEADS, POOLINGS } from "./architecture.ts";
import type { Base, PartContext } from "./context.ts";
import type { Encoder, Head, Pairs, Pooling, Texts } from "./parts.ts";
import { concatenated } from "./tensors.ts";
import { type StoredWeights, Weights } from "./weights.ts";

/** One question's texts. Each is encoded once, and every reference is paired with every answer. */
export interface Batch {
  question: ReadText;
  references: readonly ReadText[];
  answers: readonly ReadText[];
  /** How many of the first answers serve as further references. */
  answersAsReferences: number;
}

export interface ModelOptions {
  /** A checkpoint's weights. Without them the model starts from the seed. */
  weights?: StoredWeights;
  seed?: number;
  tables?: number;
}

export class Model {
  readonly pieces: WordPieces;

  private constructor(
    readonly architecture: Architecture,
    readonly base: Base,
    readonly weights: Weights,
    readonly encoder: Encoder,
    readonly pooling: Pooling,
    readonly head: Head,
  ) {
    this.pieces = new WordPieces(base.tokenizer, architecture.maxTokens);
  }

  static async build(architecture: Architecture, base: Base, options: ModelOptions = {}): Promise<Model> {
    const weights = new Weights(seededRandom(options.seed ?? 0), options.weights);
    const context: PartContext = {
      weights,
      tables: options.tables ?? 0,
      words() {
        if (!base.words)
          throw new UserError(`The ${architecture.encoder.type} encoder has no word vectors. Train again.`);
        return base.words;
      },
    };
    // The tables' types tie each name to its options, but TypeScript cannot follow that through a lookup.
    const encoder = await ENCODERS[architecture.encoder.type](context, architecture.encoder as never);
    const pooling = POOLINGS[architecture.pooling.type](context, architecture.pooling as never, encoder);
    const head = HEADS[architecture.head.type](context, architecture.head as never, pooling.width);
    return new Model(architecture, base, weights, encoder, pooling, head);
  }

  /**
   * Calls `use` with the batch's forward pass, which gives features of shape [pairs, pooling.width]. Whatever has to be
   * awaited is done first, since tfjs can differentiate only synchronous code.
   */
  async withFeatures<T>(
    batch: Batch,
    use: (features: () => tf.Tensor2D) => Promise<T>,
    dropoutSeed?: number,
  ): Promise<T> {
    const pairs = (): Pairs => this.pairs(batch, dropoutSeed === undefined ? undefined : seededRandom(dropoutSeed));
    await this.encoder.prepare?.(textsOf(batch).map(({ ids }) => ids));
    let alignment: tf.Tensor2D | undefined;
    if (this.pooling.align) {
      tf.engine().startScope();
      try {
        alignment = await this.pooling.align(pairs());
      } finally {
        tf.engine().endScope(alignment);
      }
    }
    try {
      return await use(() => this.pooling.pool(pairs(), alignment));
    } finally {
      alignment?.dispose();
    }
  }

  dispose(): void {
    this.weights.dispose();
  }

  private pairs(batch: Batch, dropout?: Random): Pairs {
    const texts = textsOf(batch);
    const encoding = this.encoder.encode(
      texts.map(({ ids }) => ids),
      dropout,
    );
    const lengths = texts.map(({ ids }) => ids.length);
    const slice = (first: number, count: number): Texts => {
      const own = lengths.slice(first, first + count);
      const rows = (matrix: tf.Tensor2D): tf.Tensor2D => matrix.slice(sum(lengths.slice(0, first)), sum(own));
      const cues = (): tf.Tensor2D =>
        stackRows(
          texts.slice(first, first + count).map((text) => text.cues.values),
          TOKEN_CUES.length,
        );
      return { lengths: own, states: rows(encoding.states), words: encoding.words && rows(encoding.words), cues };
    };
    const referenceCount = batch.references.length + batch.answersAsReferences;
    const cuesOf = (reference: ReadText): Float32Array[] =>
      batch.answers.map((answer) => pairCues(batch.question, reference, answer).cues);
    return {
      question: slice(0, 1),
      references: slice(1, referenceCount),
      answers: slice(1 + batch.references.length, batch.answers.length),
      cues: () => stackRows(texts.slice(1, 1 + referenceCount).flatMap(cuesOf), PAIR_CUE_COUNT),
      dropout,
    };
  }
}

function textsOf({ question, references, answers }: Batch): ReadText[] {
  return [question, ...references, ...answers];
}

function stackRows(blocks: readonly Float32Array[], width: number): tf.Tensor2D {
  const values = concatenated(blocks);
  return tf.tensor2d(values, [values.length / width, width]);
}
