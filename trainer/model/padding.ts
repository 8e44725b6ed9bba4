import * as tf from "@tensorflow/tfjs";
import { pickRows } from "./tensors.ts";

/** From texts laid end to end, [tokens, width], to [texts, longest, width], with `filler` after each text's end. */
export function padRows(matrix: tf.Tensor2D, lengths: readonly number[], filler: number): tf.Tensor3D {
  const [tokens, width] = matrix.shape;
  const longest = Math.max(...lengths);
  const rows = new Int32Array(lengths.length * longest);
  let [nextToken, nextFiller] = [0, tokens];
  for (let slot = 0; slot < rows.length; slot++) {
    rows[slot] = slot % longest < lengths[Math.floor(slot / longest)] ? nextToken++ : nextFiller++;
  }
  const padded =
    rows.length === tokens
      ? matrix
      : pickRows(
          matrix.pad(
            [
              [0, rows.length - tokens],
              [0, 0],
            ],
            filler,
          ),
          rows,
        );
  return tf.reshape(padded, [lengths.length, longest, width]);
}
