import { LEVELS } from "../../runtime/manifest.ts";
import { levelOf } from "../distribution.ts";
import { type LetterSearch, searchIn } from "./letter-grams.ts";
import { type Likeness, likenessOf, meaningCosine, type Profile } from "./profile.ts";

export interface MarkedProfile {
  /** As it was sent. */
  answer: string;
  profile: Profile;
  /** The teacher's mark, as a share of full marks. */
  share: number;
}

/** The examples that bear on one answer. */
export interface Neighbourhood {
  nearest: (MarkedProfile & { likeness: Likeness })[];
  /** Of two of the nearest. */
  between(first: number, second: number): Likeness;
  /** How many of all the examples lie at each level. */
  levelCounts: readonly number[];
}

/** Bounds the cost of a grade, which grows with the cube of this. */
export const NEAREST = 24;
const KEPT_COSINES = 140_000;

/** A question's marked examples, which remembers how alike they are. */
export class MarkedSet {
  private readonly levelCounts: number[] = new Array(LEVELS).fill(0);
  private readonly profiles: Profile[];
  private readonly letters: LetterSearch;
  /** Some examples' cosines with all the others: by letters, and then by meaning, which is NaN until it is asked for. */
  private readonly rows = new Map<number, Float64Array>();

  constructor(private readonly examples: readonly MarkedProfile[]) {
    this.profiles = examples.map(({ profile }) => profile);
    this.letters = searchIn(this.profiles.map(({ grams }) => grams));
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
    return profiles + this.letters.bytes + 700 * this.size + 8 * Math.min(KEPT_COSINES, 2 * this.size ** 2);
  }

  around(profile: Profile): Neighbourhood {
    const { profiles, size } = this;
    const letters = this.letters.cosines(profile.grams);
    const meanings = profiles.map((other) => meaningCosine(profile, other));
    const chosen = largest(
      meanings.map((meaning, index) => letters[index] + meaning),
      NEAREST,
    );
    const rows = chosen.map((index) => this.rowOf(index));
    return {
      nearest: chosen.map((index) => ({
        answer: this.examples[index].answer,
        profile: profiles[index],
        share: this.examples[index].share,
        likeness: likenessOf(profile, profiles[index], letters[index], meanings[index]),
      })),
      between(first, second) {
        const row = rows[first];
        const [own, other] = [chosen[first], chosen[second]];
        if (Number.isNaN(row[size + other])) {
          row[size + other] = rows[second][size + own] = meaningCosine(profiles[own], profiles[other]);
        }
        return likenessOf(profiles[own], profiles[other], row[other], row[size + other]);
      },
      levelCounts: this.levelCounts,
    };
  }

  private rowOf(example: number): Float64Array {
    let row = this.rows.get(example);
    if (!row) {
      row = new Float64Array(2 * this.size).fill(Number.NaN);
      row.set(this.letters.cosines(this.profiles[example].grams));
      if ((this.rows.size + 1) * row.length > KEPT_COSINES) this.rows.clear();
      this.rows.set(example, row);
    }
    return row;
  }
}

/** The indices of the largest values, the largest first. Of equals, the earlier goes first. */
function largest(values: readonly number[], count: number): number[] {
  const best: number[] = [];
  for (let index = 0; index < values.length; index++) {
    let place = best.length;
    for (; place > 0 && values[best[place - 1]] < values[index]; place--) {
      if (place < count) best[place] = best[place - 1];
    }
    if (place < count) best[place] = index;
  }
  return best;
}
