import { sign } from "hono/jwt";
import type { Sitting, SittingRequest } from "../../shared/api/links.ts";
import type { TokenClaims } from "../../shared/api/student.ts";
import { Course, idIn } from "../storage/course.ts";
import { ConflictError, NotFoundError } from "../storage/errors.ts";
import { claimLink, findLink, linkedId } from "../storage/links.ts";
import { getQuiz } from "../storage/questions.ts";

const TOKEN_SECONDS = 8 * 60 * 60;

/** What the quiz page needs for a student who is known, by their link or by a platform's launch. */
export async function sittingOf(
  course: Course,
  secret: string,
  quiz: string,
  who?: { student: string; studentName?: string },
): Promise<Sitting> {
  const questions = await getQuiz(course, quiz);
  const isOpen = questions.some(({ settings }) => settings.access !== "closed");
  if (!who) return { quiz, isOpen };
  const { student: sub, studentName } = who;
  const exp = Math.floor(Date.now() / 1000) + TOKEN_SECONDS;
  const token = await sign({ sub, studentName, course: course.name, quiz, exp } satisfies TokenClaims, secret, "HS256");
  return { quiz, isOpen, student: { name: studentName ?? sub, token, questions: questions.map(({ id }) => id) } };
}

/**
 * The class's link lets a student name themselves, once: else anyone who has it could read another's answers. Their
 * browser chooses their own link's secret, so a reply that is lost does not lock them out.
 */
export async function openLink(db: D1Database, secret: string, { link, join }: SittingRequest): Promise<Sitting> {
  const found = await findLink(db, link);
  if (!found) throw new NotFoundError("link", link);
  const [course, quiz] = [Course.of(db, found.quiz), idIn(found.quiz)];
  if (found.student !== null)
    return sittingOf(course, secret, quiz, { student: found.student, studentName: found.studentName ?? undefined });
  const sitting = await sittingOf(course, secret, quiz);
  if (!join) return sitting;
  const who = { ...join, student: linkedId(join.student) };
  if (sitting.isOpen) await claimLink(db, found.quiz, who);
  const own = await findLink(db, join.link);
  if (!own && !sitting.isOpen)
    throw new ConflictError(
      "This quiz is not open. If you took it in another browser, ask your teacher for your link.",
    );
  if (own?.quiz !== found.quiz || own.student !== who.student)
    throw new ConflictError(
      "Someone has started the quiz with this id. If that was you, ask your teacher for your link.",
    );
  return sittingOf(course, secret, quiz, who);
}
