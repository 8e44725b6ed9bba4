import type { Architecture } from "../model/architecture.ts";
import { BERT_TINY } from "../model/bert/load.ts";
import { CROSS_ENCODER_TOKENS, type CrossEncoderOptions } from "../model/poolings/cross-encoder.ts";
import type { TrainingOptions } from "./options.ts";
import type { Recipe } from "./recipes.ts";

/** The paper gives no optimiser or schedule. All its systems share this one, which is sized for a small machine. */
const PAPER_TRAINING: TrainingOptions = {
  epochs: 3,
  patience: 2,
  learningRate: 0.01,
  pull: 0,
  answersPerBatch: 16,
  batchesPerQuestion: 8,
  batchesPerStep: 1,
  augmentedReferences: 8,
  augmentedWeight: 1,
  negatives: 0,
  typos: 0,
  syntheticWeight: 0,
  withoutQuestion: 0,
};

/** LSTM-EMD-SVOR as Kumar, Chakrabarti and Roy (2017) describe it, with the given parts in place of its own. */
function paper(parts: Partial<Architecture> = {}, training: Partial<TrainingOptions> = {}): Recipe {
  return {
    architecture: {
      encoder: { type: "bilstm", units: 50, wordDropout: 0, rate: 1 },
      pooling: { type: "sinkhorn", lambda: 10, steps: 6 },
      head: { type: "svor", levels: 11, loss: "tub" },
      maxTokens: 768,
      ...parts,
    },
    training: { ...PAPER_TRAINING, ...training },
  };
}

/** In the STS Benchmark a question is one pair, so a step gathers many. */
const STS_TRAINING = {
  epochs: 1,
  answersPerBatch: 1,
  batchesPerQuestion: 32,
  batchesPerStep: 32,
  augmentedReferences: 0,
};

function alignment(type: "crossing" | "non-crossing", rate = 0): Recipe {
  const encoder = { type: "bert", source: BERT_TINY, precision: "float32", rate } as const;
  return paper({ encoder, pooling: { type }, head: { type: "tanh" } }, { ...STS_TRAINING, learningRate: 0.02 });
}

function crossEncoder(options: CrossEncoderOptions, epochs: number, learningRate: number): Recipe {
  const parts: Architecture = {
    encoder: { type: "bert-input", source: BERT_TINY },
    pooling: { type: "cross-encoder", ...options },
    head: { type: "l2" },
    maxTokens: CROSS_ENCODER_TOKENS,
  };
  return paper(parts, { ...STS_TRAINING, epochs, patience: epochs, learningRate });
}

const [l2, maximum, average] = [{ type: "l2" }, { type: "maximum" }, { type: "average" }] as const;

/** Every system of the two studies. */
export const STUDY_RECIPES = {
  "lstm-last-l2": paper({ pooling: { type: "last-state" }, head: { type: "exponential" } }),
  "lstm-emd-l2": paper({ head: l2 }),
  "lstm-max-l2": paper({ pooling: maximum, head: l2 }),
  "lstm-avg-l2": paper({ pooling: average, head: l2 }),
  "vectors-emd-svor": paper({ encoder: { type: "static" } }),
  "lstm-max-svor": paper({ pooling: maximum }),
  "lstm-avg-svor": paper({ pooling: average }),
  "lstm-emd-svor": paper(),
  "lstm-emd-logits": paper({ head: { type: "logits", levels: 11 } }),
  "lstm-emd-softmax": paper({ head: { type: "softmax", levels: 11 } }),
  "lstm-emd-svor-unaugmented": paper({}, { augmentedReferences: 0 }),
  "lstm-exact-emd-svor": paper({ pooling: { type: "exact" } }),
  "bert-non-crossing": alignment("non-crossing"),
  "bert-crossing": alignment("crossing"),
  "bert-crossing-tuned": alignment("crossing", 0.01),
  "cross-encoder-frozen": crossEncoder({ rate: 0, dropout: true }, 10, 0.001),
  "cross-encoder-frozen-plain": crossEncoder({ rate: 0, dropout: false }, 10, 0.01),
  "cross-encoder": crossEncoder({ rate: 0.3, dropout: true }, 4, 0.001),
} satisfies Record<string, Recipe>;
