import type * as OnnxRuntime from "onnxruntime-web";
import type { Files } from "./checksums.ts";
import type { Runtime } from "./network.ts";
import { readSafetensors, type StoredTensor } from "./safetensors.ts";

export const JUDGE_WEIGHTS_FILE = "weights.safetensors";
export const JUDGE_GRAPHS = ["embedding", "layer", "head"] as const;

/** Among the weights: [pieces, width] in int8, and the row of a layer's `positions` for each distance, the least first. */
export const WORD_CODES = "words";
export const POSITION_ROWS = "position_rows";

const MS_PER_LAYER_TOKEN = 0.15;

/**
 * The local judge on ONNX Runtime: one graph for the embeddings, one that each layer runs in turn, and one for the head.
 * The graphs take their weights as inputs, from the file where it lies. So the runtime's heap holds one layer at a
 * time, and the model is never in memory twice.
 */
export class JudgeNetwork {
  private constructor(
    private readonly runtime: Runtime,
    private readonly sessions: Record<(typeof JUDGE_GRAPHS)[number], OnnxRuntime.InferenceSession>,
    private readonly weights: Record<string, StoredTensor>,
    private readonly layers: number,
  ) {}

  static async load(runtime: Runtime, files: Files, layers: number): Promise<JudgeNetwork> {
    const open = (name: string) =>
      runtime.InferenceSession.create(files[`${name}.onnx`], { graphOptimizationLevel: "disabled" });
    const sessions = { embedding: await open("embedding"), layer: await open("layer"), head: await open("head") };
    return new JudgeNetwork(runtime, sessions, readSafetensors(files[JUDGE_WEIGHTS_FILE], JUDGE_WEIGHTS_FILE), layers);
  }

  /** For each sequence, half the log-odds that its first text entails its second. Each is read alone. */
  async merits(sequences: readonly (readonly number[])[]): Promise<number[]> {
    const merits: number[] = [];
    for (const ids of sequences) merits.push(await this.merit(ids));
    return merits;
  }

  private async merit(ids: readonly number[]): Promise<number> {
    const { Tensor } = this.runtime;
    const { data: table, shape } = this.weights[WORD_CODES];
    const [tokens, width] = [ids.length, shape[1]];
    const codes = new Int8Array(tokens * width);
    for (const [token, id] of ids.entries()) codes.set(table.subarray(id * width, (id + 1) * width), token * width);
    const allRows = this.weights[POSITION_ROWS].data;
    const middle = (allRows.length - 1) / 2;
    const rows = Int32Array.from(allRows.subarray(middle - (tokens - 1), middle + tokens));
    const distances = { rows: new Tensor("int32", rows), reversed_rows: new Tensor("int32", rows.toReversed()) };

    let states = await this.step("embedding", "embedding", { codes: new Tensor("int8", codes, [tokens, width]) });
    for (let layer = 0; layer < this.layers; layer++) {
      // The head reads only the first token.
      const kept = new Tensor("int64", [layer < this.layers - 1 ? tokens : 1]);
      states = await this.step("layer", `layer.${layer}`, { states, kept, ...distances });
    }
    return (await this.step("head", "head", { states })).data[0] as number;
  }

  async release(): Promise<void> {
    for (const session of Object.values(this.sessions)) await session.release();
  }

  /** An input that is not given is the weight `<stem>.<input>`. */
  private async step(
    graph: keyof JudgeNetwork["sessions"],
    stem: string,
    given: Record<string, OnnxRuntime.Tensor>,
  ): Promise<OnnxRuntime.Tensor> {
    const session = this.sessions[graph];
    const feeds = { ...given };
    for (const name of session.inputNames) {
      const weight = this.weights[`${stem}.${name}`];
      if (weight) feeds[name] = new this.runtime.Tensor(weight.data, weight.shape);
    }
    const ms = graph === "layer" ? MS_PER_LAYER_TOKEN * given.states.dims[0] : 0;
    return (await this.runtime.inTurn(ms, () => session.run(feeds))).output;
  }
}
