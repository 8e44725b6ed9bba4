/** Ids are shared by a course's quizzes, so those of an upload, a copy or a quiz written in the page have a prefix. */
const PREFIX = /^(upload-\w+|copy|written)-\w+-\d+:/;

/** The id that the teacher or their file gave. */
export function shortId(id: string): string {
  return id.replace(PREFIX, "");
}
