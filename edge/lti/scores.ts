import type { Bindings, RegradeMessage } from "../bindings.ts";
import type { NextStep } from "../services/judging.ts";
import { releasedTotal } from "../services/totals.ts";
import { Course, idIn } from "../storage/course.ts";
import {
  closeScoring,
  dueSeats,
  openScoring,
  type Seat,
  type SeatOutcome,
  settleSeat,
  takeScoring,
} from "../storage/seats.ts";
import { GradebookLine, SendingError } from "./gradebook-line.ts";

/** Each takes three queries, of the 50 that the free plan gives a message. */
const SEATS_IN_A_STEP = 10;
/** Longer than a step in which every call times out. */
const STALLED_MS = 180_000;
/** Moodle tells scores apart by their second. */
const BETWEEN_SCORES_MS = 1100;
const RETRY_SECONDS = [2, 10, 60, 300, 1800, 3600, 3 * 3600, 6 * 3600, 11 * 3600];
/** A queue delays a message by 12 hours at most. */
const LONGEST_DELAY_MS = 11 * 3600 * 1000;
/** An isolate that has found no platform at all does not look again for this long. */
const UNASKED_MS = 60_000;
const foundNoneAt = new WeakMap<Queue<RegradeMessage>, number>();

/** Sees that each platform with a score due has one message on its way. One at a time keeps a student's scores in order. */
export async function summonScoring({ DB, REGRADE_QUEUE }: Bindings): Promise<void> {
  const now = Date.now();
  if (!DB || !REGRADE_QUEUE || now - (foundNoneAt.get(REGRADE_QUEUE) ?? 0) < UNASKED_MS) return;
  const jobs = await openScoring(DB, now - STALLED_MS);
  if (!jobs) foundNoneAt.set(REGRADE_QUEUE, now);
  for (const job of jobs ?? []) await REGRADE_QUEUE.send({ job, isScoring: true });
}

/** Follows the adding of a platform. Other isolates learn of it late, so an alarm sends what they pass over until then. */
export async function expectScores({ REGRADE_QUEUE }: Bindings): Promise<void> {
  if (!REGRADE_QUEUE) return;
  foundNoneAt.delete(REGRADE_QUEUE);
  const { body, delaySeconds } = alarmIn(UNASKED_MS);
  await REGRADE_QUEUE.send(body, { delaySeconds });
}

/** A message without a job does nothing, and `summonScoring` follows every message. A second late, as clocks differ. */
function alarmIn(ms: number): NextStep {
  return { body: { job: "", isScoring: true }, delaySeconds: Math.ceil(ms / 1000) + 1 };
}

export async function scoringStep(
  db: D1Database,
  { job }: RegradeMessage,
  isRetry: boolean,
): Promise<NextStep | undefined> {
  const platform = await takeScoring(db, job);
  // An earlier try may have died with the job in its hands.
  if (!platform) return isRetry ? alarmIn(STALLED_MS) : undefined;
  const course = new Course(db, platform.course);
  const line = new GradebookLine(course, platform);
  for (const seat of await dueSeats(db, platform.id, SEATS_IN_A_STEP))
    await settleSeat(db, seat, await sendTotal(course, line, seat));
  // With the job still in hand, so that a mark which changes meanwhile is found as it is given back.
  if (line.wasUsed) await new Promise((resolve) => setTimeout(resolve, BETWEEN_SCORES_MS));
  const next = await closeScoring(db, platform.id, job);
  return next !== null && next > Date.now() ? alarmIn(next - Date.now()) : undefined;
}

/** Nothing is sent for a total that awaits review: Moodle would erase the mark that it has. */
async function sendTotal(course: Course, line: GradebookLine, seat: Seat): Promise<SeatOutcome> {
  const total = await releasedTotal(course, idIn(seat.quiz), seat.student);
  const sent = total && JSON.stringify([total.score, total.maxScore]);
  if (!sent || sent === seat.sent) return { sent: seat.sent };
  try {
    await line.send(seat, total.score, total.maxScore);
    return { sent };
  } catch (error) {
    if (!(error instanceof SendingError)) throw error;
    const isRetried = error.mayPass && seat.tries < RETRY_SECONDS.length;
    const waitMs = isRetried ? Math.max(1000 * RETRY_SECONDS[seat.tries], error.waitMs) : 0;
    // The score may have arrived, and only its reply been lost.
    return { sent: null, failure: error.message, isRetried, waitMs: Math.min(waitMs, LONGEST_DELAY_MS) };
  }
}
