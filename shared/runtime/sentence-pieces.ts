import { z } from "zod";

export const PIECES_FILE = "pieces.json";

/** Pieces in the order of their ids, and the logarithms of their probabilities. */
export const vocabularySchema = z.object({ pieces: z.array(z.string()), scores: z.array(z.number()) });
export type Vocabulary = z.infer<typeof vocabularySchema>;

/** The first ids have no text, so nothing that a student types can pass for one of them. */
export const MARKERS = { padding: 0, start: 1, separator: 2, unknown: 3 } as const;
const WORD_START = "▁";
const UNKNOWN_SCORE = -30;

/**
 * SentencePiece's unigram model: each word is split into the pieces whose scores have the greatest sum.
 * @huggingface/tokenizers gives the same ids, but its trie would take a sixth of a worker's memory.
 */
export class SentencePieces {
  private readonly ids = new Map<string, number>();
  private readonly scores: Float32Array;
  private readonly longest: number;

  constructor({ pieces, scores }: Vocabulary) {
    for (const [id, piece] of pieces.entries()) this.ids.set(piece, id);
    this.scores = Float32Array.from(scores);
    this.longest = pieces.reduce((longest, { length }) => Math.max(longest, length), 0);
  }

  encode(text: string): number[] {
    const words = text.normalize("NFKC").match(/\S+/g) ?? [];
    return words.flatMap((word) => this.split(WORD_START + word));
  }

  private split(word: string): number[] {
    // best[end] is the best way to spell word[0, end), by its last piece.
    const best = [{ score: 0, id: -1, start: 0 }];
    for (let end = 1; end <= word.length; end++) {
      best[end] = { score: best[end - 1].score + UNKNOWN_SCORE, id: MARKERS.unknown, start: end - 1 };
      for (let start = Math.max(0, end - this.longest); start < end; start++) {
        const id = this.ids.get(word.slice(start, end));
        if (id === undefined) continue;
        const score = best[start].score + this.scores[id];
        if (score > best[end].score) best[end] = { score, id, start };
      }
    }
    const backwards: number[] = [];
    for (let end = word.length; end > 0; end = best[end].start) {
      const { id } = best[end];
      if (id !== MARKERS.unknown || backwards.at(-1) !== id) backwards.push(id);
    }
    return backwards.reverse();
  }
}
