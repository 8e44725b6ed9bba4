import * as z from "zod";
import { Name } from "./fields.ts";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

const Address = z
  .string()
  .trim()
  .max(500)
  .refine((text) => {
    const url = URL.parse(text);
    return url?.protocol === "https:" || (url?.protocol === "http:" && LOOPBACK.includes(url.hostname));
  }, "It must be an address that starts with https://");

export const PlatformInput = z.strictObject({
  issuer: Address.meta({ description: "The platform's `iss`, letter for letter." }),
  clientId: Name,
  deploymentId: Name,
  loginUrl: Address,
  tokenUrl: Address,
  keysUrl: Address,
  siteUrl: Address.optional().meta({ description: "Where its courses are, if at none of those origins, as in Canvas." }),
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
