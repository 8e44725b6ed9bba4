import { expect, test } from "vitest";
import { readSafetensors, writeSafetensors } from "../../../shared/runtime/safetensors.ts";

const tensors = {
  levels: { shape: [3], data: Int8Array.of(-127, 0, 5) },
  größe: { shape: [2, 1], data: Float32Array.of(9, 1.5, -2).subarray(1) },
  scalar: { shape: [], data: Float32Array.of(7) },
};

function file(header, body) {
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, Buffer.from(body)]);
}

test("reads back what it wrote", () => {
  expect(readSafetensors(writeSafetensors(tensors), "a")).toEqual(tensors);
});

test("reads a file with metadata and an unaligned body", () => {
  const header = { __metadata__: { format: "pt" }, one: { dtype: "F32", shape: [1], data_offsets: [0, 4] } };
  expect(readSafetensors(file(header, [0, 0, 0x80, 0x3f]), "a")).toEqual({
    one: { shape: [1], data: Float32Array.of(1) },
  });
});

test("refuses by name a file cut short anywhere", () => {
  const bytes = writeSafetensors(tensors);
  for (let length = 0; length < bytes.length; length++) {
    expect(() => readSafetensors(bytes.subarray(0, length), "cut.safetensors")).toThrow(/^cut\.safetensors is damaged/);
  }
});

test.each([
  [Buffer.from("version https://git-lfs.github.com/spec/v1"), /safetensors header/],
  [file(null, []), /safetensors header/],
  [file({ w: { dtype: "F32", shape: [2], data_offsets: [0, 4] } }, [0, 0, 0, 0]), /size of w/],
  [file({ w: { dtype: "F16", shape: [1], data_offsets: [0, 2] } }, [0, 0]), /holds w as F16/],
])("says what is wrong with bad file %#", (bytes, message) => {
  expect(() => readSafetensors(bytes, "bad")).toThrow(message);
});
