import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { UserError } from "../../../shared/errors.ts";

export interface WordVectors {
  width: number;
  vectors: Map<string, Float32Array>;
}

const [SPACE, NEWLINE] = [" ", "\n"].map((character) => character.charCodeAt(0));
/** No word and its vector take more. Without a bound, a file of another kind would be held whole. */
const LONGEST_ENTRY_BYTES = 2 ** 20;

/**
 * The vectors of the wanted words from a word2vec file (binary or text) or a GloVe file, gzipped or not. The file is
 * streamed, since word2vec's is 3.6 GB. Words are lower-cased; one that is written so wins over its capitalised forms.
 */
export async function readWordVectors(path: string, isWanted: (word: string) => boolean): Promise<WordVectors> {
  const vectors = new Map<string, Float32Array>();
  const parser = new EntryParser(path, (word, read) => {
    const lower = word.toLowerCase();
    if (isWanted(lower) && (word === lower || !vectors.has(lower))) vectors.set(lower, read());
  });
  try {
    for await (const chunk of await openStream(path)) parser.push(chunk);
  } catch (error) {
    if (!(error as { code?: string }).code?.startsWith("Z_")) throw error;
    parser.refuse(`its compression is damaged: ${(error as Error).message}`);
  }
  parser.finish();
  if (vectors.size === 0) parser.refuse("it has no word that can be used");
  return { width: parser.width, vectors };
}

async function openStream(path: string): Promise<Readable> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(2), 0, 2, 0).finally(() => file.close());
  const stream = createReadStream(path, { highWaterMark: LONGEST_ENTRY_BYTES });
  // Its errors reach the reader of the last stream.
  return buffer.readUInt16BE() === 0x1f8b ? pipeline(stream, createGunzip(), () => {}) : stream;
}

class EntryParser {
  width = 0;
  private pending: Buffer = Buffer.alloc(0);
  private isBinary = false;
  /** word2vec's header states how many entries follow; GloVe has no header. */
  private promised?: number;
  private count = 0;

  constructor(
    private readonly path: string,
    private readonly onEntry: (word: string, read: () => Float32Array) => void,
  ) {}

  push(chunk: Buffer): void {
    this.pending = Buffer.concat([this.pending, chunk]);
    if (this.pending.length < LONGEST_ENTRY_BYTES) return;
    this.parse();
    if (this.pending.length >= LONGEST_ENTRY_BYTES) this.refuse(`entry ${this.count + 1} has no end`);
  }

  finish(): void {
    if (this.width === 0) this.readHeader();
    if (!this.isBinary) this.pending = Buffer.concat([this.pending, Buffer.of(NEWLINE)]);
    this.parse();
    if (this.count !== (this.promised ?? this.count)) {
      this.refuse(`its first line promises ${this.promised} words, but it holds ${this.count}`);
    }
  }

  refuse(reason: string): never {
    throw new UserError(
      `${this.path} cannot be used: ${reason}. Name a whole word2vec or GloVe file, as text, binary or .gz.`,
    );
  }

  private readHeader(): void {
    const start = this.pending.toString("latin1", 0, LONGEST_ENTRY_BYTES);
    const [header, count, width] = /^(?:\xef\xbb\xbf)?\s*(?:(\d+)[ \t]+(\d+)[ \t]*\r?\n)?/.exec(start) ?? [""];
    const firstEntry = start.slice(header.length).split("\n", 1)[0];
    const numbers = firstEntry
      .trim()
      .split(/[ \t]+/)
      .slice(1);
    const isText = numbers.length > 0 && numbers.every((number) => Number.isFinite(Number(number)));
    this.pending = this.pending.subarray(header.length);
    this.promised = count === undefined ? undefined : Number(count);
    this.width = Number(width ?? (isText ? numbers.length : 0));
    // The bytes of a binary vector can look like a number and a newline, but hardly like a whole row of numbers.
    this.isBinary = !(isText && numbers.length === this.width);
    if (this.width === 0) this.refuse("it does not begin with a word and its vector");
  }

  private parse(): void {
    if (this.width === 0) this.readHeader();
    const bytes = this.pending;
    let from = 0;
    for (;;) {
      const mark = bytes.indexOf(this.isBinary ? SPACE : NEWLINE, from);
      const end = mark + 1 + (this.isBinary ? 4 * this.width : 0);
      if (mark < 0 || end > bytes.length) break;
      const text = bytes.toString("utf8", from, mark);
      if (this.isBinary) this.take(text.trim(), (at) => bytes.readFloatLE(mark + 1 + 4 * at));
      else if (text.trim() !== "") this.takeLine(text);
      from = end;
    }
    this.pending = bytes.subarray(from);
  }

  private takeLine(line: string): void {
    const fields = line.replace(/[ \t\r]+$/, "").split(/[ \t]+/);
    // A few of GloVe's words hold spaces, so the vector is counted from the end.
    const first = fields.length - this.width;
    if (first < 1) this.refuse(`entry ${this.count + 1} has ${fields.length - 1} numbers, not ${this.width}`);
    this.take(fields.slice(0, first).join(" "), (at) => Number(fields[first + at]));
  }

  private take(word: string, valueAt: (at: number) => number): void {
    this.count++;
    this.onEntry(word, () => {
      const vector = Float32Array.from({ length: this.width }, (_, at) => valueAt(at));
      if (!vector.every(Number.isFinite)) this.refuse(`the vector of "${word}" has a value that is not a number`);
      return vector;
    });
  }
}
