import type { Example, Rubric, Strictness, Task } from "../grader/types.ts";

export interface TableAnswer {
  /** Index among the table's data rows. */
  row: number;
  /** Index of the answer's cell in its row, where a row holds all of a student's answers. */
  column?: number;
  answer: string;
  /** Absent where not yet marked. */
  score?: number;
  /** The mark is about this student, and is no example for other answers. */
  studentOnly?: boolean;
  /** The ids of the rubric's items that the teacher ticked for the mark. */
  items?: string[];
  /** For the student. */
  comment?: string;
  /** The student's id: see `identifyAuthors`. */
  student?: string;
  studentName?: string;
  /** Which of the student's attempts at the quiz, where the file tells. */
  attempt?: number;
}

/** The rows of an answer table that belong to one question. */
export interface TableQuestion {
  id: string;
  question: string;
  /** Its id and text in the table alone, where a question file has given it others. */
  unpaired?: { id: string; question: string };
  /** May be empty where there is a rubric. */
  references: string[];
  rubric?: Rubric;
  maxScore: number;
  step?: number;
  keyPoints?: string[];
  strictness?: Strictness;
  /** Only the students who have an answer to it, if only a blank one, were given it. */
  pooled?: boolean;
  /** Questions that are held out together. */
  group?: string;
  /** Answers to which the question file gives part of the credit, or none. */
  examples?: Example[];
  answers: TableAnswer[];
}

/** How to grade the question, leaving aside its answers' marks. */
export function taskOf(asked: TableQuestion): Task {
  const { question, references, rubric, maxScore, step, keyPoints, strictness, examples } = asked;
  return { question, references, ...(rubric && { rubric }), maxScore, step, keyPoints, strictness, examples };
}

export function isGradable({ references, rubric }: Pick<TableQuestion, "references" | "rubric">): boolean {
  return references.length > 0 || rubric !== undefined;
}
