import * as z from "zod";
import { Name, Time } from "./fields.ts";

const Role = z.enum(["teacher", "marker"]).meta({ description: "A marker reads and marks, and nothing else." });
export type Role = z.output<typeof Role>;

export const KeyRequest = z.strictObject({
  course: Name.meta({ description: "A new name makes a course. The owner's own is `default`." }),
  role: Role,
  name: Name.meta({ description: "Whose it is. The history of a mark shows it." }),
});
export type KeyRequest = z.output<typeof KeyRequest>;

export const CourseKey = z.object({ id: z.string(), ...KeyRequest.shape, createdAt: Time }).meta({ id: "CourseKey" });
export type CourseKey = z.output<typeof CourseKey>;

export const NewKey = z.object({ ...CourseKey.shape, key: z.string().meta({ description: "It is not shown again." }) });
export type NewKey = z.output<typeof NewKey>;

export const Caller = z
  .object({
    course: Name,
    role: z.enum(["owner", ...Role.options]),
    name: Name,
    isLaunch: z.boolean().optional().meta({ description: "The key came with an LTI launch, and expires." }),
  })
  .meta({ id: "Caller" });
export type Caller = z.output<typeof Caller>;
