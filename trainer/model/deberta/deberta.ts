import { z } from "zod";
import type { Vocabulary } from "../../../shared/runtime/sentence-pieces.ts";
import { layerParts as bertLayerParts, type LayerParts } from "../bert/weights.ts";
import type { StoredWeights } from "../weights.ts";
import type { WordTable } from "../word-table.ts";

const size = z.number().int().positive();

/** The fields of a published `config.json` that matter here. The literals are what both of our forms assume. */
export const debertaConfigSchema = z.object({
  model_type: z.literal("deberta-v2"),
  hidden_act: z.literal("gelu"),
  share_att_key: z.literal(true),
  position_biased_input: z.literal(false),
  label2id: z.object({ contradiction: z.literal(0), entailment: z.literal(1), neutral: z.literal(2) }),
  hidden_size: size,
  num_attention_heads: size,
  num_hidden_layers: size,
  max_position_embeddings: size,
  position_buckets: size,
  layer_norm_eps: z.number().positive(),
});
export type DebertaConfig = z.infer<typeof debertaConfigSchema>;

/** A DeBERTa-v3 with an entailment head. */
export interface Deberta {
  config: DebertaConfig;
  vocabulary: Vocabulary;
  words: WordTable;
  /** All but the word table, under their published names. Dense weights are [outputs, inputs]. */
  weights: StoredWeights;
}

export const EMBEDDING_NORM = "deberta.embeddings.LayerNorm";
export const POSITIONS = "deberta.encoder.rel_embeddings.weight";
export const POSITION_NORM = "deberta.encoder.LayerNorm";
export const POOLER = "pooler.dense";
export const CLASSIFIER = "classifier";

export function layerParts(layer: number): LayerParts {
  return bertLayerParts(layer, { prefix: "deberta.", projection: "_proj" });
}

/** The row of the position table for a query `distance` tokens after its key. Far distances share rows, by their logarithm. */
export function positionRow({ position_buckets, max_position_embeddings }: DebertaConfig, distance: number): number {
  const near = position_buckets / 2;
  const far = Math.log(Math.abs(distance) / near) / Math.log((max_position_embeddings - 1) / near);
  const bucket = far > 0 ? Math.sign(distance) * (near + Math.ceil(far * (near - 1))) : distance;
  return position_buckets + bucket;
}

/** Each of attention's three terms is scaled by 1/√(3 · head width). */
export function attentionScale({ hidden_size, num_attention_heads }: DebertaConfig): number {
  return ((3 * hidden_size) / num_attention_heads) ** -0.5;
}
