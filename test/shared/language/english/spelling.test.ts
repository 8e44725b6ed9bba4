import { expect, it } from "vitest";
import { prepareText } from "../../../../shared/grader/read/prepare.ts";
import { forgiveSpelling } from "../../../../shared/language/english/words/spelling.ts";
import { knowing } from "../../grader/read/known-words.ts";

const isKnown = knowing("parliament government heat heap trial trail cell necessary");
const forgive = (answer, source) => forgiveSpelling(prepareText(answer), [prepareText(source)], isKnown);

it.each([
  ["parliment", "parliament"],
  ["govermnent", "government"],
  ["neccesary", "necessary"],
  ["mitocondria", "mitochondria"],
  ["photosinthesys", "photosynthesis"],

  ["exothermik", "exothermic"],
  ["celll", "cell"],
  ["sulphur", "sulfur"],
])("reads %s as %s", (slip, word) => {
  expect(forgive(slip, word).key).toBe(word);
});

it.each([
  ["trail", "trial"],
  ["heats", "heaps"],
  ["hypertonic", "hypotonic"],
  ["endocytosis", "exocytosis"],
  ["intracellular", "intercellular"],
  ["asymmetric", "symmetric"],
  ["insoluble", "soluble"],
  ["alkene", "alkane"],
  ["nitrite", "nitrate"],
  ["sulfide", "sulfite"],
  ["maltase", "maltose"],
  ["methanol", "ethanol"],
  ["meiosis", "mitosis"],
  ["adduction", "abduction"],
  ["adsorption", "absorption"],
  ["chromoplast", "chloroplast"],
  ["thiamine", "thymine"],
  ["snmp", "smtp"],
  ["trna", "mrna"],
  ["nadph", "nadh"],
  ["https", "http"],
  ["ipv6", "ipv4"],
  ["millimetres", "millilitres"],
  ["1815", "1816"],
])("never reads %s as %s", (term, other) => {
  expect(forgive(term, other).key).toBe(term);
});

it("leaves a slip that could be either of two words", () => {
  expect(forgive("bransh", "branch brandy brash").key).toBe("bransh");
});

it("keeps the slip's place in the answer", () => {
  expect(forgive("the parliment", "parliament").words[1]).toMatchObject({ text: "parliament", start: 4, end: 13 });
});
