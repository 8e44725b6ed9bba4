import * as z from "zod";
import { Name } from "./fields.ts";
import { Caller } from "./keys.ts";
import { Sitting } from "./links.ts";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

const Address = z
  .string()
  .trim()
  .max(500)
  // The host goes into a header, which would read `*` or `;` as its own.
  .refine((text) => {
    const origin = z.url().safeParse(text).success ? new URL(text).origin : "";
    return /^https:\/\/[\w.:[\]-]+$/.test(origin) || (origin.startsWith("http:") && isLoopback(origin));
  }, "It must be an address that starts with https://");

export const PlatformInput = z.strictObject({
  issuer: Address.meta({ description: "The platform's `iss`, letter for letter." }),
  clientId: Name,
  deploymentId: Name,
  loginUrl: Address,
  tokenUrl: Address,
  keysUrl: Address,
  siteUrl: Address.optional().meta({
    description: "Where its courses are, if at none of those origins, as in Canvas.",
  }),
});
export type PlatformInput = z.output<typeof PlatformInput>;

export const Platform = z
  .object({
    id: z.string(),
    ...PlatformInput.shape,
    contexts: z
      .array(z.object({ id: z.string(), title: z.string(), isAllowed: z.boolean() }))
      .meta({ description: "Its courses from which a teacher has launched. Only the first is allowed unasked." }),
  })
  .meta({ id: "Platform" });
export type Platform = z.output<typeof Platform>;

export const ContextRequest = z.strictObject({ id: z.string().max(255), isAllowed: z.boolean() });
export type ContextRequest = z.output<typeof ContextRequest>;

export const Scores = z
  .object({
    students: z.int().meta({ description: "Those who came from a platform that takes scores." }),
    sent: z.int(),
    waiting: z.int(),
    failures: z.array(
      z.object({ student: Name, studentName: Name.nullable(), failure: z.string(), isRetried: z.boolean() }),
    ),
  })
  .meta({ id: "Scores" });
export type Scores = z.output<typeof Scores>;

export const LaunchRequest = z.strictObject({
  idToken: z.string().max(100_000),
  state: z.string().max(100),
  proof: z.string().max(100).meta({ description: "What the login left in the browser, in place of a cookie." }),
  postedFrom: z
    .string()
    .max(500)
    .optional()
    .meta({ description: "The token's `Origin`, if another site could have left the proof." }),
});
export type LaunchRequest = z.output<typeof LaunchRequest>;

export const Launch = z
  .object({
    sitting: Sitting.optional().meta({ description: "For a student." }),
    marking: z
      .object({ key: z.string(), caller: Caller, platform: z.string(), quiz: Name.optional() })
      .optional()
      .meta({ description: "For a teacher or an assistant." }),
    choice: z
      .object({ returnUrl: z.string(), quizzes: z.array(z.object({ quiz: Name, jwt: z.string() })) })
      .optional()
      .meta({ description: "For deep linking: the reply that would choose each quiz." }),
  })
  .meta({ id: "Launch" });
export type Launch = z.output<typeof Launch>;

/** The only places that are fetched from, posted to, or let to frame the marking page. */
export function originsOf({ issuer, loginUrl, tokenUrl, keysUrl, siteUrl = issuer }: PlatformInput): string[] {
  return [...new Set([issuer, loginUrl, tokenUrl, keysUrl, siteUrl].map((address) => new URL(address).origin))];
}

export function isOnPlatform(platform: PlatformInput, address: string): boolean {
  return (
    z.url({ protocol: /^https?$/ }).safeParse(address).success && originsOf(platform).includes(new URL(address).origin)
  );
}

export function isLoopback(address: string): boolean {
  return LOOPBACK.includes(new URL(address).hostname);
}

/** What the page of a launch is to do: go on to the platform's sign-in, have the token checked, or say why not. */
export type LaunchStep =
  | { state: string; proof: string; next: string }
  | { state: string; idToken: string; postedFrom: string }
  | { refusal: string };
