import type { LaunchRequest } from "../../../shared/api/platforms.ts";
import { readStored, store } from "../service/device-storage.ts";

const MARK = " earthmark-proof ";

/** Tells whether it will outlast the visit to the platform. A frame's name does, and a window's does not. */
export function keepProof(state: string, proof: string): boolean {
  if (store(`earthmark.proof.${state}`, proof, "sessionStorage")) return true;
  window.name = window.name.split(MARK)[0] + MARK + proof;
  return window !== top;
}

/** Any site can name a frame, so a proof from there goes with the origin that posted the token, which none can fake. */
export function takeProof(state: string, postedFrom: string): Pick<LaunchRequest, "proof" | "postedFrom"> {
  const proof = readStored<string>(`earthmark.proof.${state}`, "sessionStorage");
  store(`earthmark.proof.${state}`, undefined, "sessionStorage");
  const [name, inName = ""] = window.name.split(MARK);
  window.name = name;
  return proof ? { proof } : { proof: inName, postedFrom };
}
