import type { ExportManifest } from "../runtime/manifest.ts";

/** Raise it with any change to the code that can change a grade or a text's key. */
export const RULES_VERSION = 2;

type Calibrated = Pick<ExportManifest, "model" | "calibration">;

export function isCalibratedToRules({ calibration: { rules = 1 } }: Calibrated): boolean {
  return rules === RULES_VERSION;
}

/**
 * Names all that decides a grade, so whatever is stored or cached is keyed by it. A model's fingerprint covers its
 * weights, its calibration and the rules that it was calibrated under; any other rules are named after it.
 */
export function graderVersion(manifest: Calibrated): string {
  return isCalibratedToRules(manifest) ? manifest.model : `${manifest.model}-r${RULES_VERSION}`;
}
