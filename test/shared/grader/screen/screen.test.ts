import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { prepareText } from "../../../../shared/grader/read/prepare.ts";
import { screenAnswer } from "../../../../shared/grader/screen/screen.ts";
import { findConflicts } from "../../../../shared/language/english/conflicts/conflicts.ts";
import { forgiveSpelling } from "../../../../shared/language/english/words/spelling.ts";
import { seededRandom, shuffled } from "../../../../shared/random.ts";
import { knowing } from "../read/known-words.ts";

const CASES = [
  [
    "Why do leaves look green in daylight?",
    "Chlorophyll absorbs red and blue light and reflects green light.",
    {
      none: [
        "chlorophyll",
        "No idea, maybe the pigment?",
        "I don't know much about plants but green light bounces off",
        "Green light reflected, others absorbed",
        "Why do leaves look green in daylight? Chlorophyll.",
      ],
      blank: ["", "\u200b\n", "<div><br></div>", "???", "...", "—"],
      no_attempt: [
        "no idea",
        "I dont know, sorry",
        "Not sure",
        "N/A",
        "dunno",
        "I can't remember",
        "Enter your response here...",
        "I forgot",

        "no clue lol",
        "i have no idea what this means",
      ],
      copied_question: [
        "why do leaves look green in daylight",
        "Leaves look green in daylight because they are green.",
        "The reason is that daylight makes leaves look green",
      ],
      gibberish: [
        "asdfghjkl",
        "xkqjz vbnwq pfgtk zzrtq",
        "green green green green green green",
        "jjjjjjj",
        "sdfsdf sdfsdfsdf",
      ],
      keyword_list: [
        "light blue sun pigment reflects plant chlorophyll red absorbs energy",
        "light, blue, sun, pigment, reflects, plant, chlorophyll, red, absorbs",
        "blue reflects chlorophyll light absorbs",
        "the of green light a the chlorophyll absorbs of in red",
      ],
      unsupported_language: [
        "La clorofila refleja la luz verde y absorbe el resto.",
        "Weil das Chlorophyll grünes Licht reflektiert.",
        "Хлорофилл отражает зелёный свет",
        "叶绿素反射绿光",
        "الكلوروفيل يعكس الضوء",
        "Chlorofil odbija zielone światło",
        "Chlorofyl odráží zelené světlo",
        "Η χλωροφύλλη",
      ],
    },
  ],
  [
    "Is a whale a fish or a mammal?",
    "A mammal, since it breathes air.",
    {
      none: ["a mammal", "A whale is a mammal", "A whale is a mammal, not a fish", "fish"],
      copied_question: ["Is a whale a fish or a mammal"],
    },
  ],
  [
    "Does sound travel faster in water?",
    "Yes, as the particles are closer together.",
    { none: ["Sound does travel faster in water.", "no", "Yes"] },
  ],
  ["Sound travels faster in water.", "That statement holds for all liquids.", { none: ["True"] }],
  [
    "What is left in a perfect vacuum?",
    "No matter at all.",
    { none: ["nothing", "None", "0", "no", "not anything", "∅"] },
  ],
  ["Who wrote Beowulf?", "We do not know.", { none: ["unknown", "We don't know", "Nobody knows"] }],
  ["Which statement does nothing in Python?", "The pass statement", { none: ["pass"] }],
  ["Which element has atomic number 11?", "Sodium", { none: ["Na", "natrium"] }],
  ["What ends a statement in C?", ";", { none: [";", "a semicolon", " ; "], blank: [""] }],
  ["What ends a statement in C?", "A semicolon", { none: [";"] }],
  ["Which operator multiplies?", "The asterisk", { none: ["*"] }],
  [
    "Name some protocols.",
    "HTTP, FTP and SSH",
    { none: ["dhcp smtp snmp", "TCP, UDP, DHCP, SMTP, NTP", "SSH FTP HTTP", "https sftp xmpp"] },
  ],
  [
    "How do you copy a string in C?",
    "Call the library's copy function.",
    { none: ["strncpy", "strcpy(dst, src);", "strncpy strlcpy", "while (*d++ = *s++);"] },
  ],
  [
    "Which enzyme controls glycolysis?",
    "The third one in the pathway.",
    { none: ["phosphofructokinase", "PFK", "pfkfb"] },
  ],
  ["Give the matching strand.", "It pairs each base with its complement.", { none: ["TTGCCGTTCGGC", "GGGGGGGGGG"] }],
  [
    "Name the planets.",
    "Mercury, Venus, Earth, Mars, Jupiter, Saturn, Uranus and Neptune",
    {
      none: [
        "neptune uranus mars earth venus saturn jupiter mercury",
        "Mars, Venus, Earth, Saturn, Jupiter, Pluto, Uranus, Neptune, Mercury",
      ],
    },
  ],
  [
    "What do plants need?",
    "Plants need light, water, warmth and minerals from the soil.",
    { none: ["water, minerals, light, warmth, air", "minerals warmth water light"] },
  ],
  ["What is the wavelength?", "λ = v / f", { none: ["λ", "v/f = λ", "Δx over μ"] }],
  [
    "Which cities grew?",
    "Los Angeles, Las Vegas, El Paso",
    { none: ["Las Vegas and Los Angeles", "El Paso, Las Vegas, Los Angeles"] },
  ],
  ["Fill in the truth table.", "T T T F", { none: ["true true true true true", "1 1 1 1 1 1"] }],
  [
    "¿Qué es un átomo?",
    "Es la unidad más pequeña de un elemento.",
    { unsupported_language: ["partícula", "The smallest unit"], blank: [" "] },
  ],
];

const ENGLISH = CASES.flatMap(([question, reference, { none = [], no_attempt = [], keyword_list = [] }]) => [
  question,
  reference,
  ...none,
  ...no_attempt,
  ...keyword_list,
]);
const RARE = /^(?:dhcp|smtp|snmp|sftp|xmpp|https|str\w*cpy|phospho\w+|pfk\w*|[acgt]{6,}|natrium|chlorophyll)$/;
const isListed = knowing(...ENGLISH, "because they are reason makes");
const isKnown = (word) => isListed(word) && !RARE.test(word);
const screen = (question, reference, answer) =>
  screenAnswer(prepareText(answer), { question: prepareText(question), references: [prepareText(reference)], isKnown });

describe.each(CASES)("%s %s", (question, reference, outcomes) => {
  const rows = Object.entries(outcomes).flatMap(([flag, answers]) => answers.map((answer) => [answer, flag]));
  it.each(rows)("%s: %s", (answer, flag) => {
    expect(screen(question, reference, answer)).toEqual(flag === "none" ? [] : [flag]);
  });
});

it("catches the long words of several answers, however they are shuffled", () => {
  const reference = "The assembly met because the crown was bankrupt and bread had become dear.";
  const words = `${reference} They wanted that taxes should fall upon nobles with land`.match(/[a-z]{4,}/gi);
  for (let seed = 0; seed < 50; seed++)
    expect(screen("Why did it meet?", reference, shuffled(words, seededRandom(seed)).join(" "))).toEqual([
      "keyword_list",
    ]);
});

it("takes any text at all, and finds no fault with the reference itself", () => {
  const pieces = "not no or and the if more less 1 - / ^ = ( , . m from to by than because constructor __proto__".split(
    " ",
  );
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.array(fc.constantFrom(...pieces), { maxLength: 25 }).map((words) => words.join(" ")),
  );
  fc.assert(
    fc.property(text, text, text, (...raws) => {
      const [answer, reference, question] = raws.map(prepareText);
      const context = { question, references: [reference], isKnown };
      screenAnswer(forgiveSpelling(answer, [reference, question], isKnown), context);
      findConflicts(answer, reference, question);
      if (reference.key)
        expect(screenAnswer(reference, context).filter((flag) => flag !== "unsupported_language")).toEqual([]);
    }),
    { seed: 1, numRuns: 1500 },
  );
});
