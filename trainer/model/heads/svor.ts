import * as tf from "@tensorflow/tfjs";
import type { PartContext } from "../context.ts";
import type { Head } from "../parts.ts";
import { ordinalHead } from "./ordinal.ts";

export interface SvorOptions {
  levels: number;
  /**
   * `tub` is the paper's hinge on the two thresholds around the true level. `all` is the squared hinge on every
   * threshold (Chu and Keerthi's implicit constraints), under which a mark that is far off costs more.
   */
  loss: "tub" | "all";
}

/** Support vector ordinal regression: the merit −z must lie between its level's thresholds, with a margin of 1. */
export function svorHead(context: PartContext, { levels, loss }: SvorOptions, width: number): Head {
  // The tub is flat only where thresholds lie 2 apart, and a standardised distance must then reach across them.
  const gap = loss === "tub" ? 2 : 1 / levels;
  return ordinalHead(context, { levels, gap }, width, (margins, trueLevels) => {
    // +1 where the merit must lie above threshold k, −1 where below, 0 where the loss ignores it.
    const sides = trueLevels.map((level) =>
      Array.from({ length: levels - 1 }, (_, k) =>
        loss === "tub" && k !== level && k !== level - 1 ? 0 : k < level ? 1 : -1,
      ),
    );
    const side = tf.tensor2d(sides); // [pairs, levels − 1]
    // For the tub: max(0, b[k−1] + 1 + z) + max(0, 1 − z − b[k]). The paper's equation 4 misprints the first term.
    const hinges = side.abs().sub(side.mul(margins)).relu();
    return loss === "tub" ? hinges.sum(1) : hinges.square().mean(1);
  });
}
