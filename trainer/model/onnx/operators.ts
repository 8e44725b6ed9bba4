type NoAttributes = Record<string, never>;
type Reduction = { keepdims: 0 | 1 };

export const OPSET = 20;

export const ELEMENT_TYPES = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7, bool: 9 } as const;
export type ElementType = keyof typeof ELEMENT_TYPES;

/** The operators that our graphs use, each with its attributes as of `OPSET`. */
export interface Operators {
  Abs: NoAttributes;
  Add: NoAttributes;
  ArgMax: { axis: number } & Reduction;
  ArgMin: { axis: number } & Reduction;
  Cast: { to: (typeof ELEMENT_TYPES)[ElementType] };
  Clip: NoAttributes;
  Concat: { axis: number };
  Div: NoAttributes;
  DynamicQuantizeLinear: NoAttributes;
  Exp: NoAttributes;
  Expand: NoAttributes;
  Gather: { axis: number };
  Gelu: NoAttributes;
  Gemm: { transA?: 0 | 1; transB?: 0 | 1; alpha?: number };
  Greater: NoAttributes;
  Identity: NoAttributes;
  LayerNormalization: { axis: number; epsilon: number };
  Log: NoAttributes;
  LpNormalization: { axis: number; p: 1 | 2 };
  LSTM: { hidden_size: number; direction: "bidirectional" };
  MatMul: NoAttributes;
  MatMulInteger: NoAttributes;
  Max: NoAttributes;
  Min: NoAttributes;
  Mul: NoAttributes;
  Neg: NoAttributes;
  Range: NoAttributes;
  Reciprocal: NoAttributes;
  ReduceL1: Reduction;
  ReduceMax: Reduction;
  ReduceMean: Reduction;
  ReduceMin: Reduction;
  ReduceSum: Reduction;
  ReduceSumSquare: Reduction;
  Reshape: NoAttributes;
  ScatterElements: NoAttributes;
  Shape: { start?: number; end?: number };
  Slice: NoAttributes;
  Softmax: { axis: number };
  Split: { axis: number; num_outputs: number };
  Sqrt: NoAttributes;
  Squeeze: NoAttributes;
  Sub: NoAttributes;
  Tanh: NoAttributes;
  Transpose: { perm: number[] };
  Unsqueeze: NoAttributes;
  Where: NoAttributes;
}

/** JavaScript has one kind of number; ONNX needs to be told which attributes are not integers. */
export const FLOAT_ATTRIBUTES: ReadonlySet<string> = new Set(["alpha", "epsilon"]);
