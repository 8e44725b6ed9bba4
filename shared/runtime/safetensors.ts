import { z } from "zod";
import { UserError } from "../../shared/errors.ts";

export interface StoredTensor {
  shape: number[];
  data: Float32Array | Int8Array;
}

// The format: the header's length in 8 bytes, a JSON header, then the tensors' bytes, all little-endian.
const LENGTH_BYTES = 8;
const count = z.number().int().nonnegative();
const headerSchema = z.record(
  z.string(),
  z.object({ dtype: z.string(), shape: z.array(count), data_offsets: z.tuple([count, count]) }),
);

const READERS = new Map<string, { bytes: number; read(bytes: Uint8Array): StoredTensor["data"] }>([
  ["F32", { bytes: 4, read: ({ buffer, byteOffset, length }) => new Float32Array(buffer, byteOffset, length / 4) }],
  ["I8", { bytes: 1, read: ({ buffer, byteOffset, length }) => new Int8Array(buffer, byteOffset, length) }],
  // Published BERT files hold their position ids as int64.
  [
    "I64",
    {
      bytes: 8,
      read: ({ buffer, byteOffset, length }) =>
        Float32Array.from(new BigInt64Array(buffer, byteOffset, length / 8), Number),
    },
  ],
]);

/** The tensors are views of the bytes where they can be, since a worker has no room for the judge's twice. */
export function readSafetensors(bytes: Uint8Array, fileName: string): Record<string, StoredTensor> {
  const damaged = (why: string) => new UserError(`${fileName} is damaged: ${why}. Restore it or fetch it again.`);
  if (bytes.length < LENGTH_BYTES) throw damaged("it is too short to be a safetensors file");
  const start = LENGTH_BYTES + Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true));
  const header = start <= bytes.length ? parseHeader(bytes.subarray(LENGTH_BYTES, start)) : undefined;
  if (!header) throw damaged("it does not begin with a safetensors header");

  const tensors = Object.entries(header).map(([name, { dtype, shape, data_offsets }]): [string, StoredTensor] => {
    const [from, to] = data_offsets;
    const reader = READERS.get(dtype);
    if (!reader) throw new UserError(`${fileName} holds ${name} as ${dtype}. Save the weights as float32 (F32).`);
    if (start + to > bytes.length) throw damaged(`it ends before ${name} does`);
    if (to - from !== shape.reduce((size, axis) => size * axis, reader.bytes)) {
      throw damaged(`the size of ${name} does not match its shape`);
    }
    const own = bytes.subarray(start + from, start + to);
    // A typed array must start at a multiple of its element's size.
    return [name, { shape, data: reader.read(own.byteOffset % reader.bytes === 0 ? own : new Uint8Array(own)) }];
  });
  return Object.fromEntries(tensors);
}

function parseHeader(bytes: Uint8Array): z.infer<typeof headerSchema> | undefined {
  try {
    const { __metadata__, ...tensors } = JSON.parse(new TextDecoder().decode(bytes));
    return headerSchema.parse(tensors);
  } catch {
    return undefined;
  }
}

export function writeSafetensors(tensors: Record<string, StoredTensor>): Uint8Array {
  // The widest elements go first, so that every tensor is aligned for a reader that maps the file.
  const entries = Object.entries(tensors).sort(([, a], [, b]) => b.data.BYTES_PER_ELEMENT - a.data.BYTES_PER_ELEMENT);
  const header: z.infer<typeof headerSchema> = {};
  let size = 0;
  for (const [name, { shape, data }] of entries) {
    header[name] = {
      dtype: data instanceof Int8Array ? "I8" : "F32",
      shape,
      data_offsets: [size, size + data.byteLength],
    };
    size += data.byteLength;
  }
  const json = new TextEncoder().encode(JSON.stringify(header));
  const start = LENGTH_BYTES + Math.ceil(json.length / 8) * 8;
  const bytes = new Uint8Array(start + size).fill(" ".charCodeAt(0), LENGTH_BYTES, start);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(start - LENGTH_BYTES), true);
  bytes.set(json, LENGTH_BYTES);
  for (const [name, { data }] of entries) {
    bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), start + header[name].data_offsets[0]);
  }
  return bytes;
}
