import * as tf from "@tensorflow/tfjs";
import type { Files } from "../../../shared/runtime/checksums.ts";
import { JUDGE_WEIGHTS_FILE, POSITION_ROWS, WORD_CODES } from "../../../shared/runtime/judge-network.ts";
import { type StoredTensor, writeSafetensors } from "../../../shared/runtime/safetensors.ts";
import { emitInt8Dense, transposed } from "../bert/emit-weights.ts";
import { Graph, type Value } from "../onnx/graph.ts";
import { ELEMENT_TYPES } from "../onnx/operators.ts";
import type { StoredWeights } from "../weights.ts";
import { WordTable } from "../word-table.ts";
import {
  attentionScale,
  CLASSIFIER,
  type Deberta,
  EMBEDDING_NORM,
  layerParts,
  POOLER,
  positionRow,
} from "./deberta.ts";
import { projectedPositions, tensorsOf } from "./forward.ts";

/** Builds a graph whose weights are inputs, and stores each of them under `<stem>.<input>`. */
class Stage {
  readonly graph: Graph;

  constructor(
    private readonly model: Deberta,
    private readonly stored: StoredWeights,
    private readonly stem: string,
  ) {
    this.graph = new Graph(stem.split(".")[0]);
  }

  weight(name: string, tensor: StoredTensor): Value {
    this.stored[`${this.stem}.${name}`] = tensor;
    return this.graph.input(name, tensor.data instanceof Int8Array ? "int8" : "float32", tensor.shape);
  }

  /** A published part's weight and bias, in float32. */
  plain(name: string, part: string): Value[] {
    return ["weight", "bias"].map((kind) => this.weight(`${name}_${kind}`, this.model.weights[`${part}.${kind}`]));
  }

  norm(x: Value, name: string, part: string): Value {
    const epsilon = this.model.config.layer_norm_eps;
    return this.graph.op("LayerNormalization", [x, ...this.plain(name, part)], { axis: -1, epsilon });
  }

  /** The parts' outputs, side by side. */
  dense(x: Value, name: string, ...parts: string[]): Value {
    const joined = (kind: string) =>
      Float32Array.from(parts.flatMap((part) => [...this.model.weights[`${part}.${kind}`].data]));
    const [bias, inputs] = [joined("bias"), this.model.weights[`${parts[0]}.weight`].shape[1]];
    const { codes, scales } = WordTable.quantise(joined("weight"), inputs).toStored();
    const columns = transposed(codes.data, [1, inputs, bias.length]);
    return emitInt8Dense(this.graph, x, {
      columns: this.weight(`${name}_columns`, { shape: [inputs, bias.length], data: columns }),
      scales: this.weight(`${name}_scales`, { shape: [bias.length], data: scales.data }),
      bias: this.weight(`${name}_bias`, { shape: [bias.length], data: bias }),
    });
  }
}

/** forward.ts for one sequence of up to `maxTokens`, in int8, as the files that `JudgeNetwork` opens. */
export async function emitDeberta(model: Deberta, maxTokens: number): Promise<Files> {
  const { config } = model;
  const rows = Array.from({ length: 2 * maxTokens - 1 }, (_, at) => positionRow(config, at - (maxTokens - 1)));
  const usedRows = [...new Set(rows)];
  const stored: StoredWeights = {
    [WORD_CODES]: model.words.toStored().codes,
    [POSITION_ROWS]: { shape: [rows.length], data: Float32Array.from(rows, (row) => usedRows.indexOf(row)) },
  };
  const stage = (stem: string): Stage => new Stage(model, stored, stem);
  const layers: Graph[] = [];
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    // They depend on no text, and projecting them for each sequence would add a third to its time.
    const projected = tf.tidy(() => projectedPositions(tensorsOf(model), usedRows, layer));
    const positions = { query: await projected.query.data<"float32">(), key: await projected.key.data<"float32">() };
    tf.dispose(projected);
    layers.push(layerGraph(stage(`layer.${layer}`), model, layer, positions));
  }
  const files: Files = {};
  for (const graph of [embeddingGraph(stage("embedding"), model), layers[0], headGraph(stage("head"), model)]) {
    files[`${graph.name}.onnx`] = (await graph.serialize()).model;
  }
  return { ...files, [JUDGE_WEIGHTS_FILE]: writeSafetensors(stored) };
}

function embeddingGraph(stage: Stage, { config }: Deberta): Graph {
  const { graph } = stage;
  const shape = ["tokens", config.hidden_size];
  // The norm undoes a word's scale, so its codes are enough.
  const words = graph.op("Cast", [graph.input("codes", "int8", shape)], { to: ELEMENT_TYPES.float32 });
  graph.output("output", stage.norm(words, "norm", EMBEDDING_NORM), shape);
  return graph;
}

function layerGraph(
  stage: Stage,
  { config }: Deberta,
  layer: number,
  positions: Record<"query" | "key", Float32Array>,
): Graph {
  const { graph } = stage;
  const { hidden_size: width, num_attention_heads: heads } = config;
  const parts = layerParts(layer);
  const add = (a: Value, b: Value) => graph.op("Add", [a, b]);
  const reshaped = (x: Value, ...shape: number[]) => graph.op("Reshape", [x, graph.integers(...shape)]);
  const swapped = (x: Value, ...perm: number[]) => graph.op("Transpose", [x], { perm });
  const sliced = (x: Value, axis: number, from: Value, to: Value) =>
    graph.op("Slice", [x, from, to, graph.integers(axis)]);

  const states = graph.input("states", "float32", ["tokens", width]);
  const tokens = graph.op("Shape", [states], { end: 1 });
  const lastToken = graph.op("Sub", [tokens, graph.integers(1)]);
  const skewedShape = graph.op("Concat", [graph.integers(heads), tokens, graph.integers(-1)], { axis: 0 });
  // [heads, tokens, tokens]: each token's query or key against the other's distance from it, skewed as in forward.ts.
  const against = (own: Value, name: keyof typeof positions, rowsName: string): Value => {
    const { codes, scales } = WordTable.quantise(positions[name], width).toStored();
    const rows = graph.input(rowsName, "int32", ["distances"]);
    const picked = (tensor: StoredTensor, kind: string) =>
      graph.op("Gather", [stage.weight(`position_${name}_${kind}`, tensor), rows], { axis: 0 });
    const levels = graph.op("Cast", [picked(codes, "codes")], { to: ELEMENT_TYPES.float32 });
    const vectors = reshaped(graph.op("Mul", [levels, picked(scales, "scales")]), -1, heads, width / heads);
    const flat = reshaped(graph.op("MatMul", [own, swapped(vectors, 1, 2, 0)]), heads, -1);
    const shifted = graph.op("Reshape", [sliced(flat, 1, lastToken, graph.integers(-1)), skewedShape]);
    return sliced(shifted, 2, graph.integers(0), tokens);
  };

  const projected = stage.dense(states, "project", parts.query, parts.key, parts.value);
  const byHead = swapped(reshaped(projected, -1, 3 * heads, width / heads), 1, 0, 2);
  // Each [heads, tokens, width / heads].
  const [query, key, value] = graph.opWithOutputs("Split", [byHead], 3, { axis: 0, num_outputs: 3 });
  const terms = add(
    add(graph.op("MatMul", [query, swapped(key, 0, 2, 1)]), against(query, "key", "reversed_rows")),
    swapped(against(key, "query", "rows"), 0, 2, 1),
  );
  const shares = graph.op("Softmax", [graph.op("Mul", [terms, attentionScale(config)])], { axis: -1 });
  const mixed = reshaped(swapped(graph.op("MatMul", [shares, value]), 1, 0, 2), -1, width);

  const kept = graph.input("kept", "int64", [1]);
  const needed = (x: Value) => sliced(x, 0, graph.integers(0), kept);
  const summed = add(needed(states), stage.dense(needed(mixed), "attention", parts.attentionOut));
  const attended = stage.norm(summed, "attention_norm", parts.attentionNorm);
  const fed = stage.dense(graph.op("Gelu", [stage.dense(attended, "widen", parts.widen)]), "narrow", parts.narrow);
  graph.output("output", stage.norm(add(attended, fed), "output_norm", parts.outputNorm), ["kept", width]);
  return graph;
}

function headGraph(stage: Stage, { config }: Deberta): Graph {
  const { graph } = stage;
  const states = graph.input("states", "float32", [1, config.hidden_size]);
  const pooled = graph.op("Gelu", [stage.dense(states, "pooler", POOLER)]);
  const logits = graph.op("Gemm", [pooled, ...stage.plain("classifier", CLASSIFIER)], { transB: 1 });
  const [contradiction, entailment, neutral] = graph.opWithOutputs("Split", [logits], 3, { axis: 1, num_outputs: 3 });
  const others = graph.op("Log", [graph.op("Add", [graph.op("Exp", [contradiction]), graph.op("Exp", [neutral])])]);
  graph.output("output", graph.op("Mul", [graph.op("Sub", [entailment, others]), 0.5]), [1, 1]);
  return graph;
}
