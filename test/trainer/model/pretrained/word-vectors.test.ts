import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readWordVectors } from "../../../../trainer/model/pretrained/word-vectors.ts";

// The first value's bytes hold a space and a newline.
const entries = [
  ["Cat", [Buffer.from([0x31, 0x0a, 0x20, 0x3f]).readFloatLE(), 9, 9]],
  ["cat", [1, -2, 0.5]],
  ["CAT", [8, 8, 8]],
  ["Zürich", [0, 0.25, 3]],
  ["unwanted", [4, 4, 4]],
];
const expected = new Map([
  ["cat", Float32Array.of(1, -2, 0.5)],
  ["zürich", Float32Array.of(0, 0.25, 3)],
]);
const glove = entries.map(([word, values]) => `${word} ${values.join(" ")}\n`).join("");
const binary = (all, ending = "\n") =>
  Buffer.concat([
    Buffer.from(`${all.length} 3\n`),
    ...all.flatMap(([word, values]) =>
      [`${word} `, Float32Array.from(values).buffer, ending].map((part) => Buffer.from(part)),
    ),
  ]);

function read(content) {
  const path = join(mkdtempSync(join(tmpdir(), "vectors-")), "vectors");
  writeFileSync(path, content);
  return readWordVectors(path, (word) => expected.has(word));
}
const filler = Array.from({ length: 150_000 }, (_, at) => [`word${at}`, [at, 1, 2]]);

test.each([
  ["GloVe", glove],
  ["GloVe with a word that holds spaces", `${glove}. . . 1 2 3`],
  ["GloVe saved on Windows", `\uFEFF${glove.replaceAll("\n", " \r\n")}\r\n`],
  ["GloVe with tabs", glove.replaceAll(" ", "\t")],
  ["word2vec text", `5 3\n${glove}`],
  ["word2vec binary", binary(entries)],
  ["word2vec binary without newlines", binary(entries, "")],
  ["a gzipped file of many chunks", gzipSync(binary([...filler, ...entries]))],
])("reads %s", async (_, content) => {
  expect(await read(content)).toEqual({ width: 3, vectors: expected });
});

test.each([
  ["", /does not begin with a word and its vector/],
  ["answer,score\nhello there,3\n", /does not begin with a word and its vector/],
  [`${glove}dog 1 2`, /entry 6 has 2 numbers, not 3/],
  [`${glove}cat 1 2,5 3`, /"cat" has a value that is not a number/],
  [binary(entries).subarray(0, -5), /promises 5 words, but it holds 4/],
  [gzipSync(glove).subarray(0, 30), /compression is damaged/],
  ["Hund 1 2 3\n", /no word that can be used/],
])("names the fault of bad file %#", async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});
