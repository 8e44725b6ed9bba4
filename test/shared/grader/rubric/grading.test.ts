import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ensureExport, readExport } from "../../../../cli/models/ensure-export.ts";
import { openLocalJudge } from "../../../../node/local-judge.ts";
import { runtime } from "../../../../node/runtime.ts";
import { TooMuchWorkError } from "../../../../shared/errors.ts";
import { Precedents } from "../../../../shared/grader/examples/precedents.ts";
import { loadGrader } from "../../../../shared/grader/load-grader.ts";
import { markByHand, rubrics, SEEDED } from "./rubrics.ts";

const files = await readExport(await ensureExport("fast"));
const grader = await loadGrader(runtime, files);

const metIn = ({ items }) => items.filter(({ met }) => met).map(({ id }) => id);
const quotedBy = (answer, { spans }) => spans.map(({ start, end }) => answer.slice(start, end));
const byRule = (match, text, answer, more = {}) =>
  grader.grade({ rubric: [{ text, match, points: 1, ...more }] }, answer);

describe("a number", () => {
  test.each([
    [
      "2.5 km",
      [
        "2500 m",
        "2.5e3 metres",
        "2,5 km",
        "5/2 km",
        "2½ Km",
        "2.5 × 10³ m",
        "2.5E+3m",
        "2 500 m",
        "2,500 meters",
        "two and a half kilometres",
        "It is 2.5 km in all.",
        "5 km / 2 = 2.5 km",
        "<p>2.5&nbsp;km</p>",
        String.raw`\(2.5 \times 10^{3}\) m`,
      ],
      ["25 km", "-2.5 km", "2.5 kg", "2.5 km/h", "2.5 m", "2.5", "not 2.5 km", "2.51 km", "3 km rather than 2.5 km"],
    ],
    [
      "9.8 m/s2",
      ["9.8 m s^-2", "9.8 m/s/s", "9.8 N/kg", "980 cm/s²", "9.8 metres per second squared", "9.8 m s-2", "9.8 m·s⁻²"],
      ["9.8 m/s", "9.8 m"],
    ],
    ["4.2 kJ/(kg K)", ["4200 J/kg/K", "4.2 J/g°C", "4200 J kg^-1 K^-1"], ["4200 J/kg"]],
    ["100 °C", ["373.15 K", "212°F", "100 degrees Celsius"], ["100 K", "100 °F"]],
    ["3 mW", ["0.003 W", "3 milliwatts"], ["3 MW"]],
    ["4.7 kΩ", ["4700 ohms", "4700 Ω"], ["4.7 Ω"]],
    ["2 A", ["2000 mA", "2 amps"], ["2 a day"]],
    ["0.5", ["1/2", "50%", ".5", "a half", "0.50 of them"], ["0.5%", "5"]],
    ["1024", ["2^10", "1,024 bytes"], ["2^9"]],
    ["-40", ["minus forty", "x = −40"], ["40"]],
    ["135 min", ["2 h 15 min", "2 hours and 15 minutes", "2 h 15 min 0 s"], ["2 h or 15 min", "15 min 2 h"]],
    ["36 h", ["a day and a half", "1 day and a half"], ["half a day"]],
    ["3e8", ["3*10**8"], ["3*10**9"]],
    ["$12", ["12 dollars", "$12.00"], ["€12"]],
    ["0 ± 0.1", ["-0.1", "0.05"], ["0.11"]],
  ])("%s", async (text, right, wrong) => {
    const answers = [...right, ...wrong];
    const grades = await grader.gradeBatch({ rubric: [{ text, match: "number", points: 1 }] }, answers);
    expect(answers.filter((_, at) => grades[at].score === 1)).toEqual(right);
    expect(right.filter((_, at) => grades[at].needsReview)).toEqual([]);
  });

  test("is met within its tolerance and not beyond it, in any unit and notation", async () => {
    const units = fc.constantFrom(["m", 1], ["km", 1e3], ["cm", 1e-2], ["millimetres", 1e-3], ["ft", 0.3048]);
    const notations = fc.constantFrom(
      (value) => value.toFixed(8),
      (value) => value.toFixed(8).replace(".", ","),
      (value) => value.toExponential(7),
      (value) => value.toExponential(7).replace(/e\+?/, " x 10^"),
    );
    const [metres, percent, off] = [
      fc.integer({ min: 1, max: 99_999 }),
      fc.integer({ min: 1, max: 20 }),
      fc.constantFrom(0, 0.9, -0.9, 1.1, -1.1),
    ];
    const property = fc.asyncProperty(
      metres,
      percent,
      off,
      units,
      notations,
      async (wanted, percent, off, [unit, size], write) => {
        const answer = `It is ${write((wanted * (1 + (off * percent) / 100)) / size)} ${unit} long.`;
        const { score } = await byRule("number", `${wanted} m`, answer, { tolerance: percent / 100 });
        expect(score, answer).toBe(Number(Math.abs(off) < 1));
      },
    );
    await fc.assert(property, SEEDED);
  });

  test.each([
    "2.5 km or 3 km",
    "2.5",
    "2.5 m",
    "It isn't 2.5 km",
    "less than 2.5 km",
    "2-2.5 km",
    "2 or 2.5 km",
    "2,500 km",
    "2.500 m",
    "√2.5 km",
  ])("%j goes to review", async (answer) => {
    expect((await byRule("number", "2.5 km", answer)).needsReview).toBe(true);
  });

  test("beside the question's own numbers and another item's, it is no guess", async () => {
    const rubric = ["8 m", "3 m"].map((text) => ({ text, match: "number", points: 1 }));
    const task = { question: "A 10 m rope loses 2 m, then 5 m. What is left each time?", rubric };
    const answer = "Of the 10 m, first <b>800 cm</b> and then 3 m.";
    const grade = await grader.grade(task, answer);
    expect(grade).toMatchObject({ score: 2, needsReview: false });
    expect(grade.items.map((item) => quotedBy(answer, item))).toEqual([["800 cm"], ["3 m"]]);
  });

  test("earns only the best of the ranges that hold it", async () => {
    const of = [
      { text: "1900 ± 5", points: 1, match: "number" },
      { text: "1900", points: 2, match: "number" },
    ];
    const grades = await grader.gradeBatch({ rubric: [{ any: 1, of }] }, ["1900", "1903", "1910"]);
    expect(grades.map(({ score, needsReview }) => [score, needsReview])).toEqual([
      [2, false],
      [1, false],
      [0, false],
    ]);
  });
});

test.each([
  [
    "CO",
    ["CO", "It is CO.", "<p>CO</p>", "a CO-rich gas"],
    ["Co", "co", "CO2", "CO₂", "COOH", "not CO", "<s>CO</s> NO"],
  ],
  ["C", ["C", "(C)"], ["C++", "C#", "c"]],
  ["Na+", ["Na+ ions"], ["Na", "Na-"]],
  ["H2O", ["H₂O", "H<sub>2</sub>O"], ["H2O2"]],
  ["x^2", ["x²", "x<sup>2</sup>"], ["x2", "-x^2", "x^23"]],
  ["5", ["5.", "x = 5"], ["-5", "5.2", "0.5", "15"]],
  ["<", ["a < b"], ["a <= b"]],
  ["<br>", ["Use <br> there", "&lt;br&gt;"], ["br"]],
  ["IS NOT NULL", ["WHERE x IS  NOT\nNULL"], ["WHERE x IS NULL"]],
  ["None", ["None"], ["none"]],
])("the exact text %s", async (text, right, wrong) => {
  const answers = [...right, ...wrong];
  const grades = await grader.gradeBatch(
    { references: ["Something else."], rubric: [{ text, match: "exact", points: 1 }] },
    answers,
  );
  expect(answers.filter((_, at) => grades[at].score === 1)).toEqual(right);
});

test.each([
  ["Co or CO", true],
  ["Co, not CO", false],
  ["Li, Co, Zn, Fe, Cu", true],
  ["Co and Ni", false],
])("of two exact symbols, whether %j goes to review", async (answer, needsReview) => {
  const of = ["Co", "Ni", "Pd"].map((text) => ({ text, match: "exact", points: 1 }));
  expect(await grader.grade({ rubric: [{ any: 2, of }] }, answer)).toMatchObject({ needsReview });
});

test("sums, groups and misconceptions give the mark that is worked out by hand", async () => {
  const ticks = fc.subarray(Array.from({ length: 10 }, (_, at) => String(at + 1)));
  const property = fc.asyncProperty(
    rubrics(),
    ticks,
    fc.option(fc.integer({ min: 1, max: 9 }), { nil: undefined }),
    async (shape, ticked, maxScore) => {
      let place = 0;
      const asRule = ({ points }) =>
        ++place % 2 ? { text: `K${place}`, match: "exact", points } : { text: `${place} kg`, match: "number", points };
      const rubric = shape.map((entry) => (entry.of ? { any: entry.any, of: entry.of.map(asRule) } : asRule(entry)));
      const answer = `We found ${ticked.map((id) => (id % 2 ? `K${id}` : `${id}000 g`)).join(" and ")} there.`;
      const grade = await grader.grade({ rubric, maxScore }, answer);
      expect(metIn(grade)).toEqual(ticked.filter((id) => id <= place));
      expect(grade.score).toBe(markByHand(rubric, ticked, maxScore));
      const total = grade.items.reduce((sum, { met, points }) => sum + (met ? points : 0), 0);
      expect(grade.score).toBe(Math.min(grade.maxScore, Math.max(0, total)));
    },
  );
  await fc.assert(property, SEEDED);
});

const BREAD = {
  question: "Why does bread dough rise?",
  rubric: [
    { id: "yeast", text: "Yeast ferments the sugar", points: 1, feedback: "What does the yeast do?" },
    {
      id: "gas",
      text: "Carbon dioxide is produced",
      alternatives: ["It gives off CO2"],
      points: 2,
      feedback: "Name the gas.",
    },
    { id: "air", text: "The dough soaks up air from the room", points: -1, feedback: "It rises in a closed bag too." },
  ],
};
const PESTS = {
  question: "Name two ways to keep slugs off lettuces.",
  rubric: [
    {
      any: 2,
      of: ["copper tape", "beer traps", "crushed eggshells", "pitfall traps"].map((text) => ({ text, points: 1 })),
    },
  ],
};

describe("items by meaning, on the first pass", () => {
  test.each([
    ["The yeast is fermenting sugars, and that produces carbon dioxide.", ["yeast", "gas"], 3, []],
    ["it gives off CO2", ["gas"], 2, ["What does the yeast do?"]],
    ["Yeast ferments the sugar, but no carbon dioxide is produced.", ["yeast"], 1, ["Name the gas."]],
    ["Yeast does not ferment the sugar.", [], 0, ["What does the yeast do?", "Name the gas."]],
    [
      "Carbon dioxide is produced and the dough soaks up air from the room.",
      ["gas", "air"],
      1,
      ["What does the yeast do?", "It rises in a closed bag too."],
    ],
    ["Carbon dioxide is produced, not because it soaks up air from the room.", ["gas"], 2, ["What does the yeast do?"]],
    ["", [], 0, ["What does the yeast do?", "Name the gas."]],
  ])("%j", async (answer, met, score, feedback) => {
    const grade = await grader.grade(BREAD, answer);
    expect([metIn(grade), grade]).toMatchObject([met, { score, maxScore: 3, feedback }]);
  });

  test("spans lie in the answer as it was sent, and expected is the mean of the marks", async () => {
    const answer = "<p>Well, <i>yeast ferments the sugar</i>.</p>";
    const { items, expected } = await grader.grade({ ...BREAD, rubric: BREAD.rubric.slice(0, 2) }, answer);
    expect(items.map((item) => quotedBy(answer, item))).toEqual([["yeast ferments the sugar"], []]);
    expect(expected).toBeCloseTo(items[0].probability + 2 * items[1].probability, 2);
  });

  test.each([
    ["Beer traps.", 1, []],
    ["Neither beer traps nor copper tape", 0, []],
    ["Use beer traps and put copper tape round the pot.", 2, []],
    ["copper tape, beer traps, crushed eggshells, pitfall traps", 2, ["keyword_list"]],
    ["music, beer traps, sugar, copper tape, prayer", 2, ["keyword_list"]],
  ])("of any two, %j earns %d", async (answer, score, flags) => {
    expect(await grader.grade(PESTS, answer)).toMatchObject({
      score,
      flags,
      ...(flags.length && { needsReview: true }),
    });
  });

  test("one candidate of two is marked with confidence", async () => {
    expect(await grader.grade(PESTS, "Beer traps.")).toMatchObject({ score: 1, needsReview: false });
  });

  test("a term's neighbour is not taken for it with confidence", async () => {
    const { score, needsReview } = await grader.grade(
      { rubric: [{ text: "sodium chloride", points: 1 }] },
      "potassium chloride",
    );
    expect(score === 0 || needsReview).toBe(true);
  });

  test("a reference earns full marks, and an answer is graded alike alone and in a batch", async () => {
    const task = { ...BREAD, references: ["Microbes feed on it and make a gas."] };
    const answers = [task.references[0], "It is the yeast.", "Gas is made."];
    const grades = await grader.gradeBatch(task, answers);
    expect(grades[0].score).toBe(3);
    expect(await Promise.all(answers.map((answer) => grader.grade(task, answer)))).toEqual(grades);
  });
});

describe("examples", () => {
  const SLANG = "The little bugs munch on the sweet stuff";
  const others = [{ answer: "Because it is warm", score: 0, items: [] }];

  test("a tick counts at once, for an equal answer and for that item in one like it", async () => {
    const alike = "little bugs munch on all the sweet stuff";
    expect(metIn(await grader.grade(BREAD, alike))).toEqual([]);
    const { task } = new Precedents({ ...BREAD, references: [] }, [
      ...others,
      { answer: SLANG, score: 1, items: ["yeast"] },
    ]);
    const [equal, near] = await grader.gradeBatch(task, [SLANG, alike]);
    expect(equal).toMatchObject({ score: 1, confidence: 1, feedback: ["Name the gas."] });
    expect([metIn(equal), metIn(near), near.score]).toEqual([["yeast"], ["yeast"], 1]);
  });

  test("a bare score is given to an equal answer, and moves one like it", async () => {
    const [equal, near] = await grader.gradeBatch({ ...BREAD, examples: [...others, { answer: SLANG, score: 3 }] }, [
      SLANG,
      `${SLANG} in it`,
    ]);
    expect([equal.score, metIn(equal), near.score]).toEqual([3, ["yeast", "gas"], 3]);
  });

  test.each([
    ["exact", "KBr", "kbr"],
    ["exact", "False", "false"],
    ["exact", "i--;", "i--"],
    ["number", "7 Mm", "7 mm"],
  ])("with the %s item %j, no mark passes between it and %j", async (match, right, wrong) => {
    const rubric = [{ text: right, match, points: 1 }];
    const gradedAfter = (answer, items, next) =>
      grader.grade({ rubric, examples: [{ answer, score: items?.length ?? 1, items }] }, next);
    for (const items of [["1"], undefined])
      expect(await gradedAfter(right, items, wrong)).toMatchObject({ score: 0, needsReview: true });
    expect(await gradedAfter(wrong, [], right)).toMatchObject({ score: 1, needsReview: true });
    expect(await gradedAfter(wrong, ["1"], ` ${wrong} `)).toMatchObject({ score: 1, needsReview: false });
  });

  test("a tick of no item is refused", async () => {
    const examples = [{ answer: SLANG, score: 1, items: ["yeest"] }];
    await expect(grader.grade({ ...BREAD, examples }, "a")).rejects.toMatchObject({ field: "examples.0.items.0" });
  });
});

describe("with a judge", async () => {
  const { manifest } = await openLocalJudge();
  /** It finds the claims that `says` picks out, whatever the words. */
  function standIn(version, says) {
    const heard = [];
    const judge = async (hearings) => {
      heard.push(...hearings.map(({ claims }) => claims.map(({ text }) => text).join(" + ")));
      return hearings.map(({ claims }) => ({
        probabilities: claims.map(({ kind, text }) => (says.test(text) ? 0.999 : kind === "item" ? 0.001 : 0.5)),
      }));
    };
    return { version, heard, judge, cost: () => 100 };
  }
  async function judged(says) {
    const local = standIn("local", says);
    return {
      local,
      grader: await loadGrader(runtime, files, {
        judge: { manifest, open: async () => local, release: async () => {} },
      }),
    };
  }
  const REWORDED = "Tiny fungi digest what is sweet in it.";

  test("its verdict decides an item, and a change to one item is heard alone", async () => {
    const { local, grader } = await judged(/^Yeast ferments the sugar$/);
    const task = { ...BREAD, references: ["Fermentation makes a gas."], judge: "local" };
    const grade = await grader.grade(task, REWORDED);
    expect([metIn(grade), grade.judge, grade.model]).toEqual([["yeast"], "local", grader.judgedModel]);
    local.heard.length = 0;
    await grader.grade({ ...task, rubric: BREAD.rubric.with(2, { text: "Heat swells it", points: -1 }) }, REWORDED);
    expect(local.heard).toEqual(["Heat swells it"]);
  });

  test("however sure it is, a negated item is not met, one phrase earns one of a group, and rules alone decide theirs", async () => {
    const { local, grader } = await judged(/./);
    const withJudge = (task) => ({ ...task, judge: "local" });
    expect(metIn(await grader.grade(withJudge(BREAD), "Yeast does not ferment the sugar."))).not.toContain("yeast");
    expect(metIn(await grader.grade(withJudge(PESTS), "Beer traps."))).toEqual(["2"]);
    local.heard.length = 0;
    const grade = await grader.grade(withJudge({ rubric: [{ text: "CO", match: "exact", points: 1 }] }), "Co");
    expect([grade.score, local.heard]).toEqual([0, []]);
  });

  test("items × answers is refused before any is heard, or left to await the judge", async () => {
    const { local, grader } = await judged(/./);
    const task = { ...BREAD, judge: "local" };
    const answers = Array.from({ length: 50 }, (_, at) => `It takes ${at} hours.`);
    await expect(grader.gradeBatch(task, answers)).rejects.toThrow(TooMuchWorkError);
    const [waiting] = await grader.gradeBatch(task, answers.slice(0, 2), { allowanceMs: 0 });
    expect([waiting.awaitsJudge, waiting.judge, local.heard]).toEqual([true, "off", []]);
  });

  test("the remote judge reads all the items of an answer in doubt at once", async () => {
    const { grader } = await judged(/^$/);
    const remote = standIn("remote", /CO2/);
    const grade = await grader.grade({ ...BREAD, judge: "remote", reviewBelow: 1 }, REWORDED, { remote });
    expect([metIn(grade), grade.score, grade.judge, remote.heard.length]).toEqual([["gas"], 2, "remote", 1]);
  });
});

test("without a judge too, a large rubric on many long answers is refused", async () => {
  const rubric = Array.from({ length: 32 }, (_, at) => ({
    text: `Stage ${at} of the process makes the dough rise further`,
    points: 1,
  }));
  const answers = Array(200).fill("The dough rises. ".repeat(100));
  await expect(grader.gradeBatch({ rubric }, answers)).rejects.toThrow(TooMuchWorkError);
});

test("a large group counts for the work of its sums, and as many separate items do not", async () => {
  const items = Array.from({ length: 32 }, (_, at) => ({ text: `Stage ${at}`, points: 1 + at / 10 }));
  const limited = await loadGrader(runtime, files, { workLimitMs: 80 });
  await expect(limited.grade({ rubric: items }, "It rises.")).resolves.toBeDefined();
  await expect(limited.grade({ rubric: [{ any: 16, of: items }] }, "It rises.")).rejects.toThrow(TooMuchWorkError);
});
