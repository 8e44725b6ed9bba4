import { seededRandom } from "../../../../shared/random.ts";
import { weightShapes } from "../../../../trainer/model/bert/weights.ts";

export const tinyConfig = {
  model_type: "bert",
  hidden_act: "gelu",
  hidden_size: 16,
  intermediate_size: 32,
  num_attention_heads: 2,
  num_hidden_layers: 2,
  max_position_embeddings: 512,
  vocab_size: 50,
  layer_norm_eps: 1e-12,
  cls_token_id: 1,
  sep_token_id: 2,
} as const;

/** Random weights under the published names. */
export function randomBertWeights(config = tinyConfig) {
  const random = seededRandom(1);
  return Object.fromEntries(
    Object.entries(weightShapes(config)).map(([name, shape]) => {
      const centre = name.endsWith("LayerNorm.weight") ? 1 : 0;
      const length = shape.reduce((size, axis) => size * axis);
      return [name, { shape, data: Float32Array.from({ length }, () => centre + random() - 0.5) }];
    }),
  );
}
