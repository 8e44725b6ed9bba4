import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../../node/paths.ts";

/** A model-written, model-labelled question; data/README.md describes the file. */
export interface WrittenQuestion {
  id: string;
  kind: "traps" | "code" | "lists" | "long" | "definitions";
  question: string;
  reference: string;
  items: string[];
  /** A misconception. */
  wrong: string;
  /** One bit for each item that the answer meets, and a last one for the misconception. */
  answers: [text: string, share: number, bits: string][];
}

const HELD_OUT_EVERY = 10;

export async function readWritten(): Promise<{ training: WrittenQuestion[]; heldOut: WrittenQuestion[] }> {
  const lines = (await readFile(join(PACKAGE_ROOT, "data", "written.jsonl"), "utf8")).trim().split("\n");
  const questions: WrittenQuestion[] = lines.map((line) => JSON.parse(line));
  return {
    training: questions.filter((_, at) => at % HELD_OUT_EVERY !== 0),
    heldOut: questions.filter((_, at) => at % HELD_OUT_EVERY === 0),
  };
}
