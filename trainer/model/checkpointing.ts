import { UserError } from "../../shared/errors.ts";
import { RULES_VERSION } from "../../shared/grader/version.ts";
import type { Calibration } from "../../shared/runtime/manifest.ts";
import { ENCODERS, HEADS, POOLINGS } from "./architecture.ts";
import { type Checkpoint, type StoredCheckpoint, stamped } from "./checkpoint.ts";
import { Model } from "./model.ts";
import { WordTable } from "./word-table.ts";

export function modelOf({ name, architecture, tokenizer, words, weights }: Checkpoint, tables = 0): Promise<Model> {
  const { encoder, pooling, head } = architecture;
  for (const [table, { type }] of [
    [ENCODERS, encoder],
    [POOLINGS, pooling],
    [HEADS, head],
  ] as const) {
    if (!Object.hasOwn(table, type))
      throw new UserError(`${name} has a part, "${type}", that this Earthmark lacks. Upgrade Earthmark.`);
  }
  return Model.build(architecture, { tokenizer, words: words && WordTable.fromStored(words) }, { weights, tables });
}

export async function checkpointOf(
  { architecture, base, weights }: Model,
  facts: { name: string; calibration: Calibration; trainedOn: string[] },
): Promise<StoredCheckpoint> {
  const words = base.words?.toStored();
  return stamped({
    ...facts,
    calibration: { ...facts.calibration, rules: RULES_VERSION },
    architecture,
    tokenizer: base.tokenizer,
    words,
    weights: await weights.snapshot("checkpoint"),
  });
}
