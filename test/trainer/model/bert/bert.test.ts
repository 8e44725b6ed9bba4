import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as tf from "@tensorflow/tfjs";
import * as ort from "onnxruntime-web";
import { beforeAll, expect, test } from "vitest";
import { writeSafetensors } from "../../../../shared/runtime/safetensors.ts";
import { selectBackend } from "../../../../trainer/devices/select.ts";
import { Bert, WINDOW_TOKENS } from "../../../../trainer/model/bert/bert.ts";
import { bertStates, lookUpWords } from "../../../../trainer/model/bert/forward.ts";
import { loadBert } from "../../../../trainer/model/bert/load.ts";
import { Graph } from "../../../../trainer/model/onnx/graph.ts";
import { randomBertWeights, tinyConfig } from "./tiny-bert.ts";

const text = (length) => Array.from({ length }, (_, at) => 3 + ((at * 7 + length) % 47));
const gap = (a, b) => (a.length === b.length ? Math.max(...a.map((value, at) => Math.abs(value - b[at]))) : Number.NaN);

let bert: Bert;
beforeAll(async () => {
  await selectBackend("auto", { setUp: false });
  ort.env.wasm.numThreads = 1;
  bert = new Bert(tinyConfig, randomBertWeights(), "tiny");
});

test("a text's states are the same alone and in a ragged batch, and no tensor is left behind", async () => {
  const before = tf.memory().numTensors;
  const texts = [text(3), [], text(30), text(1)];
  const together = await bert.tokenStates(texts);
  expect(together.map((states) => states.length / bert.width)).toEqual([3, 0, 30, 1]);
  for (const at of [0, 2, 3]) expect(gap(together[at], (await bert.tokenStates([texts[at]]))[0])).toBeLessThan(1e-5);
  expect(tf.memory().numTensors).toBe(before);
});

test("a long text is read in consecutive windows", async () => {
  const long = text(WINDOW_TOKENS + 9);
  const [whole, first, second] = await bert.tokenStates([
    long,
    long.slice(0, WINDOW_TOKENS),
    long.slice(WINDOW_TOKENS),
  ]);
  expect(gap(whole, Float32Array.of(...first, ...second))).toBeLessThan(1e-5);
});

test("the second text of a pair has a token type of its own", async () => {
  const ids = text(6);
  const states = (secondFrom) => bertStates(bert, lookUpWords(bert, [{ ids }]), [{ ids, secondFrom }]).data();
  expect(gap(await states(3), await states(undefined))).toBeGreaterThan(0.01);
});

test.each([
  ["float32", 1e-4],
  ["int8", 0.25],
])("the %s graph agrees with tfjs", async (precision, tolerance) => {
  const graph = new Graph("bert");
  graph.output("states", bert.emit(graph, graph.input("ids", "int32", ["tokens"]), { precision }), ["tokens", 16]);
  const { model, data } = await graph.serialize();
  const session = await ort.InferenceSession.create(model, { externalData: [{ path: "bert.data", data }] });
  for (const ids of [text(1), text(12), text(WINDOW_TOKENS)]) {
    const { states } = await session.run({ ids: new ort.Tensor("int32", Int32Array.from(ids), [ids.length]) });
    expect(gap(states.data, (await bert.tokenStates([ids]))[0])).toBeLessThan(tolerance);
  }
});

function modelFolder(config, weights) {
  const folder = mkdtempSync(join(tmpdir(), "bert-"));
  writeFileSync(join(folder, "config.json"), JSON.stringify(config));
  writeFileSync(join(folder, "vocab.txt"), "[PAD]\r\n[CLS]\r\n[SEP]\r\n");
  writeFileSync(join(folder, "model.safetensors"), writeSafetensors(weights));
  return folder;
}

test("loads a folder whose weights carry the prefix of a language model", async () => {
  const prefixed = Object.entries(randomBertWeights()).map(([name, tensor]) => [`bert.${name}`, tensor]);
  const loaded = await loadBert(modelFolder(tinyConfig, Object.fromEntries(prefixed)));
  expect(await loaded.tokenStates([text(5)])).toEqual(await bert.tokenStates([text(5)]));
});

test("names what is wrong with another architecture, or with weights that do not fit", async () => {
  const load = (changes) => loadBert(modelFolder({ ...tinyConfig, ...changes }, randomBertWeights()));
  await expect(load({ model_type: "roberta" })).rejects.toThrow(/not a BERT model.*model_type/);
  await expect(load({ num_hidden_layers: 3 })).rejects.toThrow(/model\.safetensors has no float32 encoder\.layer\.2/);
});
