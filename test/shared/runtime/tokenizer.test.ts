import { readFileSync } from "node:fs";
import { Tokenizer } from "@huggingface/tokenizers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { WordPieces } from "../../../shared/runtime/tokenizer.ts";

const file = readFileSync("models/fast/export/tokenizer.json");
const pieces = new WordPieces(file, 1000);
const independent = new Tokenizer(JSON.parse(file.toString()), {});

test("a word's pieces are those of an independent WordPiece tokenizer", () => {
  const unit = fc.constantFrom(..."abcdeilnorst019.<=_—…π水😀");
  const words = fc.oneof(fc.string({ unit, maxLength: 14 }), fc.string({ unit: "binary" }), fc.string());
  const examples = [["photosynthesising"], ["ab".repeat(20)], [`${"ab".repeat(20)}a`], ["__proto__"], ["toString"]];
  fc.assert(
    fc.property(words, (text) => {
      fc.pre(!pieces.isKnown(text));
      const { ids } = pieces.tokenize([{ text }, { text: "the" }]);
      expect([...ids]).toEqual(independent.encode(`${text} the`).ids);
    }),
    { seed: 1, numRuns: 2000, examples },
  );
});

test("what every object inherits is no word", () => {
  expect(["valueOf", "__proto__", "water"].map(pieces.isKnown)).toEqual([false, false, true]);
});
