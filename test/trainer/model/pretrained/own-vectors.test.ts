import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ownVectors } from "../../../../trainer/model/pretrained/own-vectors.ts";

test("keeps single words and signs in the file's order, after an unknown word of zeros, and scales them together", async () => {
  const path = join(mkdtempSync(join(tmpdir(), "vectors-")), "vectors.txt");
  writeFileSync(path, "</s> 9 9\nThe 0 1\nNew_York 9 9\n= 3 0\n");
  expect(await ownVectors(path, 4)).toEqual({
    tokens: ["[UNK]", "the", "="],
    table: Float32Array.of(0, 0, 0, 2, 6, 0),
    width: 2,
  });
});
