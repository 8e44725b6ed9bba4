import { describe, expect, it } from "vitest";
import { prepareText } from "../../../../shared/grader/read/prepare.ts";
import { conflictFlags, screenAnswer } from "../../../../shared/grader/screen/screen.ts";
import { findConflicts } from "../../../../shared/language/english/conflicts/conflicts.ts";
import { forgiveSpelling } from "../../../../shared/language/english/words/spelling.ts";

/** Every flag that the grader would show. Words that end in "ery" stand for those outside the vocabulary. */
function flagsOf(asked, wanted, given) {
  const [question, ...references] = [asked, ...[wanted].flat()].map(prepareText);
  const isKnown = (word) => !word.endsWith("ery");
  const answer = forgiveSpelling(prepareText(given), references, isKnown);
  return [
    ...screenAnswer(answer, { question, references, isKnown }),
    ...conflictFlags(findConflicts(answer, references[0], question)),
  ];
}

const CASES = [
  [
    "Why does a helium balloon rise?",
    "It is less dense than air.",
    {
      none: ["It is less dense so it rises", "It is less dense, which lifts it."],
      contradiction: ["It is less dense than steel."],
    },
  ],
  [
    "What do spiders use their webs for?",
    "They catch flies.",
    {
      none: ["Spiders catch flies", "Flies are caught by spiders.", "Flies get stuck in them."],
      contradiction: ["Flies catch spiders.", "Flies catch them"],
    },
  ],
  [
    "What is the heron's place in the pond?",
    "The heron hunts frogs.",
    {
      none: ["It hunts frogs.", "Frogs are hunted by it."],
      contradiction: ["Frogs hunt it.", "It is hunted by frogs."],
    },
  ],
  [
    "Why can diamond cut a window?",
    "It is harder than glass.",
    {
      none: ["Diamond is harder than glass.", "It is harder", "Glass is not harder than diamond."],
      contradiction: ["Glass is harder than diamond.", "Because glass is harder.", "Glass is harder than it is"],
    },
  ],
  [
    "What does exercise do to the heart?",
    "Exercise increases the pulse.",
    {
      none: ["The pulse increases with exercise.", "The pulse is increased by exercise."],
      contradiction: ["The pulse decreases with exercise.", "The pulse is decreased by exercise."],
    },
  ],
  [
    "What does a blast furnace do?",
    "It uses great heat to make iron and slag from ore and limestone.",
    {
      none: ["It makes slag and iron from limestone and ore.", "From ore and limestone it makes iron and slag."],
      contradiction: ["It makes ore and limestone from iron and slag."],
    },
  ],
  [
    "What does amylase do?",
    "Amylase breaks starch into sugars in the mouth.",
    {
      none: [
        "It digests starch, giving sugar.",
        "In the mouth, starch gets broken into sugars",
        "breaks starch into sugars",
      ],
      contradiction: [
        "Amylase breaks protein into sugars in the mouth.",
        "It breaks starch into sugars in the small intestine.",
        "Amylase breaks sugars into starch in the mouth.",
        "Amylase rarely breaks starch into sugars in the mouth.",
        "It is a myth that amylase breaks starch into sugars in the mouth.",
      ],
      keyword_list: ["amylase starch mouth enzyme", "mouth, starch, sugars, amylase"],
    },
  ],
  [
    "What is the capital of Peru?",
    "The capital of Peru is Lima.",
    {
      none: ["Lima", "Lima is the capital city of Peru.", "Lima, Peru"],
      contradiction: ["The capital of Peru is Cusco.", "cusco is the capital of peru", "I think it is Quito"],
      keyword_list: ["Lima, Cusco, Quito", "lima cusco quito"],
    },
  ],
  [
    "What happened at Hastings?",
    "William of Normandy defeated King Harold.",
    {
      none: ["King Harold was defeated by William of Normandy.", "King Harold lost to William of Normandy."],
      contradiction: ["King Harold defeated William of Normandy.", "King Harold beat William of Normandy."],
    },
  ],
  [
    "Which is faster, light or sound?",
    "Light travels much faster than sound.",
    {
      none: ["Light is far quicker than sound.", "Sound is slower than light.", "Sound is less fast than light."],
      contradiction: ["Sound is far faster than light.", "Sound moves quicker than light does."],
    },
  ],
  [
    "When does the alarm sound?",
    "It sounds when both doors are open and the lever is at 1.",
    {
      none: ["It sounds if both doors are open and the lever is at 1."],
      contradiction: [
        "It sounds when both doors are open or the lever is at 1.",
        "It sounds when either door is open and the lever is at 1.",
        "It sounds unless both doors are open and the lever is at 1.",
      ],
    },
  ],
  ["When is the output 1?", "It is 1 if the inputs are 1.", { number_mismatch: ["It is 1 if the inputs are 0."] }],
  [
    "What does a pigment do?",
    ["It gives the fibre its colour.", "It gives the fibre its hue."],
    {
      none: ["It gives the fiber its color.", "So it gives the fibre its hue."],
      contradiction: ["It gives the fibre its strength."],
    },
  ],
  [
    "In what order do a moth's stages come?",
    "Egg, larva, pupa, adult.",
    { none: ["egg then larva then pupa then adult"], contradiction: ["egg pupa larva adult"] },
  ],
  ["Spell the word for 'needed'.", "necessary", { none: ["It is necessary"], contradiction: ["necessery"] }],
  ["Give the past tense of 'eat'.", "I ate.", { none: ["ate"], contradiction: ["I eat."] }],
  ["When does water boil?", "100 degrees", { none: ["at 100 degrees"], number_mismatch: ["more than 100 degrees"] }],
  ["Differentiate sin x.", "cos x", { none: ["cos(x)"], number_mismatch: ["-cos x", "cos 2x"] }],
  [
    "Who proposed natural selection?",
    "Charles Darwin",
    { none: ["Darwin"], contradiction: ["Erasmus Darwin"], keyword_list: ["Darwin, Newton, Mendel"] },
  ],
  ["What is the genotype?", "Tt", { none: ["tT", "It is Tt."], number_mismatch: ["TT", "tt", "It is TT."] }],
  ["Cross TT with tt.", "All are Tt.", { none: ["TT and tt give Tt."], number_mismatch: ["All are TT."] }],
  ["Write carbon monoxide.", "CO", { none: ["co"], number_mismatch: ["Co", "CO2"] }],
  ["What is the output?", "500 MW", { none: ["500 Mw", "500 megawatts"], number_mismatch: ["500 mW"] }],
  ["State the second law.", "F = ma", { none: ["F = m * a", "ma = F"], number_mismatch: ["F = mv", "F = m/a"] }],
  [
    "How fast is binary search?",
    "O(log n), since the range is halved.",
    { none: ["O(log(n)) as the range is halved"], number_mismatch: ["O(n log n), since the range is halved."] },
  ],
  ["How should a teacher reward it?", "Give it full marks.", { none: ["The work should get full marks from her."] }],
];

describe.each(CASES)("%s %s", (question, references, outcomes) => {
  const rows = Object.entries(outcomes).flatMap(([flag, answers]) => answers.map((answer) => [answer, flag]));
  it.each(rows)("%s: %s", (answer, flag) => {
    expect(flagsOf(question, references, answer)).toEqual(flag === "none" ? [] : [flag]);
  });
});

it("keeps capitals in the key only where they change the meaning", () => {
  const keysOf = (...texts) => new Set(texts.map((text) => prepareText(text).key)).size;
  expect([keysOf("Tt", "TT", "tt"), keysOf("AaBb", "AABb"), keysOf("Co", "CO"), keysOf("5 mW", "5 MW")]).toEqual([
    3, 2, 2, 2,
  ]);
  expect([
    keysOf("DNA", "dna"),
    keysOf("pH", "PH"),
    keysOf("No", "NO"),
    keysOf("World War II", "world war ii"),
  ]).toEqual([1, 1, 1, 1]);
});
