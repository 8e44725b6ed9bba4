import * as tf from "@tensorflow/tfjs";

/** The parts of tfjs-node's back end that run a TensorFlow operation by name. */
interface NativeBackend {
  binding: Record<"TF_INT64" | "TF_FLOAT" | "TF_ATTR_TYPE" | "TF_ATTR_BOOL", number> & {
    createTensor(shape: number[], type: number, values: Int32Array): number;
    deleteTensor(id: number): void;
    executeOp(name: string, attributes: object[], inputIds: number[], outputCount: number): unknown[];
  };
  getInputTensorIds(tensors: tf.Tensor[]): number[];
  createOutputTensor(metadata: unknown): tf.Tensor;
}

export function hasFusedLstm(): boolean {
  return tf.getBackend() === "tensorflow";
}

/** The same function as `portableLstm`, with the whole loop in one TensorFlow kernel each way. */
export function fusedLstm(inputs: tf.Tensor3D, kernel: tf.Tensor2D, bias: tf.Tensor1D): tf.Tensor3D {
  const [steps, texts] = inputs.shape;
  const units = bias.size / 4;
  const run = tf.customGrad((...args) => {
    const [x, w, b, save] = args as [tf.Tensor, tf.Tensor, tf.Tensor, tf.GradSaveFunc];
    const start = tf.zeros([texts, units]);
    const peephole = tf.zeros([units]);
    const operands = [x, start, start, w, peephole, peephole, peephole, b];
    const activations = execute("BlockLSTMV2", steps, operands, 7); // i, cs, f, o, ci, co, h
    save([...operands, ...activations]);
    return {
      value: activations[6],
      gradFunc: (gradient: tf.Tensor, saved: tf.Tensor[]) => {
        const gradients = execute("BlockLSTMGradV2", steps, [...saved, tf.zerosLike(gradient), gradient], 8);
        return [gradients[0], gradients[3], gradients[7]]; // of x, w and b
      },
    };
  });
  return run(inputs, kernel, bias) as tf.Tensor3D;
}

function execute(name: string, steps: number, operands: tf.Tensor[], outputCount: number): tf.Tensor[] {
  const backend = tf.backend() as unknown as NativeBackend;
  const { binding } = backend;
  const attributes = [
    { name: "T", type: binding.TF_ATTR_TYPE, value: binding.TF_FLOAT },
    { name: "use_peephole", type: binding.TF_ATTR_BOOL, value: false },
  ];
  // The first operand is an int64, a type that tfjs lacks; the binding takes it as two 32-bit halves.
  const stepsId = binding.createTensor([], binding.TF_INT64, Int32Array.of(steps, 0));
  try {
    const outputs = binding.executeOp(name, attributes, [stepsId, ...backend.getInputTensorIds(operands)], outputCount);
    return outputs.map((output) => backend.createOutputTensor(output));
  } finally {
    binding.deleteTensor(stepsId);
  }
}
