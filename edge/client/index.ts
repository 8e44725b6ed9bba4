export type { Answer, ImportedAnswer, MarkChange, MarkOptions, Status } from "../../shared/api/answers.ts";
export type { Changes, Total } from "../../shared/api/gradebook.ts";
export type { BatchRequest, GradeRequest } from "../../shared/api/grading.ts";
export type { Counts, Question, QuestionInput, Quiz, Regrade } from "../../shared/api/questions.ts";
export type { Prompt, Result } from "../../shared/api/student.ts";
export type { Grade, ItemResult, Rubric, RubricGroup, RubricItem } from "../../shared/grader/types.ts";
export { EarthmarkClient } from "./client.ts";
export { signStudentToken, type TokenOptions } from "./token.ts";
export { type ClientOptions, EarthmarkError } from "./transport.ts";
