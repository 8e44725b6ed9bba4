import * as tf from "@tensorflow/tfjs";
import type { PartContext } from "../context.ts";
import type { Head } from "../parts.ts";
import { ordinalHead } from "./ordinal.ts";

/** The thresholds start within this span, so that a standardised distance meets each sigmoid on its slope. */
const SPAN = 8;

/** p[k] = σ(−z − b[k]), by squared error against (1, …, 1, 0, …, 0) (Kumar et al. 2017, section 5.2). */
export function logitsHead(context: PartContext, { levels }: { levels: number }, width: number): Head {
  return ordinalHead(context, { levels, gap: SPAN / levels }, width, (margins, trueLevels) => {
    const prefixes = trueLevels.map((level) => Array.from({ length: levels - 1 }, (_, k) => Number(k < level)));
    return margins.sigmoid().sub(tf.tensor2d(prefixes)).square().sum(1);
  });
}
