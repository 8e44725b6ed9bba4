import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { cacheFolder } from "../../node/paths.ts";
import { writeWholeFile } from "../../node/storage/whole-files.ts";
import type { Bert } from "./bert/bert.ts";
import { loadBert } from "./bert/load.ts";
import { concatenated } from "./tensors.ts";

const opened = new Map<string, Promise<FrozenStates>>();

/** A frozen BERT's token states. Each text's are computed once and kept on disk, for every epoch, fold and process. */
export class FrozenStates {
  /** Of the BERT's word vectors, which differ between any two trainings. */
  readonly fingerprint: string;
  private latest = new Map<Int32Array, Float32Array>();

  private constructor(readonly bert: Bert) {
    this.fingerprint = hash(bert.wordEmbeddings.data);
  }

  static of(source: string): Promise<FrozenStates> {
    const states = opened.get(source) ?? loadBert(source).then((bert) => new FrozenStates(bert));
    opened.set(source, states);
    return states;
  }

  /** Makes these texts' states ready for `statesOf`, in place of the last call's. */
  async compute(texts: readonly Int32Array[]): Promise<void> {
    const pathOf = (ids: Int32Array): string => cacheFolder("states", this.fingerprint, hash(ids));
    const ready = new Map<Int32Array, Float32Array>();
    for (const ids of texts) {
      const bytes = await readFile(pathOf(ids)).catch(() => undefined);
      if (bytes?.length === 4 * ids.length * this.bert.width)
        ready.set(ids, new Float32Array(new Uint8Array(bytes).buffer));
    }
    const missing = texts.filter((ids) => !ready.has(ids));
    for (const [index, states] of (await this.bert.tokenStates(missing)).entries()) {
      ready.set(missing[index], states);
      await writeWholeFile(pathOf(missing[index]), new Uint8Array(states.buffer));
    }
    this.latest = ready;
  }

  /** [tokens * width], the texts end to end. */
  statesOf(texts: readonly Int32Array[]): Float32Array {
    return concatenated(
      texts.map((ids) => {
        const states = this.latest.get(ids);
        if (!states) throw new Error("A text was encoded before its states were computed.");
        return states;
      }),
    );
  }
}

function hash(values: ArrayBufferView): string {
  const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  return createHash("sha256").update(bytes).digest("hex").slice(0, 24);
}
