// Apart from select.ts, so that the command line can list them without loading tfjs.
export const DEVICES = ["auto", "gpu", "cpu", "wasm"] as const;
export type Device = (typeof DEVICES)[number];
