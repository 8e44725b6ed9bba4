import { readFile, stat } from "node:fs/promises";
import * as tf from "@tensorflow/tfjs";
import { EigenvalueDecomposition } from "ml-matrix";
import { cacheFolder } from "../../node/paths.ts";
import { startProgress } from "../../node/progress.ts";
import { writeWholeFile } from "../../node/storage/whole-files.ts";
import { sha256 } from "../../shared/runtime/checksums.ts";
import { readSafetensors, writeSafetensors } from "../../shared/runtime/safetensors.ts";
import type { Architecture } from "./architecture.ts";
import { loadBert } from "./bert/load.ts";
import type { Base } from "./context.ts";
import { pretrainedFile } from "./pretrained/hub.ts";
import { ownVectors } from "./pretrained/own-vectors.ts";
import { unitRows } from "./tensors.ts";
import { WordTable } from "./word-table.ts";

const TABLE_WIDTH = 256;
/** About that of word2vec's vectors, so that an LSTM's usual starting weights suit them. */
const VECTOR_LENGTH = 3;

/**
 * The tokenizer and word vectors that a new model starts from. `vectors` names a word2vec or GloVe file, or a BERT on
 * the hub or in a folder.
 */
export async function pretrainedBase({ encoder }: Architecture, vectors: string): Promise<Base> {
  if ("source" in encoder) return { tokenizer: await wordPieceTokenizer(encoder.source) };
  if ((await stat(vectors).catch(() => undefined))?.isFile()) {
    const { tokens, table, width } = await ownVectors(vectors, VECTOR_LENGTH);
    return { tokenizer: tokenizerOf(tokens), words: WordTable.quantise(table, width) };
  }
  return { tokenizer: await wordPieceTokenizer(vectors), words: await derivedTable(vectors) };
}

/** A tokenizer.json for the model's vocab.txt. Texts reach it cleaned and split, so it has no normaliser. */
async function wordPieceTokenizer(source: string): Promise<Uint8Array> {
  const tokens = new TextDecoder()
    .decode(await pretrainedFile(source, "vocab.txt"))
    .trimEnd()
    .split(/\r?\n/);
  return tokenizerOf(tokens);
}

/** `tokens` are in the order of their ids, and hold `[UNK]`. */
function tokenizerOf(tokens: readonly string[]): Uint8Array {
  const vocab = Object.fromEntries(tokens.map((token, id) => [token, id]));
  const model = {
    type: "WordPiece",
    unk_token: "[UNK]",
    continuing_subword_prefix: "##",
    max_input_chars_per_word: 40,
    vocab,
  };
  const stages = { normalizer: null, pre_tokenizer: { type: "BertPreTokenizer" }, post_processor: null, decoder: null };
  return new TextEncoder().encode(JSON.stringify({ version: "1.0", added_tokens: [], ...stages, model }));
}

/** Each token alone through the BERT, then whitened principal components. */
async function derivedTable(source: string): Promise<WordTable> {
  const fingerprint = await sha256(await pretrainedFile(source, "model.safetensors"));
  const path = cacheFolder("vectors", `${fingerprint.slice(0, 24)}-${TABLE_WIDTH}.safetensors`);
  const cached = await readFile(path).catch(() => undefined);
  if (cached) return WordTable.fromStored(readSafetensors(cached, path));

  const bert = await loadBert(source);
  const [vocabulary] = bert.wordEmbeddings.shape;
  const progress = startProgress("Deriving word vectors");
  const states = await bert.tokenStates(
    Array.from({ length: vocabulary }, (_, id) => [id]),
    (share) => progress.update(share),
  );
  progress.stop();
  const all = new Float32Array(vocabulary * bert.width);
  for (const [id, state] of states.entries()) all.set(state, id * bert.width);
  const width = Math.min(TABLE_WIDTH, bert.width - 1);
  const table = WordTable.quantise(await whitened(tf.tensor2d(all, [vocabulary, bert.width]), width), width);
  bert.dispose();
  await writeWholeFile(path, writeSafetensors(table.toStored()));
  return table;
}

async function whitened(vectors: tf.Tensor2D, width: number): Promise<Float32Array> {
  const centred = tf.tidy(() => vectors.sub<tf.Tensor2D>(vectors.mean(0)));
  const scatter = tf.matMul<tf.Tensor2D>(centred, centred, true);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(await scatter.array(), {
    assumeSymmetric: true,
  });
  const largest = [...realEigenvalues.keys()].sort((a, b) => realEigenvalues[b] - realEigenvalues[a]).slice(0, width);
  const axes = largest.map((axis) =>
    eigenvectorMatrix.getColumn(axis).map((value) => value / Math.sqrt(realEigenvalues[axis])),
  );
  const projected = tf.tidy(() => unitRows(tf.matMul(centred, tf.tensor2d(axes), false, true)).mul(VECTOR_LENGTH));
  const values = await projected.data<"float32">();
  tf.dispose([vectors, centred, scatter, projected]);
  return values;
}
