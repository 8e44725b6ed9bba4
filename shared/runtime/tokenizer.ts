import { Tokenizer } from "@huggingface/tokenizers";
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

/** Splits words into the pieces of a WordPiece vocabulary, given as a Hugging Face tokenizer.json. */
export class WordPieces {
  private readonly tokenizer: Tokenizer;
  private readonly unknownId: number;
  private readonly pieces = new LRUCache<string, number[]>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (_, word) => word.length + 8,
  });

  constructor(
    tokenizerJson: Uint8Array,
    private readonly maxTokens: number,
  ) {
    const json = JSON.parse(new TextDecoder().decode(tokenizerJson));
    this.tokenizer = new Tokenizer(json, {});
    this.unknownId = this.tokenizer.token_to_id(json.model.unk_token) ?? 0;
  }

  readonly isKnown = (word: string): boolean => this.tokenizer.token_to_id(word) !== undefined;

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
    const whole = this.tokenizer.token_to_id(word);
    if (whole !== undefined) return [whole];
    let ids = this.pieces.get(word);
    if (!ids) {
      ids = this.tokenizer.encode(word, { add_special_tokens: false }).ids;
      this.pieces.set(word, ids);
    }
    return ids;
  }
}
