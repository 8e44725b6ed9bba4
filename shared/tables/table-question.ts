export interface TableAnswer {
  /** Index among the table's data rows. */
  row: number;
  answer: string;
  /** Absent where not yet marked. */
  score?: number;
}

/** The rows of an answer table that belong to one question. */
export interface TableQuestion {
  id: string;
  question: string;
  references: string[];
  maxScore: number;
  step?: number;
  keyPoints?: string[];
  /** Questions that are held out together. */
  group?: string;
  answers: TableAnswer[];
}
