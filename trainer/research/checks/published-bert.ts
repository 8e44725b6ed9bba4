// Holds our BERT, in tfjs and in ONNX, to the published ONNX of all-MiniLM-L6-v2. It needs the hub, so it is no test.

import { Tokenizer } from "@huggingface/tokenizers";
import * as tf from "@tensorflow/tfjs";
import * as ort from "onnxruntime-web";
import { dot } from "../../../shared/numbers.ts";
import { selectBackend } from "../../devices/select.ts";
import type { Precision } from "../../model/bert/emit-weights.ts";
import { bertStates, lookUpWords } from "../../model/bert/forward.ts";
import { loadBert, MINILM } from "../../model/bert/load.ts";
import { Graph } from "../../model/onnx/graph.ts";
import { pretrainedFile } from "../../model/pretrained/hub.ts";

const TEXTS = [
  "Gravity.",
  "The leaf turns light, water and carbon dioxide into sugar.",
  "Prices rise when more people want a thing than there is of it, so sellers can ask for more and still sell out.",
];

ort.env.wasm.numThreads = 1;
await selectBackend("auto", { setUp: false });
const bert = await loadBert(MINILM);
const tokenizer = new Tokenizer(
  JSON.parse(new TextDecoder().decode(await pretrainedFile(MINILM, "tokenizer.json"))),
  {},
);
const published = await ort.InferenceSession.create(await pretrainedFile("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"));

async function publishedStates(ids: number[], secondFrom = ids.length): Promise<Float32Array> {
  const row = (values: number[]) => new ort.Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
  const types = ids.map((_, at) => Number(at >= secondFrom));
  const feeds = { input_ids: row(ids), attention_mask: row(ids.map(() => 1)), token_type_ids: row(types) };
  return (await published.run(feeds)).last_hidden_state.data as Float32Array;
}

async function exportedStates(texts: number[][], precision: Precision): Promise<Float32Array[]> {
  const graph = new Graph("bert");
  graph.output("states", bert.emit(graph, graph.input("ids", "int32", ["tokens"]), { precision }), [
    "tokens",
    bert.width,
  ]);
  const { model, data } = await graph.serialize();
  const session = await ort.InferenceSession.create(model, { externalData: [{ path: "bert.data", data }] });
  const states: Float32Array[] = [];
  for (const ids of texts) {
    const outputs = await session.run({ ids: new ort.Tensor("int32", Int32Array.from(ids), [ids.length]) });
    states.push(outputs.states.data as Float32Array);
  }
  await session.release();
  return states;
}

function report(name: string, ours: Float32Array[], theirs: Float32Array[], limit: number): void {
  const errors = theirs.map((values, text) => {
    const difference = values.map((value, at) => value - ours[text][at]);
    return Math.sqrt(dot(difference, difference) / dot(values, values));
  });
  const worst = Math.max(...errors);
  console.log(`${name}: relative error ${worst.toExponential(1)} (limit ${limit})`);
  if (!(worst < limit)) process.exitCode = 1;
}

const sequences: number[][] = TEXTS.map((text) => tokenizer.encode(text).ids);
const texts = sequences.map((ids) => ids.slice(1, -1));
const expected: Float32Array[] = [];
for (const ids of sequences) expected.push((await publishedStates(ids)).subarray(bert.width, -bert.width));
report("tfjs, ragged batch", await bert.tokenStates(texts), expected, 1e-4);
report("ONNX, float32", await exportedStates(texts, "float32"), expected, 1e-4);
report("ONNX, int8", await exportedStates(texts, "int8"), expected, 0.15);

const pair = { ids: [...sequences[1], ...sequences[2].slice(1)], secondFrom: sequences[1].length };
const pairStates = await tf.tidy(() => bertStates(bert, lookUpWords(bert, [pair]), [pair])).data<"float32">();
report("tfjs, a pair of texts", [pairStates], [await publishedStates(pair.ids, pair.secondFrom)], 1e-4);
