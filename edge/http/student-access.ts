import { verify } from "hono/jwt";
import { JwtTokenExpired } from "hono/utils/jwt/types";
import { MAX_TOKEN_SECONDS, TokenClaims } from "../../shared/api/student.ts";
import type { AppContext } from "../bindings.ts";
import type { StoredQuestion } from "../storage/questions.ts";
import { bearerOf, hasApiKey, missingSecret } from "./api-key.ts";
import { invalidFields, ProblemError } from "./problems.ts";
import { limitAddress, limitStudent } from "./rate-limits.ts";

/** The clock of the quiz's server may run ahead of ours. */
const CLOCK_SKEW_SECONDS = 300;

/** The claims of the caller's token, or nothing for a caller without one. Either way the call counts to a limit. */
export async function identifyStudent(c: AppContext): Promise<TokenClaims | undefined> {
  const token = bearerOf(c);
  if (token === undefined || (await hasApiKey(c))) {
    await limitAddress(c, c.req.method);
    return undefined;
  }
  const claims = await readToken(c, token);
  await limitStudent(c, claims.sub);
  return claims;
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
  const secret = c.env.EARTHMARK_TOKEN_SECRET?.trim();
  if (!secret) throw missingSecret(c, "EARTHMARK_TOKEN_SECRET");
  const payload = await verify(token, secret, { alg: "HS256", iat: false }).catch((error: unknown) => {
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
