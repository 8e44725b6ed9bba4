import * as z from "zod";
import { listOf, Name } from "./fields.ts";

const MOST_STUDENTS = 1000;

/** Starts the id of a student who came by a launch. Nobody may give themselves such an id. */
export const PLATFORM_STUDENT = "lti-";

const Secret = z.string().regex(/^[\w-]{22,64}$/, "It is not a whole link. Copy all of it");
const Student = z.strictObject({ student: Name, studentName: Name.optional() });

export const Link = z
  .object({
    secret: z.string().meta({ description: "The link is the service's address, then `take.html#`, then this." }),
    student: Name.nullable().meta({ description: "Null for the link of the whole class." }),
    studentName: Name.nullable(),
  })
  .meta({ id: "Link" });
export type Link = z.output<typeof Link>;

export const LinksRequest = z.strictObject({
  students: listOf(Student, 1, MOST_STUDENTS).optional().meta({ description: "Left out for the class's link." }),
});
export type LinksRequest = z.output<typeof LinksRequest>;

export const SittingRequest = z.strictObject({
  link: Secret,
  join: z
    .strictObject({ ...Student.shape, link: Secret })
    .refine(({ student }) => !student.startsWith(PLATFORM_STUDENT), {
      path: ["student"],
      error: "It is a platform's id",
    })
    .optional()
    .meta({ description: "With the class's link: who the student says they are, and a random secret for their own." }),
});
export type SittingRequest = z.output<typeof SittingRequest>;

export const Sitting = z
  .object({
    quiz: Name,
    isOpen: z.boolean(),
    student: z
      .object({ name: Name, token: z.string(), questions: z.array(Name) })
      .optional()
      .meta({ description: "Left out for the class's link, until the student joins." }),
  })
  .meta({ id: "Sitting" });
export type Sitting = z.output<typeof Sitting>;
