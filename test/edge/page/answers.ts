/** Answers as the service lists them. Each is a text, or a text with a `mark` and fields of its grade. */
export function stored(...rows) {
  return rows.map((row, i) => {
    const {
      answer,
      mark = null,
      student = null,
      rowId = `${i}`,
      ...grade
    } = typeof row === "string" ? { answer: row } : row;
    return {
      id: `answer-${i}`,
      rowId,
      student,
      answer,
      mark,
      maxScore: 5,
      grade: { score: 3, expected: 3 + i / 1000, confidence: 0.5, needsReview: true, flags: [], ...grade },
    };
  });
}

export const textsOf = (groups) => groups.map((group) => group.map(({ answer }) => answer));
