import { z } from "zod";
import { Name } from "../../shared/api/fields.ts";

export const LTI = "https://purl.imsglobal.org/spec/lti/claim/";
export const DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/";
export const SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score";
export const VERSION = "1.3.0";

/** A private course sends none. */
const Label = z
  .string()
  .transform((text) => text.slice(0, 150).replace(/[\s\p{Cc}\p{Cs}]+/gu, " "))
  .pipe(z.string().trim().pipe(Name))
  .optional()
  .catch(undefined);

/** By the last part of each claim's name. */
const Claims = z.object({
  sub: z.string().regex(/^[ -~]{1,180}$/),
  name: Label,
  email: Label,
  version: z.literal(VERSION),
  message_type: z.enum(["LtiResourceLinkRequest", "LtiDeepLinkingRequest"]),
  target_link_uri: z.string().optional(),
  roles: z.array(z.string()),
  context: z.object({ id: z.string().max(255), title: Label }).optional(),
  custom: z.object({ quiz: z.string().optional() }).nullish(),
  endpoint: z.object({ scope: z.array(z.string()), lineitem: z.string().nullish() }).optional(),
  deep_linking_settings: z.object({ deep_link_return_url: z.string(), data: z.unknown().optional() }).optional(),
});
export type Claims = z.output<typeof Claims>;

export function readClaims(payload: Record<string, unknown>): z.ZodSafeParseResult<Claims> {
  const { sub, name, email } = payload;
  const named = Object.entries(payload).flatMap(([claim, value]) => {
    const short = /^https:\/\/purl\.imsglobal\.org\/spec\/lti(?:-dl|-ags)?\/claim\/(.+)/.exec(claim)?.[1];
    return short ? [[short, value]] : [];
  });
  return Claims.safeParse({ ...Object.fromEntries(named), sub, name, email });
}

/** Only a role in this course counts: one who teaches elsewhere in the school may be a student here. */
export function roleOf({ roles }: Claims): "teacher" | "marker" | "student" | undefined {
  const has = (role: string): boolean => roles.includes(`http://purl.imsglobal.org/vocab/lis/v2/membership${role}`);
  const isAssistant = has("/Instructor#TeachingAssistant");
  if (has("#Instructor")) return isAssistant ? "marker" : "teacher";
  // Open edX calls a student who moderates its forum an assistant too.
  if (has("#Learner")) return "student";
  return isAssistant ? "marker" : undefined;
}
