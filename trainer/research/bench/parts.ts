// Apart from bench.ts, so that the command line can list them without loading a runtime.
export const PARTS = ["grade", "http", "start-up", "memory", "largest", "judge", "training"] as const;
export type Part = (typeof PARTS)[number];
