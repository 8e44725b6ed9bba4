import { describe, expect, test, vi } from "vitest";
import { ensureExport, readExport } from "../../../cli/models/ensure-export.ts";
import { runtime } from "../../../node/runtime.ts";
import { TaskError, TooMuchWorkError } from "../../../shared/errors.ts";
import { loadGrader } from "../../../shared/grader/load-grader.ts";
import { Network } from "../../../shared/runtime/network.ts";

const files = await readExport(await ensureExport("fast"));
const grader = await loadGrader(runtime, files);

const task = {
  question: "Why do we see lightning before we hear thunder?",
  references: ["Light travels much faster than sound."],
};
const GOOD = "Because light moves through the air faster than sound does.";
const VAGUE = "The flash gets here quickly.";
const WRONG = "Clouds rub together and make electricity.";
const FULL_MARKS = [
  "is quicker than",
  "travels faster than",
  "outruns",
  "has a higher speed than",
  "is far faster than",
]
  .flatMap((words) => [`Light ${words} sound.`, `The light ${words} the sound waves.`])
  .map((answer) => ({ answer, score: 5 }));

async function encodedTexts(work) {
  const encode = vi.spyOn(Network.prototype, "encode");
  await work();
  const count = encode.mock.calls.length;
  encode.mockRestore();
  return count;
}

describe("a grade", () => {
  test("is higher for a better answer", async () => {
    const [good, wrong] = await grader.gradeBatch(task, [GOOD, WRONG]);
    expect(good).toMatchObject({ score: 5, needsReview: false, flags: [] });
    expect(wrong.score).toBeLessThanOrEqual(1);
  });

  test("is the same alone, in a batch, at once with others, and from another process's empty caches", async () => {
    const marked = { ...task, examples: [{ answer: WRONG, score: 0 }, ...FULL_MARKS], explain: true };
    const answers = [GOOD, VAGUE, "", "Sound is slow. ".repeat(20)];
    const batch = await grader.gradeBatch(marked, answers);
    expect(await Promise.all(answers.map((answer) => grader.grade(marked, answer)))).toEqual(batch);
    expect(await (await loadGrader(runtime, files)).gradeBatch(marked, answers.toReversed())).toEqual(
      batch.toReversed(),
    );
  });

  test("has the same share of full marks on every scale", async () => {
    const shares = [];
    for (const maxScore of [0.5, 1, 2, 5, 7, 100]) {
      const examples = [
        { answer: WRONG, score: 0 },
        { answer: GOOD, score: maxScore * 0.8 },
      ];
      shares.push((await grader.grade({ ...task, maxScore, examples }, VAGUE)).expected / maxScore);
    }
    for (const share of shares) expect(share).toBeCloseTo(shares[0], 9);
  });

  test("falls from lenient to strict", async () => {
    const [lenient, normal, strict] = await Promise.all(
      ["lenient", "normal", "strict"].map((strictness) => grader.grade({ ...task, strictness }, VAGUE)),
    );
    expect(lenient.expected).toBeGreaterThan(normal.expected);
    expect(normal.expected).toBeGreaterThan(strict.expected);
  });

  test("goes by the reference that suits the answer best", async () => {
    const references = ["Thunder is delayed by the distance.", ...task.references];
    const grade = await grader.grade({ ...task, references }, GOOD);
    expect(grade).toMatchObject({ score: 5, needsReview: false });
    expect(await grader.grade({ ...task, references: references.toReversed() }, GOOD)).toEqual(grade);
  });

  test("allows for the luck of several references, but not of one written twice", async () => {
    const gradeWith = (other) => grader.grade({ ...task, references: [...task.references, other] }, VAGUE);
    const alone = await grader.grade(task, VAGUE);
    expect((await gradeWith("Radio waves beat pressure waves.")).expected).toBeLessThan(alone.expected);
    expect(await gradeWith(task.references[0].toUpperCase())).toEqual(alone);
  });

  test("of full marks needs review if one of the teacher's key points is missing", async () => {
    const keyPoints = ["Light travels faster than sound", "Both start at the same moment"];
    expect(await grader.grade({ ...task, keyPoints }, GOOD)).toMatchObject({ score: 5, needsReview: true });
    expect((await grader.grade({ ...task, keyPoints }, `${GOOD} Both start at one moment.`)).needsReview).toBe(false);
    expect((await grader.grade({ ...task, keyPoints, examples: FULL_MARKS }, GOOD)).needsReview).toBe(false);
  });

  test("of a fragment of the reference is never a silent high mark", async () => {
    const parts = ["Roots anchor the plant in the soil", "absorb water and minerals", "store starch for winter"];
    const roots = { question: "What do roots do?", references: [`${parts.join(", ")}.`] };
    for (const { score, needsReview } of await grader.gradeBatch(roots, parts))
      expect(score < 3.5 || needsReview).toBe(true);
    expect(await grader.grade(roots, `They ${parts.toReversed().join(", ")}.`)).toMatchObject({
      score: 5,
      needsReview: false,
    });
  });

  test("needs review below reviewBelow", async () => {
    const { confidence } = await grader.grade(task, GOOD);
    expect((await grader.grade({ ...task, reviewBelow: confidence }, GOOD)).needsReview).toBe(false);
    expect((await grader.grade({ ...task, reviewBelow: confidence + 0.001 }, GOOD)).needsReview).toBe(true);
  });

  test("works on a reference of one word, and on one of 400", async () => {
    const capital = { question: "What is the capital of Peru?", references: ["Lima"] };
    const [right, wrong] = await grader.gradeBatch(capital, ["It is Lima.", "It is Cusco."]);
    expect(right.score).toBe(5);
    expect(wrong.score <= 2.5 || wrong.needsReview).toBe(true);

    const sentences = ["copper", "granite", "timber", "rubber", "cotton"].flatMap((material) =>
      ["heated", "frozen", "soaked", "stretched", "polished"].map(
        (verb) => `When the ${material} sample is ${verb} in the laboratory, its surface changes and its mass stays.`,
      ),
    );
    const long = { references: [sentences.join(" ")] };
    const [most, little] = await grader.gradeBatch(long, [sentences.slice(1).join(" "), "We used a laboratory."]);
    expect(most).toMatchObject({ score: 5, flags: [] });
    expect(little.score).toBeLessThanOrEqual(2.5);
    expect(await grader.grade(long, sentences.slice(0, 2).join(" "))).toMatchObject({ needsReview: true });
  });

  test.each([
    ["Sound travels much faster than light.", "contradiction"],
    ["Light does not travel much faster than sound.", "contradiction"],
    ["La lumière se déplace beaucoup plus vite que le son.", "unsupported_language"],
    [`${GOOD} ${Array.from({ length: 600 }, (_, i) => `then ${i},`).join(" ")}`, "too_long"],
  ])("is never a confident full mark for answer %#", async (answer, flag) => {
    const grade = await grader.grade(task, answer);
    expect(grade.flags).toContain(flag);
    expect(grade.needsReview).toBe(true);
    expect(grade.score > 2.5 && grade.confidence > 0.6).toBe(false);
  });
});

describe("marked examples", () => {
  test("give an equal answer the teacher's own mark", async () => {
    const examples = [{ answer: VAGUE, score: 3.25 }];
    const grade = await grader.grade({ ...task, examples }, "<p>the FLASH gets here  quickly</p>");
    expect(grade).toMatchObject({ score: 3.25, expected: 3.25, confidence: 1, needsReview: false });
  });

  test("move a similar answer, and leave an unlike one", async () => {
    const marked = { ...task, examples: [{ answer: VAGUE, score: 5 }] };
    const answers = ["The flash gets here very quickly.", WRONG];
    const [before, after] = [await grader.gradeBatch(task, answers), await grader.gradeBatch(marked, answers)];
    expect(after[0].expected).toBeGreaterThan(before[0].expected + 1);
    expect(after[1].expected).toBeCloseTo(before[1].expected, 1);
  });

  test("that conflict send their answer to review, and do not unsettle others", async () => {
    const marked = { ...task, examples: [0, 5].map((score) => ({ answer: VAGUE, score })) };
    const [same, good, wrong] = await grader.gradeBatch(marked, [VAGUE, GOOD, WRONG]);
    expect(same).toMatchObject({ expected: 2.5, confidence: 0.5, needsReview: true });
    expect(good.score).toBe(5);
    expect(wrong.score).toBeLessThanOrEqual(1);
  });

  test("that all have full marks lift no wrong answer", async () => {
    const answers = [WRONG, "Sound is far faster than light.", "Light is not quicker than sound."];
    const before = await grader.gradeBatch(task, answers);
    const after = await grader.gradeBatch({ ...task, examples: FULL_MARKS }, answers);
    for (const [i, { expected }] of after.entries()) expect(expected).toBeLessThan(before[i].expected + 0.1);
  });

  test("are seen when the caller changes its array in place", async () => {
    const marked = { ...task, examples: [{ answer: VAGUE, score: 1 }] };
    await grader.grade(marked, VAGUE);
    marked.examples[0].score = 4;
    expect((await grader.grade(marked, VAGUE)).score).toBe(4);
  });

  test("are encoded once, or never if their stored encodings still hold", async () => {
    const examples = [{ answer: WRONG, score: 0 }, ...FULL_MARKS];
    const stored = [];
    for (const example of examples)
      stored.push({ ...example, encoding: await grader.encodeExample(task, example.answer) });
    const other = await loadGrader(runtime, files);
    expect(await encodedTexts(() => other.grade({ ...task, examples: stored }, VAGUE))).toBe(3);
    expect(await encodedTexts(() => other.grade({ ...task, examples }, GOOD))).toBe(1);
    expect(await other.grade({ ...task, examples: stored }, VAGUE)).toEqual(
      await grader.grade({ ...task, examples }, VAGUE),
    );

    const edited = { ...task, references: ["Sound is slower than light."] };
    expect(await other.grade({ ...edited, examples: stored }, VAGUE)).toEqual(
      await grader.grade({ ...edited, examples }, VAGUE),
    );
  });
});

test("an explanation aligns the two texts' words, and places its spans in the answer as sent", async () => {
  const answer = "<p>Sound is <b>slow</b>, and light travels faster.</p>";
  const { points, alignment } = await grader.grade(
    { ...task, keyPoints: ["Light travels faster"], explain: true },
    answer,
  );
  expect(points).toMatchObject([{ text: "Light travels faster", status: "covered" }]);
  expect(points[0].spans.map(({ start, end }) => answer.slice(start, end)).join(" ")).toBe("light travels faster");
  const row = alignment.plan[alignment.reference.indexOf("light")];
  expect(alignment.answer[row.indexOf(Math.max(...row))]).toBe("light");
});

test.each([
  [{ references: ["Right.", "<p>&nbsp;</p>"] }, "references.1"],
  [{ references: [] }, "references"],
  [{ step: 6 }, "step"],
  [{ maxScore: 0 }, "maxScore"],
  [{ examples: [{ answer: "Yes.", score: 6 }] }, "examples.0.score"],
  [{ references: "Light is faster." }, "references"],
  [{ references: undefined }, "references"],
  [{ references: ["Light is faster.", 7] }, "references.1"],
  [{ question: 7 }, "question"],
  [{ keyPoints: "Light" }, "keyPoints"],
  [{ examples: {} }, "examples"],
  [{ examples: [{ answer: "Yes.", score: "3" }] }, "examples.0"],
  [{ examples: [null] }, "examples.0"],
  [{ reviewBelow: 60 }, "reviewBelow"],
])("a task with %j is refused at its field", async (fault, field) => {
  const error = await grader.grade({ ...task, ...fault }, GOOD).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(TaskError);
  expect(error.field).toBe(field);
});

test("a task or answer of the wrong type is refused at its field", async () => {
  await expect(grader.grade(undefined, GOOD)).rejects.toMatchObject({ field: "task" });
  await expect(grader.grade(task, 42)).rejects.toMatchObject({ field: "answer" });
  await expect(grader.gradeBatch(task, GOOD)).rejects.toMatchObject({ field: "answers" });
  await expect(grader.gradeBatch(task, [GOOD, null])).rejects.toMatchObject({ field: "answers.1" });
  await expect(grader.encodeExample({}, GOOD)).rejects.toMatchObject({ field: "references" });
});

test("too much work is refused before any text is encoded", async () => {
  const long = (start) => Array.from({ length: 700 }, (_, i) => start + i).join(" ");
  const heavy = { references: Array.from({ length: 16 }, (_, i) => long(i)) };
  const refused = () =>
    expect(grader.gradeBatch(heavy, new Array(200).fill(long(50)))).rejects.toThrow(TooMuchWorkError);
  expect(await encodedTexts(refused)).toBe(0);
});

describe("the longest texts", () => {
  const longest = (words) => `${words} `.repeat(10_000).slice(0, 10_000);

  test("as 32 key points are explained by their beginnings, and flagged", async () => {
    const keyPoints = [...Array(31).fill(longest("Rain falls.")), longest(GOOD)];
    const { points, flags, needsReview } = await grader.grade({ ...task, keyPoints, explain: true }, GOOD);
    expect(points.map(({ text }) => text)).toEqual(keyPoints);
    expect(points.map(({ status }) => status)).toEqual([...Array(31).fill("missing"), "covered"]);
    expect({ flags, needsReview }).toEqual({ flags: ["too_long"], needsReview: true });
  });

  test("as a reference give the points of the part that was read", async () => {
    const { points, alignment } = await grader.grade({ references: [longest(GOOD)], explain: true }, longest("a ,"));
    expect(points.length).toBeLessThanOrEqual(alignment.reference.filter((word) => word === "light").length);
    expect(alignment.answer).toHaveLength(grader.manifest.maxTokens);
  });

  test("in a batch too large to hold get the grades that they get alone", async () => {
    const answers = [GOOD, ...Array(5).fill(longest("a b")), "", longest(VAGUE), WRONG];
    const alone = await Promise.all(answers.map((answer) => grader.grade(task, answer)));
    expect(await grader.gradeBatch(task, answers)).toEqual(alone);
  });
});

test("key points without explain are not charged for an alignment", async () => {
  const paragraph = `${GOOD} `.repeat(10);
  const keyed = { references: [paragraph], keyPoints: [GOOD] };
  expect(await grader.gradeBatch(keyed, Array(100).fill(paragraph))).toHaveLength(100);
});

test("examples and references that outgrow their caches are still encoded only once", async () => {
  const unlimited = await loadGrader(runtime, files, { workLimitMs: Infinity });
  // Spaces weigh on a cache, and cost no time.
  const examples = Array.from({ length: 150 }, (_, at) => ({ answer: `It takes ${at} s.`.padEnd(10_000), score: 1 }));
  await unlimited.grade({ ...task, examples }, GOOD);
  expect(await encodedTexts(() => unlimited.grade({ ...task, examples }, VAGUE))).toBe(1);
  const oneMore = [...examples, { answer: WRONG, score: 0 }];
  expect(await encodedTexts(() => unlimited.grade({ ...task, examples: oneMore }, VAGUE))).toBe(2);

  const references = ["a", "b", "c", "d", "e"].map((name) => `${name} ${`${GOOD} `.repeat(70)}`);
  await unlimited.grade({ references }, GOOD);
  expect(await encodedTexts(() => unlimited.grade({ references }, VAGUE))).toBe(1);
});
