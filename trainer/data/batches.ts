import { chunksOf, getOrMake } from "../../shared/collections.ts";
import { QuestionReader, type ReadText } from "../../shared/grader/compare/question-reader.ts";
import { prepareText } from "../../shared/grader/read/prepare.ts";
import { screenAnswer } from "../../shared/grader/screen/screen.ts";
import { pick, type Random, seededRandom, shuffled } from "../../shared/random.ts";
import type { WordPieces } from "../../shared/runtime/tokenizer.ts";
import type { Batch } from "../model/model.ts";
import { hardNegatives } from "./synthetic/negatives.ts";
import { withTypos } from "./synthetic/typos.ts";
import type { MarkedQuestion } from "./tables.ts";

export interface BatchOptions {
  /** A batch is this many answers to one question, at most, so that each text is encoded once for all its pairs. */
  answersPerBatch: number;
  /** The most batches of one question in an epoch; each epoch draws other answers. */
  batchesPerQuestion: number;
  /** Augmentation: the most full-mark answers in a batch that also serve as references, and the weight of their pairs. */
  augmentedReferences: number;
  augmentedWeight: number;
  /** Made-up answers added to each batch, and their weight: wrong ones that look right, and right ones misspelt. */
  negatives: number;
  typos: number;
  syntheticWeight: number;
  /** The share of batches that are shown without their question, as requests may be. */
  withoutQuestion: number;
}

export interface MarkedBatch extends Batch {
  source: MarkedQuestion;
  /** For each answer, its text, its share of full marks and its weight in the loss. */
  texts: string[];
  shares: number[];
  weights: number[];
}

interface Item {
  answer: string;
  share: number;
  weight: number;
}

interface KnownReader {
  reader: QuestionReader;
  answers: Map<string, ReadText>;
}

const ANSWERS_TO_PREDICT_AT_ONCE = 64;
/** Batches draw their made-up answers from a pool this many times as large, whose states a frozen encoder can keep. */
const POOL_FACTOR = 3;

/** Turns questions into batches. It is given the questions of one side of a split, and draws on no others. */
export class Batcher {
  private readonly readers = new Map<string, KnownReader>();
  private readonly pools = new Map<MarkedQuestion, { negatives: Item[]; typos: Item[] }>();

  constructor(
    private readonly pieces: WordPieces,
    readonly questions: readonly MarkedQuestion[],
  ) {}

  /** Every answer once, in order, against the teacher's references alone. */
  *plain(): Generator<MarkedBatch> {
    for (const question of this.questions) {
      for (const items of chunksOf(itemsOf(question), ANSWERS_TO_PREDICT_AT_ONCE))
        yield this.batch(question, question.question, items, 0);
    }
  }

  /** One epoch's batches in a random order. Each is read only when it is called for. */
  epoch(options: BatchOptions, random: Random): (() => MarkedBatch)[] {
    const batches = this.questions.flatMap((question) => {
      const items = shuffled(itemsOf(question), random);
      const count = Math.min(options.batchesPerQuestion, Math.ceil(items.length / options.answersPerBatch));
      const size = Math.min(options.answersPerBatch, Math.ceil(items.length / count));
      return Array.from({ length: count }, (_, index) => {
        const real = items.slice(index * size, (index + 1) * size);
        const promoted = real.filter(({ share }) => share === 1).slice(0, options.augmentedReferences);
        const { negatives, typos } = getOrMake(this.pools, question, () => this.makePool(question, options));
        const all = [
          ...promoted,
          ...real.filter((item) => !promoted.includes(item)),
          ...shuffled(negatives, random).slice(0, options.negatives),
          ...shuffled(typos, random).slice(0, options.typos),
        ];
        const asked = random() < options.withoutQuestion ? "" : question.question;
        return () => this.batch(question, asked, all, promoted.length);
      });
    });
    return shuffled(batches, random);
  }

  private batch(source: MarkedQuestion, asked: string, items: Item[], answersAsReferences: number): MarkedBatch {
    const known = this.readerOf(asked, source.references);
    const texts = items.map(({ answer }) => answer);
    const answers = texts.map((text) =>
      getOrMake(known.answers, text, () => known.reader.readAnswer(prepareText(text))),
    );
    const { question, references } = known.reader;
    const [shares, weights] = [items.map(({ share }) => share), items.map(({ weight }) => weight)];
    return { source, question, references, answers, answersAsReferences, texts, shares, weights };
  }

  private readerOf(question: string, references: readonly string[]): KnownReader {
    return getOrMake(this.readers, JSON.stringify([question, references]), () => ({
      reader: new QuestionReader(this.pieces, question, references),
      answers: new Map(),
    }));
  }

  private makePool(question: MarkedQuestion, options: BatchOptions): { negatives: Item[]; typos: Item[] } {
    // Seeded by the question alone, so that every fold makes nearly the same texts.
    const random = seededRandom(...new TextEncoder().encode(question.id));
    const weight = options.syntheticWeight;
    const items = itemsOf(question);
    const typos = Array.from({ length: POOL_FACTOR * options.typos }, () => {
      const { answer, share } = pick(items, random);
      return { answer: withTypos(answer, random), share, weight };
    });
    const others = Array.from({ length: 8 }, () => pick(this.questions, random)).filter((other) => other !== question);
    const source = {
      ...question,
      fullMarkAnswers: items.filter(({ share }) => share === 1).map(({ answer }) => answer),
      allAnswers: items.map(({ answer }) => answer),
      otherAnswers: others.map(({ answers }) => pick(answers, random).answer),
    };
    const made = options.negatives > 0 ? hardNegatives(source, POOL_FACTOR * options.negatives, random) : [];
    // A keyword list is stopped before the model. Teaching it here too would only teach the model to distrust overlap.
    const { reader } = this.readerOf(question.question, question.references);
    const context = { question: reader.question, references: reader.references, isKnown: this.pieces.isKnown };
    const wrong = made.filter((answer) => screenAnswer(prepareText(answer), context).length === 0);
    return { typos, negatives: wrong.map((answer) => ({ answer, share: 0, weight })) };
  }
}

function itemsOf({ answers, maxScore }: MarkedQuestion): Item[] {
  return answers.map(({ answer, score }) => ({ answer, share: score / maxScore, weight: 1 }));
}
