import { LEVELS } from "../../model/manifest.ts";
import { levelOf } from "../distribution.ts";
import { LetterIndex } from "./letter-grams.ts";
import { type Likeness, likenessOf, type Profile } from "./profile.ts";

export interface MarkedProfile {
  profile: Profile;
  /** The teacher's mark, as a share of full marks. */
  share: number;
}

/** The examples that bear on one answer. */
export interface Neighbourhood {
  nearest: (MarkedProfile & { likeness: Likeness })[];
  between(first: number, second: number): Likeness;
  /** How many of all the examples lie at each level. */
  levelCounts: readonly number[];
}

/** Bounds the cost of a grade, which grows with the cube of this. */
const NEAREST = 24;
const KEPT_LIKENESSES = 8192;
const KEPT_COSINES = 40_000;

/** A question's marked examples, which remembers how alike they are. */
export class MarkedSet {
  private readonly levelCounts: number[] = new Array(LEVELS).fill(0);
  private readonly profiles: Profile[];
  private readonly known = new Map<number, Likeness>();
  private readonly letters: LetterIndex;
  /** Some examples' letter cosines with all the others. */
  private readonly letterRows = new Map<number, Float64Array>();

  constructor(private readonly examples: readonly MarkedProfile[]) {
    this.profiles = examples.map(({ profile }) => profile);
    this.letters = new LetterIndex(this.profiles.map(({ grams }) => grams));
    for (const { share } of examples) this.levelCounts[levelOf(share)]++;
  }

  get size(): number {
    return this.examples.length;
  }

  /** A bound on the memory that the set holds. */
  get bytes(): number {
    const profiles = this.profiles.reduce(
      (total, { meaning, grams }) => total + meaning.length + 6 * grams.slots.length,
      0,
    );
    const kept = 100 * Math.min(KEPT_LIKENESSES, this.size ** 2) + 8 * Math.min(KEPT_COSINES, this.size ** 2);
    return profiles + this.letters.bytes + 500 * this.size + kept;
  }

  around(profile: Profile): Neighbourhood {
    const cosines = this.letters.cosines(profile.grams);
    const toAnswer = this.profiles.map((other, index) => likenessOf(profile, other, cosines[index]));
    const nearness = toAnswer.map(({ letters, meaning }) => letters + meaning);
    const chosen = [...toAnswer.keys()].sort((a, b) => nearness[b] - nearness[a]).slice(0, NEAREST);
    return {
      nearest: chosen.map((index) => ({ ...this.examples[index], likeness: toAnswer[index] })),
      between: (first, second) => this.likeness(chosen[first], chosen[second]),
      levelCounts: this.levelCounts,
    };
  }

  private likeness(first: number, second: number): Likeness {
    const key = Math.min(first, second) * this.size + Math.max(first, second);
    let likeness = this.known.get(key);
    if (!likeness) {
      if (this.known.size >= KEPT_LIKENESSES) this.known.clear();
      likeness = likenessOf(this.profiles[first], this.profiles[second], this.letterCosine(first, second));
      this.known.set(key, likeness);
    }
    return likeness;
  }

  private letterCosine(first: number, second: number): number {
    const known = this.letterRows.get(first)?.[second] ?? this.letterRows.get(second)?.[first];
    if (known !== undefined) return known;
    if (this.letterRows.size * this.size >= KEPT_COSINES) this.letterRows.clear();
    const row = this.letters.cosines(this.profiles[first].grams);
    this.letterRows.set(first, row);
    return row[second];
  }
}
