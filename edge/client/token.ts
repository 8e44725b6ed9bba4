import { sign } from "hono/jwt";

export type TokenOptions = {
  /** The worker's `EARTHMARK_TOKEN_SECRET`. */
  secret: string;
  /** Your own id for the student, as it will appear in totals and exports. */
  student: string;
  /** The course whose quiz it is. By default the owner's own. */
  course?: string;
  /** By default two hours. The service refuses more than a day. */
  expiresInSeconds?: number;
} & ({ quiz: string; questions?: string[] } | { quiz?: string; questions: string[] });

/**
 * Call this on your own server, once the student has signed in, and hand the token to their page.
 * @example const token = await signStudentToken({ secret, student: "s-1042", quiz: "week-1" });
 */
export function signStudentToken({
  secret,
  student,
  quiz,
  questions,
  course,
  expiresInSeconds = 7200,
}: TokenOptions): Promise<string> {
  const exp = Math.floor(Date.now() / 1000) + expiresInSeconds;
  return sign({ sub: student, exp, quiz, questions, course }, secret.trim(), "HS256");
}
