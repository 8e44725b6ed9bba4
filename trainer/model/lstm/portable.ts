import * as tf from "@tensorflow/tfjs";

/** One direction of an LSTM, in operations that every back end has. Gates are ordered i, f, c, o. */
export function portableLstm(
  inputs: tf.Tensor3D, // [steps, texts, inputWidth]
  kernel: tf.Tensor2D, // [inputWidth + units, 4 * units]
  bias: tf.Tensor1D, // [4 * units]
): tf.Tensor3D {
  const [steps, texts, inputWidth] = inputs.shape;
  const units = bias.size / 4;
  const [inputKernel, stateKernel] = tf.split(kernel, [inputWidth, units]);
  // One large product before the loop is several times faster than a small one in each step.
  const projected = inputs
    .reshape([steps * texts, inputWidth])
    .matMul(inputKernel)
    .add(bias);
  let state: tf.Tensor = tf.zeros([texts, units]);
  let cell = state;
  const states = tf.unstack(projected.reshape([steps, texts, 4 * units])).map((step) => {
    const [input, forget, candidate, output] = tf.split(step.add(state.matMul(stateKernel)), 4, 1);
    cell = forget.sigmoid().mul(cell).add(input.sigmoid().mul(candidate.tanh()));
    state = output.sigmoid().mul(cell.tanh());
    return state;
  });
  return tf.stack(states) as tf.Tensor3D; // [steps, texts, units]
}
