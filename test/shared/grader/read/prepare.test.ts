import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { prepareText } from "../../../../shared/grader/read/prepare.ts";

const keyOf = (raw) => prepareText(raw).key;
const textsOf = (raw) => prepareText(raw).words.map(({ text }) => text);

it.each([
  [
    "Rome fell",
    '<p class="a" style=\'x:"y"\'>Ro<em>me</em>&#160;fell</p>',
    "<div>Rome</div><div>fell</div>",
    "Rome<br/>fell",
    "<p>Rome<p>fell",
  ],
  [
    "Rome fell",
    "<style>p { color: red }</style>Rome <!-- <b> -->fell<script>if (a<b) x()</script>",
    "<P>Rome<o:p></o:p> fell</P>",
  ],
  [
    "Rome fell",
    "\ufeffRo\u00adme\u2060 fell!",
    "ＲＯＭＥ　ｆｅｌｌ",
    "“Rome” fell…",

    "- Rome fell",
    "`Rome` fell",
  ],
  [
    "salt; sand",
    "<ol><li>salt</li><li>sand</li></ol>",
    "1. salt\n2. sand",
    "(1) salt (2) sand",
    "- salt\r\n- sand",
    "• salt • sand",
  ],
  ["cafe naive", "café naïve", "cafe\u0301 nai\u0308ve"],
  ["it can not", "it cannot", "It can’t", "it cant", "it can´t"],
  ["it is the moon", "It's the moon's"],
  ["a<b and c>d", "a &lt; b and c &gt; d", "<p>a&lt;b and c&gt;d</p>"],
  ["x^2", "x²", "x<sup>2</sup>", "x ^ 2"],
  ["10^-3", "10⁻³", "10<sup>&minus;3</sup>"],
  ["H2O", "H₂O", "H<sub>2</sub>O"],
  ["1500.5", "1,500.50", "1.500,5", "1500,5", "1\u202f500.5"],
  ["2000000", "2 million", "two million", "2 000 000", "2,000,000"],
  ["y = -12", "y=- 12", "y = –12", "y = minus twelve", "y = negative 12"],
  ["n - 1", "n-1", "n -1", "n − 1"],
  ["121", "one hundred and twenty-one"],
  ["0.25", ".25", "0,250", "zero point two five"],
  ["(3, 4)", "(3,4)"],
  ["a <= b", "a ≤ b"],
  ["a != b", "a ≠ b", "a =\u0338 b"],
  ["5%", "five percent", "5 per cent"],
  ["well known", "well-known"],
  ["the USA", "the U.S.A."],
])("reads other forms of %j alike", (plain, ...forms) => {
  for (const form of forms) expect(keyOf(form), form).toBe(keyOf(plain));
});

it.each([
  ["C", "C++", "C#", "C--"],
  ["7", "-7", "0.7", "70", "7%", "7!", "07", "$7"],
  ["102", "10²", "10.2", "10/2", "10:2", "10-2", "10 2"],
  ["a b", "a-b", "a+b", "a*b", "a<b", "a>b", "a<=b", "a=b", "a==b", "a!=b", "a&b", "a&&b", "a[b]", "a(b)"],
  ["(a+b)*c", "a+b*c", "a+(b*c)"],
  ["[0, 1)", "(0, 1]"],
  ["f(x)", "f'(x)", "f''(x)", "-f(x)", "!f(x)"],
  ["list", "list<int>", "list<b>", "list<Table>", "list[]", "list()", "*list", "&list"],
  ["Cl", "Cl-", "Cl⁺"],
  ["11/2", "1½"],
  ["&&", "||", ";", ":", "*", "()", "[]", '"', "_", "<p>", ""],
  ["price - cost", "price cost", "price + cost"],
  ["かき", "がき"],
])("tells %j from its neighbours", (...texts) => {
  expect(texts.map(keyOf)).toEqual([...new Set(texts.map(keyOf))]);
});

it("leaves a pronoun and a list of numbers alone", () => {
  expect(textsOf("the red one has one side")).toEqual(["the", "red", "one", "has", "1", "side"]);
  expect(keyOf("2,4,8")).toBe("2 4 8");
  expect(keyOf("one two three")).toBe("1 2 3");
});

it("parts blocks with punctuation, and cells with a space", () => {
  expect(textsOf("<ul><li>tin</li><li>lead</li></ul>")).toEqual(["tin", ";", "lead"]);
  expect(textsOf("<td>tin</td><td>lead</td>")).toEqual(["tin", "lead"]);
});

it("points each word at what was sent", () => {
  const raw = "<p>𝐓he <b>caf&eacute;</b> isn’t −5</p>";
  const slices = prepareText(raw).words.map(({ start, end }) => raw.slice(start, end));
  expect(slices).toEqual(["𝐓he", "caf&eacute;", "isn’t", "isn’t", "−5"]);
});

describe("for any text", () => {
  const settings = { seed: 1, numRuns: 1000 };
  const pieces = [
    ..."<>&;-.,'\"1 0a\n²½(^",
    "<p>",
    "</p>",
    "<!--",
    "-->",
    "&lt;",
    "<script>",
    "</script>",
    "one",
    "n't",
    "\ud83d",
    "İ",
  ];
  const anyText = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.string({ unit: fc.constantFrom(...pieces), maxLength: 40 }),
  );
  const prose = fc
    .array(fc.constantFrom(..."the acid isn't 3.5 x < > = & -2 twenty café, end.".split(" ")), { minLength: 1 })
    .map((words) => words.join(" "));

  it("gives words in order, within the text", () => {
    fc.assert(
      fc.property(anyText, (raw) => {
        const { words, key } = prepareText(raw);
        expect(key === "").toBe(words.length === 0);
        words.forEach(({ text, start, end }, i) => {
          expect(text).toMatch(/^\S+$/);
          expect(start >= (words[i - 1]?.start ?? 0) && start < end && end <= raw.length).toBe(true);
        });
      }),
      settings,
    );
  });

  it("ignores case, an editor's wrapping and invisible characters", () => {
    fc.assert(
      fc.property(prose, fc.nat(), (raw, at) => {
        const escaped = raw.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(" ", "&nbsp;");
        const hidden = `${raw.slice(0, at % raw.length)}\u200b${raw.slice(at % raw.length)}`;
        for (const form of [
          raw.toUpperCase(),
          `<p><span>${escaped}</span></p>`,
          hidden,
          raw.normalize("NFD"),
          ` ${raw.replaceAll(" ", "  ")}\n`,
        ])
          expect(keyOf(form), form).toBe(keyOf(raw));
      }),
      settings,
    );
  });

  it("gives two numbers one key only if they are equal", () => {
    const number = fc.integer({ min: -300, max: 300 }).map((tenths) => tenths / 10 || 0);
    fc.assert(
      fc.property(number, number, (a, b) => {
        expect(keyOf(`x = ${a}`) === keyOf(`x=${b.toFixed(2)}`)).toBe(a === b);
        expect(keyOf(`it is ${a}`) === keyOf(`it is ${-a || 0}`)).toBe(a === 0);
      }),
      settings,
    );
  });
});

// Databases and checkpoints hold hashes of keys, so a change here needs a migration.
it.each([
  ["<p>It DOESN’T melt, café!</p>", "it does not melt cafe"],
  ["twenty-one m/s² (roughly)", "21 m / s ^ 2 ( roughly )"],
  ["x = -3; Tt × tt", "x = - 3 Tt * tt"],
  ["1,500.50 per cent", "1500.5 %"],
])("keeps the stored key of %j", (raw, key) => {
  expect(keyOf(raw)).toBe(key);
});
