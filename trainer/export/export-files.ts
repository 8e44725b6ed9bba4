import * as tf from "@tensorflow/tfjs";
import { UserError } from "../../shared/errors.ts";
import { PAIR_CUE_COUNT } from "../../shared/grader/compare/pair-cues.ts";
import { TOKEN_CUES } from "../../shared/grader/compare/token-cues.ts";
import { checksumsOf, type Files, MANIFEST_FILE } from "../../shared/runtime/checksums.ts";
import { type ExportManifest, TOKENIZER_FILE } from "../../shared/runtime/manifest.ts";
import type { Model } from "../model/model.ts";
import { Graph, type Value } from "../model/onnx/graph.ts";
import type { Shape } from "../model/onnx/protobuf.ts";

/** Measured in workerd, and doubled for a slower machine. */
const LSTM_MS_PER_TOKEN = 0.04;
const MS_PER_TOKEN_PAIR = { fixed: 1e-4, perNumber: 2.5e-7 };

/** The model as two ONNX graphs, with its tokenizer and a manifest. */
export async function exportFiles(
  model: Model,
  { model: name, calibration, trainedOn }: Pick<ExportManifest, "model" | "calibration" | "trainedOn">,
): Promise<Files> {
  const { encoder, architecture } = model;
  const files: Files = { [TOKENIZER_FILE]: model.base.tokenizer };
  tf.engine().startScope();
  try {
    for (const graph of [encoderGraph(model), comparerGraph(model)]) {
      const serialized = await graph.serialize();
      files[`${graph.name}.onnx`] = serialized.model;
      files[`${graph.name}.data`] = serialized.data;
    }
  } finally {
    tf.engine().endScope();
  }
  const tokenWidth = encoder.width + (encoder.wordWidth ?? 0);
  const manifest: ExportManifest = {
    format: "earthmark-export",
    version: 1,
    model: name,
    maxTokens: architecture.maxTokens,
    windowTokens: encoder.windowTokens ?? architecture.maxTokens,
    tokenWidth,
    work: {
      msPerToken: encoder.msPerToken ?? LSTM_MS_PER_TOKEN,
      msPerTokenPair:
        model.pooling.msPerTokenPair ?? MS_PER_TOKEN_PAIR.fixed + MS_PER_TOKEN_PAIR.perNumber * tokenWidth,
    },
    calibration,
    checksums: await checksumsOf(files),
    trainedOn,
  };
  return { ...files, [MANIFEST_FILE]: new TextEncoder().encode(JSON.stringify(manifest)) };
}

function encoderGraph({ encoder }: Model): Graph {
  const graph = new Graph("encoder");
  const { states, words } = encoder.emit(graph, graph.input("ids", "int32", ["tokens"]));
  graph.output("states", states, ["tokens", encoder.width]);
  if (words && encoder.wordWidth) graph.output("words", words, ["tokens", encoder.wordWidth]);
  return graph;
}

function comparerGraph({ encoder, pooling, head, architecture }: Model): Graph {
  if (!pooling.emit) {
    throw new UserError(
      `The ${architecture.pooling.type} pooling has no ONNX form, so it cannot be exported or served.`,
    );
  }
  const graph = new Graph("comparer");
  const inputs = new Map<string, Value>();
  const input = (name: string, shape: Shape): Value => {
    const value = inputs.get(name) ?? graph.input(name, "float32", shape);
    inputs.set(name, value);
    return value;
  };
  const widths = { states: encoder.width, words: encoder.wordWidth ?? 0, cues: TOKEN_CUES.length };
  const { features, plan } = pooling.emit(graph, {
    input: (text, part) => input(`${text}_${part}`, [`${text}_tokens`, widths[part]]),
    cues: () => input("pair_cues", [1, PAIR_CUE_COUNT]),
  });
  const { merit, mark } = head.emit(graph, features);
  graph.output("merit", merit, [1, 1]);
  graph.output("mark", mark, [1, 1]);
  if (plan) graph.output("plan", plan, ["reference_tokens", "answer_tokens"]);
  return graph;
}
