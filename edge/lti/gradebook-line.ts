import { z } from "zod";
import { isOnPlatform } from "../../shared/api/platforms.ts";
import { newSecret } from "../../shared/hexadecimal.ts";
import type { Course } from "../storage/course.ts";
import type { StoredPlatform } from "../storage/platforms.ts";
import type { Seat } from "../storage/seats.ts";
import { SCORE_SCOPE } from "./claims.ts";
import { signerOf } from "./signing.ts";

const TIMEOUT_MS = 10_000;
/** Moodle answers 409 to a second score in one second. */
const PASSING_STATUSES = [401, 408, 409, 429];

const STANDING = {
  activityProgress: "Completed",
  gradingProgress: "FullyGraded",
  // Else Canvas overwrites a mark that the teacher gave there. Other platforms ignore it.
  "https://canvas.instructure.com/lti/submission": { prioritize_non_tool_grade: true },
};

/** Its message is for the teacher. */
export class SendingError extends Error {
  constructor(
    message: string,
    readonly mayPass: boolean,
    readonly waitMs = 0,
  ) {
    super(message);
  }
}

/** Posts scores to one platform, with one access token. */
export class GradebookLine {
  private token: Promise<string> | undefined;

  constructor(
    private readonly course: Course,
    private readonly platform: StoredPlatform,
  ) {}

  get wasUsed(): boolean {
    return this.token !== undefined;
  }

  async send({ line_item, user_id }: Seat, scoreGiven: number, scoreMaximum: number): Promise<void> {
    if (!isOnPlatform(this.platform, line_item))
      throw new SendingError("The gradebook is not at a registered address. Register the site's address too.", false);
    // Before the query, which Moodle's line items have.
    const url = new URL(line_item);
    url.pathname = `${url.pathname.replace(/\/$/, "")}/scores`;
    this.token ??= this.fetchToken();
    const headers = {
      Authorization: `Bearer ${await this.token}`,
      "Content-Type": "application/vnd.ims.lis.v1.score+json",
    };

    const score = { userId: user_id, scoreGiven, scoreMaximum, timestamp: new Date().toISOString(), ...STANDING };
    await post("the score", url.href, JSON.stringify(score), headers);
  }

  private async fetchToken(): Promise<string> {
    const { clientId, tokenUrl } = this.platform;
    const sign = await signerOf(this.course);
    const form = new URLSearchParams({
      grant_type: "client_credentials",
      client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
      client_assertion: await sign({ iss: clientId, sub: clientId, aud: tokenUrl, jti: newSecret() }, "5 minutes"),
      scope: SCORE_SCOPE,
    });
    const reply = await post("Earthmark's sign-in", tokenUrl, form);
    const token = z.object({ access_token: z.string().regex(/^[!-~]+$/) }).safeParse(reply).data?.access_token;
    if (!token) throw new SendingError("The token address gave no token. Check it on the Course page.", true);
    return token;
  }
}

/** The reply's JSON, if it has any. */
async function post(what: string, url: string, body: BodyInit, headers = {}): Promise<unknown> {
  const reply = await fetch(url, {
    method: "POST",
    body,
    // Canvas refuses a caller without a name.
    headers: { ...headers, "User-Agent": "Earthmark" },
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new SendingError("The platform could not be reached.", true);
  });
  const json = await reply.json().catch(() => undefined);
  if (reply.ok) return json;
  const mayPass = reply.status >= 500 || PASSING_STATUSES.includes(reply.status);
  const waitMs = 1000 * (Number(reply.headers.get("Retry-After")) || 0);
  throw new SendingError(`The platform refused ${what} (status ${reply.status}).`, mayPass, waitMs);
}
