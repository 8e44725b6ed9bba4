import { Tokenizer } from "@huggingface/tokenizers";
import { runtime } from "../../../node/runtime.ts";
import { dot } from "../../../shared/numbers.ts";
import { pretrainedFile } from "../../model/pretrained/hub.ts";
import type { Item } from "./workload.ts";

const SOURCE = "Xenova/all-MiniLM-L6-v2";
const MOST_TOKENS = 256;

/** The peer: the published int8 all-MiniLM-L6-v2, on the same runtime. */
export interface MiniLm {
  /** The mean of the tokens' states, at length 1. */
  vectorOf(ids: readonly number[]): Promise<Float32Array>;
  /** With the best reference, whose vector is cached. */
  cosine(item: Item): Promise<number>;
}

export async function openMiniLm(): Promise<MiniLm> {
  const tokenizer = new Tokenizer(
    JSON.parse(new TextDecoder().decode(await pretrainedFile(SOURCE, "tokenizer.json"))),
    {},
  );
  const session = await runtime.InferenceSession.create(await pretrainedFile(SOURCE, "onnx/model_quantized.onnx"));

  const vectorOf: MiniLm["vectorOf"] = async (tokens) => {
    const ids = BigInt64Array.from(tokens, BigInt);
    const row = (values: BigInt64Array) => new runtime.Tensor("int64", values, [1, ids.length]);
    const [attention_mask, token_type_ids] = [1n, 0n].map((value) => row(ids.map(() => value)));
    const { data, dims } = (await session.run({ input_ids: row(ids), attention_mask, token_type_ids }))
      .last_hidden_state;
    const total = new Float32Array(dims[2]);
    for (let at = 0; at < data.length; at++) total[at % total.length] += data[at] as number;
    const length = Math.sqrt(dot(total, total));
    return total.map((value) => value / length);
  };

  const embed = (text: string) => vectorOf(tokenizer.encode(text).ids.slice(0, MOST_TOKENS));
  const references = new Map<string, Float32Array>();
  const cosine: MiniLm["cosine"] = async ({ task, answer }) => {
    const given = await embed(answer);
    let best = -1;
    for (const reference of task.references) {
      const expected = references.get(reference) ?? (await embed(reference));
      references.set(reference, expected);
      best = Math.max(best, dot(given, expected));
    }
    return best;
  };
  return { vectorOf, cosine };
}
