import * as tf from "@tensorflow/tfjs";
import type { Graph, Value } from "./onnx/graph.ts";
import { ELEMENT_TYPES } from "./onnx/operators.ts";
import type { StoredWeights } from "./weights.ts";

/** Frozen token vectors in int8, with a scale per row. Training reads the same rounded values as the export holds. */
export class WordTable {
  readonly width: number;

  private constructor(
    private readonly codes: Int8Array,
    private readonly scales: Float32Array,
  ) {
    this.width = codes.length / scales.length;
  }

  static quantise(vectors: Float32Array, width: number): WordTable {
    const codes = new Int8Array(vectors.length);
    const scales = new Float32Array(vectors.length / width);
    for (let row = 0; row < scales.length; row++) {
      const vector = vectors.subarray(row * width, (row + 1) * width);
      scales[row] = vector.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0) / 127;
      if (scales[row] > 0)
        codes.set(
          vector.map((value) => Math.round(value / scales[row])),
          row * width,
        );
    }
    return new WordTable(codes, scales);
  }

  static fromStored({ codes, scales }: StoredWeights): WordTable {
    return new WordTable(codes.data as Int8Array, scales.data as Float32Array);
  }

  toStored(): StoredWeights {
    const rows = this.scales.length;
    return { codes: { shape: [rows, this.width], data: this.codes }, scales: { shape: [rows, 1], data: this.scales } };
  }

  /** [ids, width]: each vector's first `width` components. A negative id gives a row of zeros. */
  lookUp(ids: ArrayLike<number>, width: number = this.width): tf.Tensor2D {
    const { codes, scales } = this;
    const vectors = new Float32Array(ids.length * width);
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row];
      if (id < 0) continue;
      const [scale, start] = [scales[id], id * this.width];
      for (let i = 0; i < width; i++) vectors[row * width + i] = codes[start + i] * scale;
    }
    return tf.tensor2d(vectors, [ids.length, width]);
  }

  emitLookUp(graph: Graph, ids: Value): Value {
    const rows = this.scales.length;
    const codes = graph.op("Gather", [graph.constant(this.codes, [rows, this.width]), ids], { axis: 0 });
    const scales = graph.op("Gather", [graph.constant(this.scales, [rows, 1]), ids], { axis: 0 });
    // Not DequantizeLinear, which the runtime works out again for each node that reads it.
    return graph.op("Mul", [graph.op("Cast", [codes], { to: ELEMENT_TYPES.float32 }), scales]);
  }
}
