import { describe, expect, it } from "vitest";
import { prepareText } from "../../../../shared/grader/read/prepare.ts";
import { conflictFlags } from "../../../../shared/grader/screen/screen.ts";
import { findConflicts } from "../../../../shared/language/english/conflicts/conflicts.ts";

const conflictsOf = (question, reference, answer) => findConflicts(...[answer, reference, question].map(prepareText));
const kindsOf = (...texts) => Object.entries(conflictsOf(...texts)).flatMap(([kind, holds]) => (holds ? [kind] : []));

const CASES = [
  [
    "What happens to price when supply falls?",
    "The price rises.",
    {
      none: [
        "It goes up.",
        "Prices increase",
        "It does not fall, it rises.",
        "I'm not sure but the price rises",
        "It rises rather than falls.",
      ],
      negation: [
        "The price doesn't rise.",
        "The price never rises",
        "It is false that the price rises.",
        "It fails to rise",
      ],
      opposite: ["The price falls.", "It drops", "The price gets lower."],
      hedge: [
        "It either rises or falls.",
        "It may or may not rise.",
        "The price rises. The price falls.",
        "rises/falls",
      ],
    },
  ],
  [
    "Why does oil not mix with water?",
    "Oil is nonpolar, so it does not dissolve in water.",
    {
      none: ["Oil is not polar.", "Oil is non-polar and insoluble in water", "It can't dissolve as it isn't polar."],
      negation: ["Oil is nonpolar, so it dissolves in water."],
      opposite: ["Oil is polar."],
    },
  ],
  [
    "Why does the cell swell?",
    "The solution is hypotonic, so water enters the cell.",
    {
      none: ["Water moves in by osmosis", "Not only is it hypotonic, water also enters."],
      opposite: ["The solution is hypertonic.", "Water leaves the cell."],
      negation: ["No water enters the cell."],
    },
  ],
  [
    "Do viruses have cells?",
    "No, viruses have no cells.",
    {
      none: ["No.", "No they don't", "Viruses lack cells."],
      opposite: ["Yes."],
      negation: ["Viruses have cells."],
    },
  ],
  [
    "How do metals and plastics differ?",
    "Plastics do not carry a current.",
    { none: ["Metals carry a current.", "Plastics block the current."] },
  ],
  [
    "What happened in 1939?",
    "Germany invaded Poland.",
    {
      none: ["Poland was invaded by Germany.", "The invasion of Poland by Germany"],
      reversal: ["Poland invaded Germany.", "Germany was invaded by Poland."],
    },
  ],
  [
    "Where does oxygen go in the lungs?",
    "Oxygen diffuses from the alveoli into the blood.",
    {
      none: ["It passes into the blood from the alveoli.", "The blood takes oxygen from the alveoli."],
      reversal: ["Oxygen diffuses from the blood into the alveoli.", "It moves to the alveoli from the blood"],
    },
  ],
  [
    "What does a solar cell do?",
    "It converts light energy into electrical energy.",
    {
      none: ["Electrical energy is made from light energy."],
      reversal: ["It converts electrical energy into light energy."],
    },
  ],
  [
    "Compare the planets.",
    "Jupiter is larger than Saturn.",
    {
      none: ["Saturn is smaller than Jupiter."],
      reversal: ["Saturn is larger than Jupiter."],
      opposite: ["Jupiter is smaller than Saturn."],
    },
  ],
  [
    "Why do we hear thunder late?",
    "Lightning is seen before thunder.",
    { none: ["Thunder comes after lightning."], reversal: ["Thunder is seen before lightning."] },
  ],
  [
    "Explain the famine.",
    "The crops failed because the river flooded.",
    {
      none: ["Because the river flooded, the crops failed.", "The river flooded, so the crops failed."],
      reversal: ["The river flooded because the crops failed.", "The crops failed, so the river flooded."],
    },
  ],
  [
    "Define density.",
    "mass / volume",
    { none: ["mass divided by volume", "mass per volume"], reversal: ["volume / mass"], opposite: ["mass * volume"] },
  ],
  ["Define density.", "Mass divided by volume.", { none: ["mass / volume"], reversal: ["Volume divided by mass."] }],
  [
    "When is the guard true?",
    "When count >= limit.",
    {
      none: ["limit <= count"],
      opposite: ["When count <= limit.", "count > limit"],
      reversal: ["When limit >= count."],
    },
  ],
  ["What joins them?", "The tendon connects muscle to bone.", { none: ["The tendon connects bone to muscle."] }],
  [
    "List the stages in order.",
    "Egg, larva, pupa, adult.",
    { none: ["egg then larva then pupa then adult"], reversal: ["Egg, pupa, larva, adult."] },
  ],
  [
    "Name the states of matter.",
    "Solid, liquid and gas.",
    { none: ["gas, solid, liquid", "Liquid, gas and solid", "solid liquid gas", "solid, liquid or gas"] },
  ],
  [
    "How does length affect a pendulum?",
    "If the cord is longer, the swing is slower.",
    {
      none: ["If the cord is shorter, the swing is faster."],
      opposite: ["If the cord is longer, the swing is faster."],
    },
  ],
  [
    "How do rates affect loans?",
    "If rates rise, borrowing falls. If rates fall, borrowing rises.",
    {
      none: ["If rates fall, borrowing rises. If rates rise, borrowing falls."],
      opposite: ["If rates rise, borrowing rises. If rates fall, borrowing falls."],
    },
  ],
  [
    "Compare the vessels.",
    "Arteries have thick walls and veins have thin walls.",
    {
      none: ["Veins have thin walls, while arteries have thick walls."],
      opposite: ["Arteries have thin walls and veins have thick walls."],
    },
  ],
  [
    "What is the capital of Australia?",
    "Canberra",
    {
      none: ["Canberra, not Sydney"],
      hedge: ["Sydney or Canberra", "Canberra or Perth or Sydney"],
      negation: ["Not Canberra"],
    },
  ],
  [
    "Is a whale a fish or a mammal?",
    "A whale is a mammal.",
    { none: ["a mammal, not a fish"], hedge: ["It is a fish or a mammal."], negation: ["It is not a mammal."] },
  ],
  [
    "When did the Western Roman Empire fall?",
    "The last emperor was deposed by Odoacer in 476.",
    {
      none: ["476", "In AD 476, after 500 years", "In the fifth century"],
      number: ["1453", "The last emperor was deposed by Odoacer in 467."],
      hedge: ["410 or 476"],
    },
  ],
  [
    "A car goes 100 km in 2 hours. What is its speed?",
    "50 km/h",
    {
      none: ["fifty kilometres per hour", "100 / 2 = 50", "50.0 km per hr", "50 kph"],
      number: ["50 m/s", "50 km", "200 km/h", "-50 km/h", "100 km/h", "50 mph"],
    },
  ],
  [
    "What is the chance of heads?",
    "0.5",
    { none: ["1/2", "50%", "½", ".50", "one half"], number: ["1/3", "5", "0.05"] },
  ],
  [
    "At what temperature does nitrogen boil?",
    "About -195.8 °C",
    { none: ["minus 195.8 degrees Celsius", "-195.79°C"], number: ["195.8 °C", "-195.8 °F", "-195.8 K"] },
  ],
  [
    "What is the speed of light?",
    "3 × 10⁸ m/s",
    {
      none: ["3*10^8 m/s", "3 x 10^8 m/s", "300,000,000 m/s", "3e8 m/s"],
      number: ["3 × 10⁶ m/s", "3 × 10⁻⁸ m/s", "3 × 10⁸ km/s", "8 × 10³ m/s"],
    },
  ],
  ["Solve the equations.", "x = 3, y = 7", { none: ["y = 7 and x = 3"], number: ["x = 7, y = 3", "x = 3, y = 8"] }],
  [
    "How many chambers has the heart?",
    "The human heart has four chambers, which keep the two kinds of blood apart.",
    { none: ["4"], number: ["It has two chambers.", "three"] },
  ],
  ["Which gas do we exhale?", "CO₂", { none: ["CO2", "carbon dioxide"], number: ["CO", "CO3"] }],
  ["What does bubble sort cost?", "O(n^2)", { none: ["O(n²)", "n squared"], number: ["O(n)", "O(n^3)"] }],
  [
    "Why does oil float?",
    "Oil is less dense than water.",
    { none: ["Water is denser than oil."], opposite: ["Oil is denser than water."] },
  ],
  ["Differentiate x^4.", "4x^3", { none: ["4*x³", "y = 4x^3"], number: ["4x^4", "4x", "x^3"] }],
  [
    "What kind of rock is basalt?",
    "Igneous",
    { none: ["igneous, not sedimentary"], hedge: ["igneous sedimentary metamorphic"] },
  ],
  ["How many sides has a hexagon?", "6", { hedge: ["4 5 6 7 8"] }],
  [
    "Who did what?",
    "Watt improved the engine and Arkwright built mills.",
    {
      none: ["Arkwright built mills and Watt improved the engine."],
      reversal: ["Arkwright improved the engine and Watt built mills."],
    },
  ],
  ["Relate the sets.", "Every integer is a rational.", { reversal: ["Every rational is an integer."] }],
  ["What does a seed need?", "The soil must be moist.", { none: ["It will not grow if the soil is not moist."] }],
  ["What does it cost?", "$1,250", { none: ["1250 dollars"], number: ["€1,250"] }],
];

describe.each(CASES)("%s %s", (question, reference, outcomes) => {
  const rows = Object.entries(outcomes).flatMap(([kind, answers]) => answers.map((answer) => [answer, kind]));
  it.each(rows)("%s: %s", (answer, kind) => {
    if (kind === "none") expect(kindsOf(question, reference, answer)).toEqual([]);
    else expect(kindsOf(question, reference, answer)).toContain(kind);
  });
});

it("flags words and numbers apart", () => {
  const flagsOf = (answer) => conflictFlags(conflictsOf("", "It gains 3 electrons.", answer));
  expect(flagsOf("It gains three electrons")).toEqual([]);
  expect(flagsOf("It gains 5 electrons.")).toEqual(["number_mismatch"]);
  expect(flagsOf("It loses 5 electrons.")).toEqual(["contradiction", "number_mismatch"]);
});
