import type * as OnnxRuntime from "onnxruntime-web";
import { type Files, MANIFEST_FILE, parseManifest, verifyChecksums } from "./checksums.ts";
import { type ExportManifest, exportManifestSchema, GRAPHS } from "./manifest.ts";
import type { InTurn } from "./turns.ts";

export type Runtime = Pick<typeof OnnxRuntime, "InferenceSession" | "Tensor"> & { inTurn: InTurn };

/** Row-major. */
export interface Matrix {
  values: Float32Array;
  rows: number;
  columns: number;
}

/** A text's matrices, one row to a token: the encoder's `states` and perhaps `words`, and the `cues` of its words. */
export type TextMatrices = { states: Matrix; words?: Matrix; cues?: Matrix };

export interface Pair {
  question: TextMatrices;
  reference: TextMatrices;
  answer: TextMatrices;
  cues: Float32Array;
}

/** About what a run costs however small its inputs. */
const MS_PER_RUN = 0.3;
const CURE = "Export the model again.";

export function readManifest(files: Files, place = "the exported model"): ExportManifest {
  return parseManifest(files[MANIFEST_FILE], exportManifestSchema, { place, cure: CURE });
}

/** An export's two graphs, on ONNX Runtime. Each call takes one text or pair, so no text can affect another's grade. */
export class Network {
  /** The comparer's inputs are `pair_cues` and such of `{question,reference,answer}_{states,words,cues}` as it reads. */
  private readonly inputs: { name: string; text: Exclude<keyof Pair, "cues"> | "pair"; part: keyof TextMatrices }[];

  private constructor(
    private readonly runtime: Runtime,
    private readonly encoder: OnnxRuntime.InferenceSession,
    private readonly comparer: OnnxRuntime.InferenceSession,
    readonly manifest: ExportManifest,
  ) {
    this.inputs = comparer.inputNames.map((name) => {
      const [text, part] = name.split("_") as [never, never];
      return { name, text, part };
    });
  }

  static async load(runtime: Runtime, files: Files, place = "the exported model"): Promise<Network> {
    const manifest = readManifest(files, place);
    await verifyChecksums(files, manifest.checksums, { place, cure: CURE });
    const sessions: OnnxRuntime.InferenceSession[] = [];
    for (const name of GRAPHS) {
      const data = files[`${name}.data`];
      const externalData = data.length > 0 ? [{ path: `${name}.data`, data }] : [];
      // The graphs are lean as they are exported, and the optimiser would take a fifth of a worker's start-up.
      const options = { externalData, graphOptimizationLevel: "disabled" } as const;
      sessions.push(await runtime.InferenceSession.create(files[`${name}.onnx`], options));
    }
    return new Network(runtime, sessions[0], sessions[1], manifest);
  }

  /** Whether the model's pooling has a plan to show. */
  get aligns(): boolean {
    return this.comparer.outputNames.includes("plan");
  }

  async encode(ids: Int32Array): Promise<TextMatrices> {
    const { windowTokens, work } = this.manifest;
    const matrices: Record<string, Matrix> = {};
    for (let start = 0; start < ids.length; start += windowTokens) {
      const window = ids.subarray(start, start + windowTokens);
      const feeds = { ids: new this.runtime.Tensor("int32", window, [window.length]) };
      const outputs = await this.runtime.inTurn(work.msPerToken * window.length, () => this.encoder.run(feeds));
      for (const [name, { data, dims }] of Object.entries(outputs)) {
        const [values, rows, columns] = [data as Float32Array, ids.length, dims[1]];
        matrices[name] ??= { values: rows > windowTokens ? new Float32Array(rows * columns) : values, rows, columns };
        if (rows > windowTokens) matrices[name].values.set(values, start * columns);
      }
    }
    return matrices as TextMatrices;
  }

  /** The higher the `merit`, the better the answer; `mark` is the head's own mark as a share of full marks. */
  async judge(pair: Pair, output: "merit" | "mark" = "merit"): Promise<number> {
    return (await this.compare(pair, [output]))[output].data[0] as number;
  }

  /** [referenceTokens, answerTokens] */
  async plan(pair: Pair): Promise<Matrix> {
    const { plan } = await this.compare(pair, ["plan"]);
    return { values: plan.data as Float32Array, rows: plan.dims[0], columns: plan.dims[1] };
  }

  async release(): Promise<void> {
    await this.encoder.release();
    await this.comparer.release();
  }

  private compare(pair: Pair, outputs: string[]): Promise<OnnxRuntime.InferenceSession.ReturnType> {
    const ms = MS_PER_RUN + this.manifest.work.msPerTokenPair * pair.reference.states.rows * pair.answer.states.rows;
    return this.runtime.inTurn(ms, () => this.comparer.run(this.feeds(pair), outputs));
  }

  private feeds(pair: Pair): Record<string, OnnxRuntime.Tensor> {
    const feeds: Record<string, OnnxRuntime.Tensor> = {};
    for (const { name, text, part } of this.inputs) {
      const matrix = text === "pair" ? { values: pair.cues, rows: 1, columns: pair.cues.length } : pair[text][part];
      if (!matrix) throw new Error(`The comparer reads ${name}, which was not computed.`);
      feeds[name] = new this.runtime.Tensor("float32", matrix.values, [matrix.rows, matrix.columns]);
    }
    return feeds;
  }
}
