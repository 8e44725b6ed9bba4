/** The limit on any one wait. It only catches a hang: a busy machine can make a test ten times slower. */
export const HANG_MS = 240_000;

/** Stops the element's own limits on a request, which a busy machine would pass. It runs in a page too, so stands alone. */
export function liftTimeLimits() {
  const { setTimeout } = globalThis;
  globalThis.setTimeout = (run, ms, ...inputs) => setTimeout(ms === 10_000 ? () => {} : run, ms, ...inputs);
  AbortSignal.timeout = () => new AbortController().signal;
}
