declare module "*.wasm" {
  const compiled: WebAssembly.Module;
  export default compiled;
}

/** Made by cli/serving/fresh-runtime.ts. */
declare module "earthmark-onnxruntime" {
  /** onnxruntime-web with a state of its own, which takes this for `WebAssembly`. */
  export function freshRuntime(webAssembly: typeof WebAssembly): typeof import("onnxruntime-web/wasm");
}

/** Made by `earthmark build`. */
declare module "earthmark:files" {
  /** The export's files, by name. */
  export const model: Record<string, ArrayBuffer>;
  /** The local judge's files, by name; none if the build left it out. */
  export const judge: Record<string, ArrayBuffer>;
  /** The browser's files, by their path below the worker's address. */
  export const assets: Record<string, ArrayBuffer>;
  /** What to grade before the first request. Only `earthmark serve` gives any. */
  export const warmUps: { question: string; references: string[]; answer: string }[];
}
