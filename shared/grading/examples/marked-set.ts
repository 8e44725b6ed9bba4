import { LEVELS } from "../../model/manifest.ts";
import { levelOf } from "../distribution.ts";
import { type Likeness, likenesses, type Profile } from "./profile.ts";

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

/** A question's marked examples, which remembers how alike they are. */
export class MarkedSet {
  private readonly levelCounts: number[] = new Array(LEVELS).fill(0);
  private readonly profiles: Profile[];
  private readonly known = new Map<number, Likeness>();

  constructor(private readonly examples: readonly MarkedProfile[]) {
    this.profiles = examples.map(({ profile }) => profile);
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
    return profiles + 500 * this.size + 100 * Math.min(KEPT_LIKENESSES, this.size ** 2);
  }

  around(profile: Profile): Neighbourhood {
    const toAnswer = likenesses(profile, this.profiles);
    const nearness = toAnswer.map(({ letters, meaning }) => letters + meaning);
    const chosen = [...toAnswer.keys()].sort((a, b) => nearness[b] - nearness[a]).slice(0, NEAREST);
    return {
      nearest: chosen.map((index) => ({ ...this.examples[index], likeness: toAnswer[index] })),
      between: (first, second) => this.likeness(chosen[first], chosen[second]),
      levelCounts: this.levelCounts,
    };
  }

  private likeness(first: number, second: number): Likeness {
    const [low, high] = first < second ? [first, second] : [second, first];
    const key = low * this.size + high;
    let likeness = this.known.get(key);
    if (!likeness) {
      if (this.known.size >= KEPT_LIKENESSES) this.known.clear();
      [likeness] = likenesses(this.profiles[low], [this.profiles[high]]);
      this.known.set(key, likeness);
    }
    return likeness;
  }
}
