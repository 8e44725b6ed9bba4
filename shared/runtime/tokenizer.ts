import { LRUCache } from "lru-cache";

/** A text as the model reads it. It always has a token, since an empty text would lie at distance 0 from any other. */
export interface Tokens {
  ids: Int32Array;
  /** The index of each token's word; −1 for the stand-in token of a text that has none. */
  wordOfToken: Int32Array;
  /** Whether words at the end did not fit. */
  isCut: boolean;
}

const CACHED_CHARACTERS = 200_000;

/** BERT reads each punctuation mark and ASCII sign as a word. */
const PART = /[^\s\p{P}!-/:-@[-`{-~]+|\S/gu;
const LONGEST_PART = 40;

/**
 * Splits words into the pieces of a WordPiece vocabulary, given as the tokenizer.json that training wrote.
 * @huggingface/tokenizers gives the same ids, but its copies of the vocabulary would take a twentieth of a worker's start.
 */
export class WordPieces {
  private readonly ids: Record<string, number | undefined>;
  private readonly unknownId: number;
  private readonly pieces = new LRUCache<string, number[]>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (_, word) => word.length + 8,
  });

  constructor(
    tokenizerJson: Uint8Array,
    private readonly maxTokens: number,
  ) {
    const { vocab, unk_token } = JSON.parse(new TextDecoder().decode(tokenizerJson)).model;
    this.ids = Object.setPrototypeOf(vocab, null);
    this.unknownId = this.ids[unk_token] ?? 0;
  }

  readonly isKnown = (word: string): boolean => word in this.ids;

  tokenize(words: readonly { text: string }[]): Tokens {
    const ids: number[] = [];
    const wordOfToken: number[] = [];
    for (let word = 0; word < words.length && ids.length <= this.maxTokens; word++) {
      for (const id of this.piecesOf(words[word].text)) {
        ids.push(id);
        wordOfToken.push(word);
      }
    }
    return {
      ids: new Int32Array(ids.length > 0 ? ids.slice(0, this.maxTokens) : [this.unknownId]),
      wordOfToken: new Int32Array(ids.length > 0 ? wordOfToken.slice(0, this.maxTokens) : [-1]),
      isCut: ids.length > this.maxTokens,
    };
  }

  private piecesOf(word: string): number[] {
    const whole = this.ids[word];
    if (whole !== undefined) return [whole];
    let ids = this.pieces.get(word);
    if (!ids) {
      ids = (word.match(PART) ?? []).flatMap((part) => this.split([...part]));
      this.pieces.set(word, ids);
    }
    return ids;
  }

  /** The longest piece first, again and again. A part with a letter that no piece covers is unknown as a whole. */
  private split(letters: string[]): number[] {
    if (letters.length > LONGEST_PART) return [this.unknownId];
    const ids: number[] = [];
    for (let start = 0, end = letters.length; start < letters.length; ) {
      const id = this.ids[(start > 0 ? "##" : "") + letters.slice(start, end).join("")];
      if (id !== undefined) {
        ids.push(id);
        [start, end] = [end, letters.length];
      } else if (--end === start) return [this.unknownId];
    }
    return ids;
  }
}
