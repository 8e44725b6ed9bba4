import { UserError } from "../../../shared/errors.ts";
import { readSafetensors } from "../../../shared/runtime/safetensors.ts";
import { MARKERS, type Vocabulary } from "../../../shared/runtime/sentence-pieces.ts";
import { pretrainedFile } from "../pretrained/hub.ts";
import { WordTable } from "../word-table.ts";
import { type Deberta, debertaConfigSchema } from "./deberta.ts";

export const NLI_DEBERTA = "cross-encoder/nli-deberta-v3-xsmall";

const WORDS = "deberta.embeddings.word_embeddings.weight";
const UNUSED = "deberta.embeddings.position_ids";
/** Of 128,000. The whole table would be twice the rest of the model, and a rare word can be spelt from commoner pieces. */
const KEPT_PIECES = 34_000;
/** The base model read the web, where names are commoner than in a class's answers. */
const CAPITAL_PENALTY = 1;
/** Latin, Greek and mathematical characters, and punctuation. */
const KEPT_CHARACTER = /^▁?[\u0021-\u03ff\u2000-\u22ff]$/;

/** `source` is a name on huggingface.co or a folder, with config.json, tokenizer.json and model.safetensors. */
export async function loadDeberta(source: string, keptPieces: number = KEPT_PIECES): Promise<Deberta> {
  const json = async (file: string) => JSON.parse(new TextDecoder().decode(await pretrainedFile(source, file)));
  const { data: config, error } = debertaConfigSchema.safeParse(await json("config.json"));
  if (error) {
    const [{ path, message }] = error.issues;
    throw new UserError(`${source} is not a DeBERTa-v3 for entailment (${path}: ${message}). Name ${NLI_DEBERTA}.`);
  }
  const { ids, vocabulary } = commonest((await json("tokenizer.json")).model.vocab, keptPieces);
  const tensors = readSafetensors(await pretrainedFile(source, "model.safetensors"), `${source}/model.safetensors`);
  const { [WORDS]: table, [UNUSED]: _, ...weights } = tensors;
  const width = config.hidden_size;
  const vectors = new Float32Array(ids.length * width);
  for (const [row, id] of ids.entries()) vectors.set(table.data.subarray(id * width, (id + 1) * width), row * width);
  return { config, vocabulary, words: WordTable.quantise(vectors, width), weights };
}

function commonest(published: [string, number][], count: number): { ids: number[]; vocabulary: Vocabulary } {
  const markers: number[] = Object.values(MARKERS);
  // Markers and bytes have the score 0.
  const ranked = published
    .map(([piece, score], id) => ({
      id,
      score,
      rank: KEPT_CHARACTER.test(piece) ? 0 : score - CAPITAL_PENALTY * Number(/\p{Lu}/u.test(piece)),
    }))
    .filter(({ score }) => score < 0)
    .sort((a, b) => b.rank - a.rank)
    .slice(0, count - markers.length);
  const ids = [...markers, ...ranked.map(({ id }) => id).sort((a, b) => a - b)];
  const pieces = ids.map((id) => (markers.includes(id) ? "" : published[id][0]));
  return { ids, vocabulary: { pieces, scores: ids.map((id) => Number(published[id][1].toFixed(3))) } };
}
