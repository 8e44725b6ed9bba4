import type { Scores } from "../../shared/api/platforms.ts";
import type { Course, Key } from "./course.ts";
import { type PlatformRow, type StoredPlatform, toStoredPlatform } from "./platforms.ts";

const MOST_FAILURES_LISTED = 200;

/** One student's cell in a platform's gradebook. The migration's triggers make it due when their total may have moved. */
export interface Seat {
  number: number;
  quiz: Key;
  student: string;
  user_id: string;
  line_item: string;
  due: number;
  tries: number;
  sent: string | null;
}

interface NewSeat {
  platformId: string;
  student: string;
  studentName?: string;
  userId: string;
  lineItem: string;
}

export async function addSeat(course: Course, quiz: string, seat: NewSeat): Promise<void> {
  const query = course.db.prepare(
    `INSERT OR IGNORE INTO seats (platform_id, quiz, student, student_name, user_id, line_item) VALUES (?, ?, ?, ?, ?, ?)`,
  );
  const { platformId, student, studentName = null, userId, lineItem } = seat;
  await query.bind(platformId, course.key(quiz), student, studentName, userId, lineItem).run();
}

/** A new job for each platform that has a seat due, and no job that has moved since `stalledBefore`. Null if there are no platforms. */
export async function openScoring(db: D1Database, stalledBefore: number): Promise<string[] | null> {
  const query = db.prepare(
    `UPDATE platforms SET job = hex(randomblob(16)), sent_at = ?1 WHERE (job IS NULL OR sent_at < ?2)
       AND EXISTS (SELECT 1 FROM seats WHERE platform_id = platforms.id AND due > 0 AND not_before <= ?1)
     RETURNING job`,
  );
  const [opened, any] = await db.batch<{ job: string }>([
    query.bind(Date.now(), stalledBefore),
    db.prepare("SELECT job FROM platforms LIMIT 1"),
  ]);
  return any.results.length > 0 ? opened.results.map(({ job }) => job) : null;
}

/** Renames the job, so that a message which is delivered twice works once. */
export async function takeScoring(db: D1Database, job: string): Promise<StoredPlatform | null> {
  const query = db.prepare("UPDATE platforms SET job = 'taken ' || job, sent_at = ? WHERE job = ? RETURNING *");
  const row = await query.bind(Date.now(), job).first<PlatformRow>();
  return row && toStoredPlatform(row);
}

/** Tells when the platform's next seat is due, if any is. */
export async function closeScoring(db: D1Database, platformId: string, job: string): Promise<number | null> {
  const query = db.prepare(
    `UPDATE platforms SET job = NULL WHERE id = ?1 AND job = 'taken ' || ?2
     RETURNING (SELECT min(not_before) FROM seats WHERE platform_id = ?1 AND due > 0) AS next`,
  );
  return query.bind(platformId, job).first<number>("next");
}

export async function dueSeats(db: D1Database, platformId: string, limit: number): Promise<Seat[]> {
  const query = db.prepare(
    "SELECT * FROM seats WHERE platform_id = ? AND due > 0 AND not_before <= ? ORDER BY not_before LIMIT ?",
  );
  return (await query.bind(platformId, Date.now(), limit).all<Seat>()).results;
}

export interface SeatOutcome {
  /** What the platform holds, or null if that is not known. */
  sent: string | null;
  failure?: string;
  isRetried?: boolean;
  waitMs?: number;
}

/** A change that came since the seat was read leaves it due. */
export async function settleSeat(db: D1Database, seat: Seat, outcome: SeatOutcome): Promise<void> {
  const { sent, failure = null, isRetried, waitMs = 0 } = outcome;
  await db
    .prepare("UPDATE seats SET due = due - ?, tries = ?, not_before = ?, sent = ?, failure = ? WHERE number = ?")
    .bind(isRetried ? 0 : seat.due, isRetried ? seat.tries + 1 : 0, Date.now() + waitMs, sent, failure, seat.number)
    .run();
}

export async function retryFailures(course: Course, quiz: string): Promise<void> {
  const query = course.db.prepare(
    "UPDATE seats SET due = due + 1, tries = 0, not_before = 0, failure = NULL WHERE quiz = ? AND failure IS NOT NULL",
  );
  await query.bind(course.key(quiz)).run();
}

export async function describeScores(course: Course, quiz: string): Promise<Scores> {
  const [counts, failed] = await course.db.batch(
    [
      `SELECT count(*) AS students, count(*) FILTER (WHERE due = 0 AND sent IS NOT NULL) AS sent,
         count(*) FILTER (WHERE due > 0 AND failure IS NULL) AS waiting FROM seats WHERE quiz = ?`,
      `SELECT student, student_name AS studentName, failure, due AS isRetried FROM seats
       WHERE quiz = ? AND failure IS NOT NULL LIMIT ${MOST_FAILURES_LISTED}`,
    ].map((sql) => course.db.prepare(sql).bind(course.key(quiz))),
  );
  const failures = (failed.results as Scores["failures"]).map((row) => ({ ...row, isRetried: Boolean(row.isRetried) }));
  return { ...(counts.results[0] as Omit<Scores, "failures">), failures };
}
