import { language } from "../../language/current.ts";
import type { PreparedText, Reference } from "../../language/words.ts";
import type { Matrix } from "../../runtime/network.ts";
import type { Tokens, WordPieces } from "../../runtime/tokenizer.ts";
import { prepareReference, prepareText } from "../read/prepare.ts";
import { type OverlapSets, overlapSets } from "./overlap.ts";
import { tokenCues } from "./token-cues.ts";

/** A text with all that the model takes from it, as read in the light of one question. */
export interface ReadText extends PreparedText, Tokens {
  cues: Matrix;
  overlap: OverlapSets;
}

/** Reads a question's texts. Training and grading both go through it, so the model meets the same input in each. */
export class QuestionReader {
  readonly question: ReadText;
  readonly references: (ReadText & Reference)[];
  readonly questionStems: ReadonlySet<string>;
  private readonly spellings: ReadText[];

  constructor(
    private readonly pieces: WordPieces,
    question: string,
    references: readonly string[],
  ) {
    const prepared = prepareText(question);
    this.questionStems = new Set(prepared.words.map(({ stem }) => stem));
    this.question = this.read(prepared);
    this.references = references.map(prepareReference).map((reference) => ({ ...reference, ...this.read(reference) }));
    this.spellings = [...this.references, this.question];
  }

  readAnswer(answer: PreparedText): ReadText {
    return this.read(language.forgiveSpelling(answer, this.spellings, this.pieces.isKnown));
  }

  read({ words, key }: PreparedText): ReadText {
    const { ids, wordOfToken, isCut } = this.pieces.tokenize(words);
    const text = { words, key, ids, wordOfToken, isCut };
    const [cues, overlap] = [tokenCues(text, this.questionStems), overlapSets(text, this.questionStems)];
    // Spelt out, since spreads are slow and this runs for every answer.
    return { words, key, ids, wordOfToken, isCut, cues, overlap };
  }
}
