// These exports are synthetic: they follow the platforms' layouts, and no real class wrote them.
import { describe, expect, test } from "vitest";
import { answersOf, csv, file, read } from "./files.ts";

const questions = file(
  "question,reference,points\nWhy does ice float?,It is less dense.,2\nWhat is rust?,Iron oxide.,3",
  "key.csv",
);
const scoresOf = (table) => table.questions.map(({ answers }) => answers.map(({ score }) => score));

describe("Canvas", () => {
  const rows = [
    [
      "name",
      "id",
      "section",
      "section_id",
      "submitted",
      "attempt",
      "901: Why does ice\nfloat?",
      "1.0",
      "902: What is rust?",
      "1.0",
      "903: Any comments?",
      "0.0",
      "n correct",
      "n incorrect",
      "score",
    ],
    ["Ann Example", "11", "9A", "5", "2025-01-02", "1", "low density", "1.0", "", "0.0", "no", "0.0", "1", "1", "1.0"],
    ["Bo Example", "12", "9A", "5", "2025-01-02", "1", "", "", "old iron", "0.5", "", "0.0", "0", "1", "0.5"],
  ];

  test("tells a blank answer from a question that was not given, and keeps the quiz's own scale", () => {
    const table = read(rows, { questions });
    expect(answersOf(table)).toEqual({
      901: [["low density", undefined]],
      902: [
        ["", undefined],
        ["old iron", undefined],
      ],
    });
    expect(table.questions[0]).toMatchObject({
      references: ["It is less dense."],
      maxScore: 1,
      answers: [{ row: 0, column: 6, student: "11", studentName: "Ann Example" }],
    });
    expect(table.reading).toMatchObject({
      layout: "canvas",
      skipped: [{ id: "903", reason: "it is worth no points" }],
    });
  });

  test("its scores count only when asked for", () => {
    expect(scoresOf(read(rows, { questions, platformScores: "all" }))).toEqual([[1], [0, 0.5]]);
    expect(scoresOf(read(rows, { questions, platformScores: "nonzero" }))).toEqual([[1], [undefined, 0.5]]);
  });

  test("a question whose points were deleted is still read", () => {
    expect(
      read(
        rows.map((cells) => cells.toSpliced(7, 1)),
        { questions },
      ).questions[0],
    ).toMatchObject({ id: "901", maxScore: 2 });
  });

  test.each([
    [
      ["2.0", "2.0.1"],
      [2, 2],
    ],
    [
      ["2", "2.1"],
      [2, 2],
    ],
    [
      ["2.0...8", "2.0...10"],
      [2, 2],
    ],
    [
      ["2e0", "2,5"],
      [2, 2.5],
    ],
  ])("points headed %j, as pandas and readr rename repeats, are %j", ([first, second], scales) => {
    const table = read(rows.with(0, rows[0].with(7, first).with(9, second)), { questions });
    expect(table.questions.map(({ maxScore }) => maxScore)).toEqual(scales);
  });

  test("scores are read from reversed columns, and otherwise moved ones are named as the cause", () => {
    const inOrder = (order) =>
      read(
        rows.map((cells) => order.map((i) => cells[i])),
        { questions, platformScores: "all" },
      );
    expect(scoresOf(inOrder([...rows[0].keys()].reverse()))).toEqual([[0, 0.5], [1]]);
    const moved = inOrder([0, 1, 6, 8, 7, 9, 12]);
    expect(scoresOf(moved).flat()).toEqual(new Array(4).fill(undefined));
    expect(moved.reading.warnings[0]).toMatch(/columns have been moved/);
  });

  test("a question whose header has lost its id is named as not graded", () => {
    const strays = (header) => read(rows.with(0, header)).reading.warnings.filter((text) => /not graded/.test(text));
    expect(strays(rows[0].with(8, "Rust"))).toEqual([expect.stringMatching(/not graded: "Rust"\./)]);
    expect(strays(rows[0])).toEqual([]);
  });

  test("without a question file, its questions wait for references", () => {
    expect(read(rows)).toMatchObject({ questions: [], withoutReference: [{ id: "901" }, { id: "902" }] });
  });
});

describe("Moodle", () => {
  const START = [
    "Last name",
    "First name",
    "Email address",
    "State",
    "Started on",
    "Completed",
    "Time taken",
    "Grade/10.00",
  ];
  const finished = (name) => [
    "Example",
    name,
    `${name}@example.org`,
    "Finished",
    "2 May",
    "2 May",
    "3 mins",
    "Not yet graded",
  ];

  test("takes references from Right answer, and leaves out other types and open attempts", () => {
    const table = read([
      [...START, ...[1, 2, 3].flatMap((n) => [`Question ${n}`, `Response ${n}`, `Right answer ${n}`])],
      [
        ...finished("ann"),
        "What is rust?",
        "-",
        "Iron oxide",
        "Which is a metal? : tin; salt",
        "salt",
        "tin",
        "Ice sinks.",
        "True",
        "False",
      ],
      [
        ...finished("bo"),
        "What is rust?",
        "red iron",
        "Iron oxide",
        "Which is a metal? : salt; tin",
        "tin",
        "tin",
        "Ice sinks.",
        "False",
        "False",
      ],
      [
        "Example",
        "cy",
        "cy@example.org",
        "In progress",
        "2 May",
        "-",
        "-",
        "-",
        "What is rust?",
        "it is",
        "Iron oxide",
        "-",
        "-",
        "-",
        "-",
        "-",
        "-",
      ],
    ]);
    expect(answersOf(table)).toEqual({
      1: [
        ["", undefined],
        ["red iron", undefined],
      ],
    });
    expect(table.questions[0].answers[1]).toMatchObject({ student: "bo@example.org", studentName: "Example bo" });
    expect(table.reading.skipped.map(({ id, reason }) => [id, reason])).toEqual([
      ["2", "it is a multiple-choice question"],
      ["3", "it is a true/false question"],
    ]);
    expect(table.reading.warnings).toEqual([
      expect.stringMatching(/not finished: row 4/),
      expect.stringMatching(/export gives no scale.*out of 5: 1\./),
    ]);
  });

  test("its columns may have been put in another order", () => {
    const rows = [
      [...START, "Question 1", "Response 1", "Right answer 1"],
      [...finished("ann"), "What is rust?", "red iron", "Iron oxide"],
    ];
    expect(read(rows.map((cells) => cells.toReversed())).questions).toMatchObject([
      { question: "What is rust?", references: ["Iron oxide"], answers: [{ answer: "red iron" }] },
    ]);
  });

  test("random questions are told apart by their text", () => {
    const table = read(
      [
        [...START, "Question 1", "Response 1", "Question 2", "Response 2"],
        [...finished("ann"), "What is RUST?", "a", "Why does ice float?", "b"],
        [...finished("bo"), "Why does ice float?", "c", "What is RUST?", "d"],
      ],
      { questions },
    );
    const seen = table.questions.map(({ references, answers }) => [
      references[0],
      ...answers.map(({ answer }) => answer),
    ]);
    expect(seen).toEqual([
      ["Iron oxide.", "a", "d"],
      ["It is less dense.", "c", "b"],
    ]);
    expect(new Set(table.questions.map(({ id }) => id)).size).toBe(2);
  });

  test("translated headers are read by their pattern", () => {
    const rows = [
      [
        "Sukunimi",
        "Etunimi",
        "Osoite",
        "Tila",
        "Aloitettu",
        "Valmis",
        "Aika",
        "Arvosana/10,00",
        "Vastaus 1",
        "Oikea vastaus 1",
      ],
      ["Example", "ann", "a@example.org", "Valmis", "2.5.", "2.5.", "3 min", "5,00", "red iron", "Iron oxide"],
      ["Example", "bo", "b@example.org", "Valmis", "2.5.", "2.5.", "3 min", "5,00", "oxide", "Iron oxide"],
      ["Example", "cy", "c@example.org", "Kesken", "2.5.", "-", "-", "-", "-", "Iron oxide"],
    ];
    expect(read(`\ufeff${csv(rows, { delimiter: ";" })}`).questions).toMatchObject([
      {
        references: ["Iron oxide"],
        answers: [{ answer: "red iron", student: "a@example.org", studentName: "Example ann" }, { answer: "oxide" }],
      },
    ]);
  });

  test("without the questions' text, it matches by id", () => {
    const rows = [
      [...START, "Response 1", "Response 2"],
      [...finished("ann"), "a", "b"],
    ];
    const table = read(rows, { questions: file("question_id,reference\n2,Second\n1,First") });
    expect(table.questions.map(({ references }) => references[0])).toEqual(["First", "Second"]);
  });

  test.each([
    [["1", "3c", "4"]],
    [["1.a", "1.b", "2"]],
    [["2.1", "2.10", "2.2"]],
    [["A", "Part B", "iv"]],
    [["1", "1", "Bonus"]],
  ])("a question's number is free text: %j", (numbers) => {
    const header = [...START, ...numbers.flatMap((n) => [`Question ${n}`, `Response ${n}`, `Right answer ${n}`])];
    const table = read([header, [...finished("ann"), ...numbers.flatMap((_, i) => [`Why ${i}?`, `a${i}`, `r${i}`])]]);
    expect(table.questions.map(({ id, references, answers }) => [id, references[0], answers[0].answer])).toEqual(
      numbers.map((n, i) => [numbers.indexOf(n) < i ? `${n}-2` : n, `r${i}`, `a${i}`]),
    );
  });

  test("a question that has lost a column is still read", () => {
    const header = [...START, "Question 1", "Response 1", "Right answer 1", "Question 2", "Response 2"];
    const table = read([header, [...finished("ann"), "Why?", "a", "Ice", "What is rust?", "b"]], { questions });
    expect(Object.keys(answersOf(table))).toEqual(["1", "2"]);
  });
});

describe("Blackboard", () => {
  const columns = ["Question ID", "Question", "Answer", "Possible Points", "Auto Score", "Manual Score"];
  const rust = (answer, auto = "", manual = "") => ["", "<p>What is rust?</p>", answer, "4", auto, manual];
  const ice = (answer) => ["", "Why does ice float?", answer, "8", "", ""];
  const rows = [
    ["Username", "Last Name", "First Name", ...[1, 2].flatMap((n) => columns.map((name) => `${name} ${n}`))],
    ["ada", "Example", "Ada", ...rust("oxide", "0", "3"), ...ice("<Unanswered>")],
    ["bo", "Example", "Bo", ...ice("light"), ...rust("mud", "1")],
  ];

  test("each student's order is followed, with the test's own points", () => {
    expect(read(rows, { questions }).questions).toMatchObject([
      { references: ["Iron oxide."], maxScore: 4, answers: [{ answer: "oxide" }, { answer: "mud" }] },
      { references: ["It is less dense."], maxScore: 8, answers: [{ answer: "light" }, { answer: "" }] },
    ]);
  });

  test("a person's score counts before the platform's", () => {
    expect(scoresOf(read(rows, { questions, platformScores: "all" }))[0]).toEqual([3, 1]);
  });
});

describe("Forms", () => {
  test("Microsoft's, where the name is an ordinary question", () => {
    const triple = (question) => [question, `Points - ${question}`, `Feedback - ${question}`];
    const rows = [
      [
        "ID",
        "Start time",
        "Completion time",
        "Email",
        "Name",
        "Total points",
        "Quiz feedback",
        ...triple("What is your name?"),
        ...triple("What is rust?"),
      ],
      ["1", "9:00", "9:05", "anonymous", "", "2", "", "Ann", "", "", "oxide", "2", "Good"],
    ];
    const table = read(rows, { questions, platformScores: "all" });
    expect(table.reading.layout).toBe("microsoft-forms");
    expect(table.questions).toMatchObject([{ maxScore: 3, answers: [{ answer: "oxide", score: 2, student: "Ann" }] }]);
    expect(table.withoutReference).toEqual([]);
  });

  test.each([
    ["What is rust?", "Points What is rust?", "Feedback What is rust?"],
    ["what_is_rust", "points_what_is_rust", "feedback_what_is_rust"],
  ])("Microsoft's scores are found where the headers have lost their dash: %s", (...triple) => {
    const rows = [
      ["ID", "Start time", "Completion time", "Name", ...triple],
      ["1", "9:00", "9:05", "Ann", "oxide", "2", "Good"],
    ];
    const table = read(rows, { questions, platformScores: "all" });
    expect([answersOf(table), table.withoutReference]).toEqual([{ 1: [["oxide", 2]] }, []]);
  });

  test("Google's, whose scores carry the scale", () => {
    const rows = [
      ["Timestamp", "Username", "Total score", "What is rust?", "What is rust? [Score]", "What is rust? [Feedback]"],
      ["9:00", "ann@example.org", "1.00 / 4", "oxide", "1.00 / 4", ""],
      ["9:01", "bo@example.org", "0.00 / 4", "mud", "-- / 4", ""],
    ];
    expect(read(rows, { questions })).toMatchObject({
      reading: { layout: "google-forms" },
      questions: [{ maxScore: 4 }],
    });
    expect(scoresOf(read(rows, { questions }))).toEqual([[undefined, undefined]]);
    expect(scoresOf(read(rows, { questions, platformScores: "all" }))).toEqual([[1, undefined]]);
  });

  const google = (word) => (question) => `${question} [${word}]`;
  const microsoft = (word) => (question) => `${word} - ${question}`;

  describe.each([
    ["Google's", google("Score"), google("Feedback")],
    ["Microsoft's", microsoft("Points"), microsoft("Feedback")],
    ["a translation's", google("Punktzahl"), google("Kommentar")],
  ])("%s scores", (_, scoreOf, feedbackOf) => {
    const triple = (question) => [question, scoreOf(question), feedbackOf(question)];
    const rows = [
      ["Name", ...triple("What is rust?"), ...triple("Why does ice float?")],
      ["Ann", "oxide", "3", "Good", "cold", "1", ""],
    ];
    test.each([
      ["reversed", [6, 5, 4, 3, 2, 1, 0]],
      ["after the feedback", [0, 1, 3, 2, 4, 6, 5]],
      ["gathered at the right", [0, 1, 4, 3, 6, 5, 2]],
    ])("are found when %s", (_, order) => {
      const moved = rows.map((cells) => order.map((column) => cells[column]));
      const table = read(moved, { questions, platformScores: "all" });
      expect(Object.fromEntries(Object.values(answersOf(table)).flat())).toEqual({ oxide: 3, cold: 1 });
    });
  });

  test("scores are found without the feedback, and stay apart where two questions read the same", () => {
    const scoresIn = (text) => scoresOf(read(text, { questions, platformScores: "all" }));
    const rust = "What is rust?,What is rust? [Score]";
    expect(scoresIn(`Timestamp,${rust}\n9:00,oxide,1 / 4`)).toEqual([[1]]);
    expect(scoresIn(`Timestamp,${rust},${rust}\n9:00,oxide,1 / 4,mud,0 / 4`)).toEqual([[1], [0]]);
  });

  test("a question without points is graded too, and a note below the table is not", () => {
    const header = [
      "Timestamp",
      "What is rust?",
      "What is rust? [Score]",
      "What is rust? [Feedback]",
      "Why does ice float?",
    ];
    const table = read([header, ["9:00", "oxide", "-- / 3", "", "light"], ["Checked in May", "", "", "", ""]], {
      questions,
    });
    expect(answersOf(table)).toEqual({ 1: [["oxide", undefined]], 2: [["light", undefined]] });
    expect(table.reading.warnings[0]).toMatch(/not graded.*row 3/);
  });

  test("a form that is no quiz", () => {
    const table = read("Timestamp,Email Address,Score,What is rust?,Class\n9:00,ann@example.org,0 / 3,oxide,9A", {
      questions,
    });
    expect(table).toMatchObject({
      questions: [{ answers: [{ answer: "oxide" }] }],
      withoutReference: [{ question: "Class" }],
    });
  });
});

test("a teacher's own sheet with a column per question", () => {
  const key = file("ID,Question,Answer\n1,Why does ice float?,It is less dense.\n2,What is rust?,Iron oxide.");
  const table = read("Name,Q2,Why does ice float?\nAnn,oxide,light\nAverage,,", { questions: key });
  expect(answersOf(table)).toEqual({ 2: [["oxide", undefined]], 1: [["light", undefined]] });
});

test.each(["Name,Question 1,Answer 1\nAnn,Why?,light", "Name,Response 1,Score 1\nAnn,light,4"])(
  "only the answers' column is graded in %j",
  (text) => {
    const table = read(text, { questions: file("question_id,reference\n1,Ice") });
    expect(answersOf(table)).toEqual({ 1: [["light", undefined]] });
    expect(table.answerColumns).toHaveLength(1);
  },
);

test("a choice of column that a table with a row per student cannot use is reported", () => {
  const rows = [
    ["Name", "Why does ice float?", "Mark"],
    ["Ada", "Low density.", "2"],
  ];
  const { warnings } = read(csv(rows), { questions, columns: { score: "Mark" } }).reading;
  expect(warnings).toContainEqual(expect.stringMatching(/column for score is not used/));
});
