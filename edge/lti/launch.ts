import { tryDecodeURIComponent } from "hono/utils/url";
import { Name } from "../../shared/api/fields.ts";
import { PLATFORM_STUDENT } from "../../shared/api/links.ts";
import { isOnPlatform, type Launch, type LaunchRequest } from "../../shared/api/platforms.ts";
import { newSecret } from "../../shared/hexadecimal.ts";
import { sittingOf } from "../services/sittings.ts";
import { Course } from "../storage/course.ts";
import { RefusedError } from "../storage/errors.ts";
import { addKey } from "../storage/keys.ts";
import { quizScales } from "../storage/overviews.ts";
import { isAllowedContext, noteContext, type StoredPlatform } from "../storage/platforms.ts";
import { addSeat } from "../storage/seats.ts";
import { hashOf } from "../storage/values.ts";
import { type Claims, DEEP_LINKING, LTI, roleOf, SCORE_SCOPE, VERSION } from "./claims.ts";
import { signerOf } from "./signing.ts";
import { verifyLaunch } from "./verify.ts";

/** Each costs a signature. */
const MOST_QUIZZES_OFFERED = 100;

export async function launch(db: D1Database, tokenSecret: string, request: LaunchRequest): Promise<Launch> {
  const [platform, claims] = await verifyLaunch(db, request);
  const [course, role] = [new Course(db, platform.course), roleOf(claims)];
  const isChoosing = claims.message_type === "LtiDeepLinkingRequest";
  if (!role || (isChoosing && role !== "teacher"))
    throw new RefusedError("Your role in this course does not open this.");
  const { id: context = "", title = context } = claims.context ?? {};
  if (role === "teacher") await noteContext(db, platform.id, context, title);
  if (!(await isAllowedContext(db, platform.id, context)))
    throw new RefusedError(
      "This course is not let in yet. Its teacher launches once, then allows it on Earthmark's Course page.",
    );

  if (isChoosing) return { choice: await offerQuizzes(course, platform, claims) };
  const quiz = Name.safeParse(tryDecodeURIComponent(claims.custom?.quiz ?? "")).data;
  if (role === "student") return { sitting: await seatStudent(course, tokenSecret, platform, claims, quiz) };
  const caller = { course: course.name, role, name: claims.name ?? claims.email ?? `User ${claims.sub}` };
  const { key } = await addKey(db, caller, platform.id);
  return { marking: { key, caller: { ...caller, isLaunch: true }, platform: platform.id, quiz } };
}

async function offerQuizzes(course: Course, platform: StoredPlatform, claims: Claims): Promise<Launch["choice"]> {
  const { deep_link_return_url: returnUrl = "", data } = claims.deep_linking_settings ?? {};
  if (!isOnPlatform(platform, returnUrl))
    throw new RefusedError(
      "The way back is not at one of the platform's registered addresses. Register its site's too.",
    );
  const sign = await signerOf(course);
  const offers = (await quizScales(course, MOST_QUIZZES_OFFERED)).map(async ({ quiz, maxScore }) => {
    const item = {
      type: "ltiResourceLink",
      title: quiz,
      url: claims.target_link_uri,
      // Platforms read `$`, `;` and `=` in a custom value as their own.
      custom: { quiz: encodeURIComponent(quiz) },
      lineItem: { label: quiz, scoreMaximum: maxScore },
    };
    const reply = {
      iss: platform.clientId,
      aud: platform.issuer,
      nonce: newSecret(),
      [`${LTI}message_type`]: "LtiDeepLinkingResponse",
      [`${LTI}version`]: VERSION,
      [`${LTI}deployment_id`]: platform.deploymentId,
      [`${DEEP_LINKING}content_items`]: [item],
      [`${DEEP_LINKING}data`]: data,
    };
    return { quiz, jwt: await sign(reply, "1 hour") };
  });
  return { returnUrl, quizzes: await Promise.all(offers) };
}

async function seatStudent(
  course: Course,
  tokenSecret: string,
  platform: StoredPlatform,
  { sub, name, email, endpoint }: Claims,
  quiz: string | undefined,
): Promise<Launch["sitting"]> {
  if (!quiz) throw new RefusedError("No quiz is chosen for this activity. Tell your teacher.");
  // Not the email address, which a student may change. A `sub` is unique only at its issuer.
  const student = `${PLATFORM_STUDENT}${(await hashOf(platform.issuer)).slice(0, 10)}-${sub}`;
  const who = { student, studentName: name ?? email };
  const sitting = await sittingOf(course, tokenSecret, quiz, who);
  if (endpoint?.lineitem && endpoint.scope.includes(SCORE_SCOPE))
    await addSeat(course, quiz, { ...who, platformId: platform.id, userId: sub, lineItem: endpoint.lineitem });
  return sitting;
}
