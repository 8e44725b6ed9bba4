import * as ort from "onnxruntime-web";
import type { Runtime } from "../shared/runtime/network.ts";
import { takingTurns } from "../shared/runtime/turns.ts";

// One thread, as in the worker, so that the commands give the worker's grades to the last bit.
ort.env.wasm.numThreads = 1;

export const runtime: Runtime = { InferenceSession: ort.InferenceSession, Tensor: ort.Tensor, inTurn: takingTurns() };
