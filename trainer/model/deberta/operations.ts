import * as tf from "@tensorflow/tfjs";

// Their gradients are written out, since the chain rule takes three times as many passes over a large tensor.

/** x·Φ(x), whose slope is Φ(x) + x·φ(x). */
export function gelu(input: tf.Tensor): tf.Tensor {
  return tf.customGrad((...args) => {
    const [x, save] = args as [tf.Tensor, tf.GradSaveFunc];
    const below = tf.add(tf.mul(tf.erf(tf.mul(x, Math.SQRT1_2)), 0.5), 0.5);
    save([x, below]);
    return {
      value: tf.mul(x, below),
      gradFunc: (gradient: tf.Tensor, [x, below]: tf.Tensor[]) => {
        const density = tf.exp(tf.mul(tf.add(tf.square(x), Math.log(2 * Math.PI)), -0.5));
        return tf.mul(gradient, tf.add(below, tf.mul(x, density)));
      },
    };
  })(input);
}

/** u = (x − mean) / σ along the last axis. A gradient g becomes (g − mean(g) − u·mean(g·u)) / σ. */
export function layerNorm(input: tf.Tensor, epsilon: number): tf.Tensor {
  const mean = (x: tf.Tensor) => tf.mean(x, -1, true);
  return tf.customGrad((...args) => {
    const [x, save] = args as [tf.Tensor, tf.GradSaveFunc];
    const centred = tf.sub(x, mean(x));
    const scale = tf.rsqrt(tf.add(mean(tf.square(centred)), epsilon));
    const value = tf.mul(centred, scale);
    save([value, scale]);
    return {
      value,
      gradFunc: (g: tf.Tensor, [unit, scale]: tf.Tensor[]) =>
        tf.mul(tf.sub(tf.sub(g, mean(g)), tf.mul(unit, mean(tf.mul(g, unit)))), scale),
    };
  })(input);
}
