import { SAMPLE_COURSE } from "../../node/paths.ts";
import { findModel } from "../../node/storage/model-folders.ts";
import { readMarkedTables } from "../../trainer/data/read-marked-tables.ts";
import { RECIPES } from "../../trainer/fit/recipes.ts";
import { readCheckpoint } from "../../trainer/model/checkpoint.ts";
import { Model } from "../../trainer/model/model.ts";
import { WordTable } from "../../trainer/model/word-table.ts";

export const course = await readMarkedTables([SAMPLE_COURSE]);
export const shipped = await readCheckpoint(findModel("fast"));
export const base = { tokenizer: shipped.tokenizer, words: WordTable.fromStored(shipped.words) };

export function newModel(recipe, seed = 1) {
  return Model.build(RECIPES[recipe].architecture, base, { seed });
}

export function largestGap(first, second) {
  if (first.length !== second.length) throw new Error(`Lengths differ: ${first.length} and ${second.length}`);
  return Array.from(first).reduce((largest, value, i) => Math.max(largest, Math.abs(value - second[i])), 0);
}
