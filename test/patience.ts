/** The limit on any one wait. It only catches a hang: a busy machine can make a test ten times slower. */
export const HANG_MS = 240_000;
