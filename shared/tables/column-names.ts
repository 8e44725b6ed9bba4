/** The usual headers for each standard column, as `headerKey` spells them. A header on an earlier line wins. */
const USUAL_HEADERS = {
  answer: [
    "answer student_answer students_answer student_response students_response pupil_answer learner_answer",
    "response answers responses student_answers answer_text response_text given_answer provided_answer submission",
  ],
  reference: [
    "reference references reference_answer model_answer correct_answer right_answer expected_answer ideal_answer desired_answer teacher_answer teachers_answer instructor_answer sample_answer",
    "answer_key mark_scheme solution",
  ],
  question: ["question_text", "question", "prompt questions"],
  question_id: [
    "question_id",
    "qid question_number question_no question_nr question_# q_no q_#",
    "item_id question_name",
  ],
  score: [
    "score",
    "mark teacher_score teacher_mark teachers_score teachers_mark human_score marks_awarded points_awarded points_earned",
    "marks points scores",
    "grade",
  ],
  max_score: [
    "max_score",
    "max maximum max_mark max_marks max_points max_grade maximum_score maximum_mark maximum_marks maximum_points out_of points_possible possible_points marks_available",
  ],
  step: ["step"],
  key_points: ["key_points key_point"],
  rubric: ["rubric"],
  strictness: ["strictness"],
  part_credit: ["part_credit"],
  group: ["group"],
  student: [
    "student",
    "student_id student_number student_no candidate_number",
    "email email_address username user_id",
    "student_name name full_name pupil learner candidate",
  ],
  student_only: ["student_only this_student_only"],
  ticked_items: ["ticked_items"],
  comment_to_student: ["comment_to_student"],
  pooled: ["pooled"],
  rater_1: ["rater_1 marker_1 grader_1"],
  rater_2: ["rater_2 marker_2 grader_2"],
} as const;

export const COLUMN_NAMES = Object.keys(USUAL_HEADERS) as (keyof typeof USUAL_HEADERS)[];
export type ColumnName = keyof typeof USUAL_HEADERS | `reference_${number}`;

export interface RecognisedHeader {
  name: ColumnName;
  /** 0 for the surest spellings. */
  rank: number;
}

const RECOGNISED = new Map<string, RecognisedHeader>(
  COLUMN_NAMES.flatMap((name) =>
    USUAL_HEADERS[name].flatMap((line, rank) =>
      line.split(" ").map((key) => [headerKey(key), { name, rank }] as const),
    ),
  ),
);

/** A scale at the end of a header: `Mark (out of 10)`, `Score /10`, `Points [max 10]`, `Score (0-10)`. */
const SCALE = /(?:\/|out of|max\.?|\(0 ?[-–]) ?(\d+(?:[.,]\d+)?)[)\]]?$/i;

/** Equal for headers that differ only in case, spacing or punctuation. */
export function headerKey(header: string): string {
  return header
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}#%]/gu, "");
}

export function scaleInHeader(header: string): string | undefined {
  return SCALE.exec(header.trim())?.[1];
}

export function standardName(header: string): RecognisedHeader | undefined {
  if (header.length > 60) return undefined;
  const key = headerKey(header);
  if (RECOGNISED.has(key)) return RECOGNISED.get(key);

  const [, stem, number] = /^(\D+)(\d{1,2})$/.exec(key) ?? [];
  const numbered = RECOGNISED.get(stem);
  if (numbered?.name === "reference")
    return Number(number) > 1 ? { ...numbered, name: `reference_${Number(number)}` } : numbered;

  const bare = RECOGNISED.get(headerKey(header.trim().replace(SCALE, "").replace("%", "")));
  return bare?.name === "score" ? bare : undefined;
}
