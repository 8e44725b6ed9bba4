import * as tf from "@tensorflow/tfjs";
import type { Random } from "../../../shared/random.ts";
import type { Weights } from "../weights.ts";
import type { Bert } from "./bert.ts";
import type { Dropout } from "./forward.ts";
import type { BertLayers } from "./weights.ts";

const DROPOUT_SHARE = 0.1;

/** A copy of the BERT's layers among a model's own weights, so that they are trained at `rate` and checkpointed. */
export function tunableLayers({ config, pretrained }: Bert, weights: Weights, rate: number): BertLayers {
  const variables = Object.entries(pretrained).map(([name, { shape, data }]) => [
    name,
    weights.create(`bert/${name}`, shape, (index) => data[index], { rate }),
  ]);
  return { config, variables: Object.fromEntries(variables) };
}

/** The masks come from our own generator, so that every back end draws the same ones. */
export function seededDropout(random: Random | undefined): Dropout {
  return (values) => {
    if (!random) return values;
    const mask = new Float32Array(values.size);
    for (let at = 0; at < mask.length; at++) if (random() >= DROPOUT_SHARE) mask[at] = 1 / (1 - DROPOUT_SHARE);
    return values.mul(tf.tensor(mask, values.shape));
  };
}
