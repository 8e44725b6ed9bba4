import { seededRandom } from "../../../shared/random.ts";
import { SentencePieces, type Vocabulary } from "../../../shared/runtime/sentence-pieces.ts";
import type { JudgeTraining } from "./fit-judge.ts";
import { inBatches, type Lesson, lessonsOf, type Pass, type Sources } from "./lessons.ts";

export const JUDGE_TRAINING: JudgeTraining = { learningRate: 6e-5, warmUpSteps: 40, frozenLayers: 4 };

const BATCH = 16;
/** Real marks must come after the traps, or it distrusts every close copy of the model answer. */
const PASSES: Pass[] = [
  { answersPerQuestion: 28, traps: 3900, otherWritten: 1200, items: 4000, copiesAndStrays: 80 },
  { answersPerQuestion: 32, traps: 900, otherWritten: 1600, items: 3000, copiesAndStrays: 160 },
];

/** Every batch of the run, in order. */
export function judgeBatches(vocabulary: Vocabulary, sources: Sources, seed: number): Lesson[][] {
  const pieces = new SentencePieces(vocabulary);
  return PASSES.flatMap((pass, index) => {
    const random = seededRandom(seed, index);
    return inBatches(lessonsOf(pieces, sources, pass, random), BATCH, random);
  });
}
