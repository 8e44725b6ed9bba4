import { UserError } from "../../../shared/errors.ts";
import { readSafetensors } from "../../../shared/runtime/safetensors.ts";
import { pretrainedFile } from "../pretrained/hub.ts";
import { Bert } from "./bert.ts";
import { type BertConfig, bertConfigSchema } from "./weights.ts";

export const MINILM = "sentence-transformers/all-MiniLM-L6-v2";
export const BERT_TINY = "google/bert_uncased_L-2_H-128_A-2";

/** `source` is a name on huggingface.co or a folder, with config.json, vocab.txt and model.safetensors. */
export async function loadBert(source: string): Promise<Bert> {
  const config = await loadConfig(source);
  const origin = `${source}/model.safetensors`;
  return new Bert(config, readSafetensors(await pretrainedFile(source, "model.safetensors"), origin), origin);
}

async function loadConfig(source: string): Promise<BertConfig> {
  const text = async (file: string) => new TextDecoder().decode(await pretrainedFile(source, file));
  const json = await text("config.json");
  const vocabulary = (await text("vocab.txt")).split(/\r?\n/);
  const markers = { cls_token_id: vocabulary.indexOf("[CLS]"), sep_token_id: vocabulary.indexOf("[SEP]") };
  let fault = "config.json is not JSON";
  try {
    const parsed = bertConfigSchema.safeParse({ ...JSON.parse(json), ...markers });
    if (parsed.success) return parsed.data;
    fault = `${parsed.error.issues[0].path.join(".")}: ${parsed.error.issues[0].message}`;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  throw new UserError(`${source} is not a BERT model that can be read (${fault}). Name one such as ${MINILM}.`);
}
