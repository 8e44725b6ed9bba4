import type * as tf from "@tensorflow/tfjs";
import { z } from "zod";
import { UserError } from "../../../shared/errors.ts";
import type { StoredTensor } from "../../../shared/runtime/safetensors.ts";

const size = z.number().int().positive();

/** The fields of a published `config.json` that matter here, and the ids of [CLS] and [SEP]. */
export const bertConfigSchema = z.object({
  model_type: z.literal("bert"),
  hidden_act: z.literal("gelu"),
  hidden_size: size,
  intermediate_size: size,
  num_attention_heads: size,
  num_hidden_layers: size,
  max_position_embeddings: size,
  vocab_size: size,
  layer_norm_eps: z.number().positive(),
  cls_token_id: z.number().int().nonnegative(),
  sep_token_id: z.number().int().nonnegative(),
});
export type BertConfig = z.infer<typeof bertConfigSchema>;

/** All of a BERT but its word table. */
export interface BertLayers {
  config: BertConfig;
  /** Under their published names. */
  variables: Record<string, tf.Tensor>;
}

export const WORDS = "embeddings.word_embeddings.weight";
export const POSITIONS = "embeddings.position_embeddings.weight";
export const TOKEN_TYPES = "embeddings.token_type_embeddings.weight";
export const EMBEDDING_NORM = "embeddings.LayerNorm";

/** The published names of one layer's parts. Each has a `.weight` and a `.bias`. */
export function layerParts(layer: number, { prefix = "", projection = "" } = {}) {
  const stem = `${prefix}encoder.layer.${layer}`;
  return {
    query: `${stem}.attention.self.query${projection}`,
    key: `${stem}.attention.self.key${projection}`,
    value: `${stem}.attention.self.value${projection}`,
    attentionOut: `${stem}.attention.output.dense`,
    attentionNorm: `${stem}.attention.output.LayerNorm`,
    widen: `${stem}.intermediate.dense`,
    narrow: `${stem}.output.dense`,
    outputNorm: `${stem}.output.LayerNorm`,
  };
}
export type LayerParts = ReturnType<typeof layerParts>;

/** Every weight's shape. Dense weights are [outputs, inputs], as published. */
export function weightShapes(config: BertConfig): Record<string, number[]> {
  const { hidden_size: width, intermediate_size: inner } = config;
  const shapes: Record<string, number[]> = {
    [WORDS]: [config.vocab_size, width],
    [POSITIONS]: [config.max_position_embeddings, width],
    [TOKEN_TYPES]: [2, width],
  };
  const add = (part: string, ...shape: number[]) => {
    shapes[`${part}.weight`] = shape;
    shapes[`${part}.bias`] = [shape[0]];
  };
  add(EMBEDDING_NORM, width);
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const parts = layerParts(layer);
    for (const part of [parts.query, parts.key, parts.value, parts.attentionOut]) add(part, width, width);
    for (const part of [parts.attentionNorm, parts.outputNorm]) add(part, width);
    add(parts.widen, inner, width);
    add(parts.narrow, width, inner);
  }
  return shapes;
}

/** Takes the encoder's weights from a file that may also hold a pooler or a language-model head. */
export function pickWeights(
  config: BertConfig,
  tensors: Record<string, StoredTensor>,
  origin: string,
): Record<string, StoredTensor> {
  const picked = Object.entries(weightShapes(config)).map(([name, shape]) => {
    // The oldest published files call a LayerNorm's weight and bias gamma and beta.
    const oldName = name.replace("LayerNorm.weight", "LayerNorm.gamma").replace("LayerNorm.bias", "LayerNorm.beta");
    const tensor = tensors[name] ?? tensors[`bert.${name}`] ?? tensors[`bert.${oldName}`];
    if (!(tensor?.data instanceof Float32Array) || tensor.shape.join() !== shape.join()) {
      throw new UserError(`${origin} has no float32 ${name} of shape [${shape}]. Name a whole BERT model.`);
    }
    return [name, tensor];
  });
  return Object.fromEntries(picked);
}
