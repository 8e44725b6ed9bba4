import { verify } from "hono/jwt";
import { JwtTokenExpired } from "hono/utils/jwt/types";
import { MAX_TOKEN_SECONDS, TokenClaims } from "../../shared/api/student.ts";
import { DEFAULT_COURSE } from "../../shared/courses.ts";
import type { AppContext } from "../bindings.ts";
import { Course } from "../storage/course.ts";
import type { StoredQuestion } from "../storage/questions.ts";
import { bearerOf, callerOf, requireRight, tokenSecretOf } from "./api-key.ts";
import { invalidFields, ProblemError } from "./problems.ts";
import { limitAddress, limitStudent } from "./rate-limits.ts";
import { databaseOf } from "./route-parts.ts";

/** The clock of the quiz's server may run ahead of ours. */
const CLOCK_SKEW_SECONDS = 300;

/** The claims of the caller's token, if there is one, and its course. Either way the call counts to a limit. */
export async function identifyStudent(c: AppContext): Promise<{ course: Course; claims?: TokenClaims }> {
  const [db, token, caller] = [databaseOf(c), bearerOf(c), await callerOf(c)];
  if (token === undefined || caller) {
    if (caller) requireRight(caller, c.req.method === "POST" ? "teach" : "mark");
    await limitAddress(c, c.req.method);
    return { course: new Course(db, caller?.course ?? DEFAULT_COURSE) };
  }
  const claims = await readToken(c, token);
  const course = new Course(db, claims.course ?? DEFAULT_COURSE);
  await limitStudent(c, course.key(claims.sub));
  return { course, claims };
}

export function requireAccess(question: StoredQuestion, claims: TokenClaims | undefined): void {
  const { access } = question.settings;
  if (access === "closed") throw new ProblemError(403, "This question is closed to students.");
  if (access === "token" || claims) requireTokenFor(question, claims);
}

export function requireTokenFor({ id, settings }: StoredQuestion, claims: TokenClaims | undefined): void {
  if (!claims) throw new ProblemError(401, "This needs the student's token, as Authorization: Bearer TOKEN.");
  const coversQuiz = claims.quiz !== undefined && claims.quiz === settings.quiz;
  if (!coversQuiz && !claims.questions?.includes(id)) {
    throw new ProblemError(403, "The token is for another quiz or other questions.");
  }
}

async function readToken(c: AppContext, token: string): Promise<TokenClaims> {
  const payload = await verify(token, tokenSecretOf(c), { alg: "HS256", iat: false }).catch((error: unknown) => {
    const fault = error instanceof JwtTokenExpired ? "has expired" : "is not a JWT signed by HS256 with our secret";
    throw new ProblemError(401, `The token ${fault}. Get a new one from the quiz's server.`);
  });
  const claims = TokenClaims.safeParse(payload);
  if (!claims.success) {
    throw new ProblemError(401, `The token's claims are wrong. ${invalidFields(claims.error).message}`);
  }
  if (claims.data.exp > Date.now() / 1000 + MAX_TOKEN_SECONDS + CLOCK_SKEW_SECONDS) {
    throw new ProblemError(401, "The token lives too long. Set its exp, in seconds, to at most a day from now.");
  }
  return claims.data;
}
