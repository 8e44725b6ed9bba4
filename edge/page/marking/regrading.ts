import { batch, signal } from "@preact/signals";
import type { Answer } from "../../../shared/api/answers.ts";
import { isRegradeDue } from "../../../shared/regrade-pace.ts";
import { bringUpToDate, judgePollMs } from "../service/requests.ts";
import { hasStatus } from "../service/session.ts";
import { fetchSpotCheck } from "./draws.ts";
import { fetchListing, type Listing } from "./listings.ts";

const RETRY_MS = 4000;
const AFTER_MARK_MS = 400;
/** Marks that do not yet call for a regrade get one when the teacher has paused this long. */
const IDLE_MS = 60_000;

/** Keeps a question's listing up with the marks and the judges, behind the teacher's back. */
export class Regrading {
  readonly isBusy = signal(false);
  /** Why the grades are behind, unless it is that the service cannot be reached. */
  readonly failure = signal<unknown>(undefined);

  private timer: ReturnType<typeof setTimeout> | undefined;
  private round = 0;
  private newMarks = 0;
  private idleTimer: ReturnType<typeof setTimeout> | undefined;

  /** `onEnd` gets the new listing, if there is one. A draw reads the whole quiz, so it is made only if `isDrawDue`. */
  constructor(
    private readonly questionId: string,
    private readonly onEnd: (listing: Listing | undefined) => void,
    private readonly isDrawDue: () => boolean,
  ) {}

  /** Takes the place of a round that is due or under way. */
  start(delayMs = 0): void {
    this.stop();
    this.isBusy.value = true;
    this.timer = setTimeout(() => this.run(this.round), delayMs);
  }

  /** `isUrgent` if the teacher has nothing to go on with, or has taken a mark back. */
  afterMarks(newMarks: number, allMarks: number, isUrgent: boolean): void {
    this.newMarks += newMarks;
    clearTimeout(this.idleTimer);
    if (isUrgent || isRegradeDue(this.newMarks, allMarks)) this.start(AFTER_MARK_MS);
    else this.idleTimer = setTimeout(() => this.start(), IDLE_MS);
  }

  /** The teacher has left the question. If this last regrade fails, its grades show as stale and the next look mends them. */
  close(): void {
    if (this.newMarks > 0) bringUpToDate(this.questionId, () => false).catch(() => {});
    this.stop();
  }

  /** Looks again in a while, if the judges are at work. */
  follow({ question: { counts } }: Listing): void {
    if (counts.awaitingJudge > 0) this.timer = setTimeout(() => this.run(this.round), judgePollMs(counts.answers));
  }

  private stop(): void {
    this.newMarks = 0;
    clearTimeout(this.idleTimer);
    clearTimeout(this.timer);
    this.round++;
  }

  private async run(round: number): Promise<void> {
    const isLatest = (): boolean => round === this.round;
    let listing: Listing | undefined;
    let failure: unknown;
    try {
      const regraded = await bringUpToDate(this.questionId, isLatest);
      failure = regraded.failure;
      const { quiz } = regraded.question;
      if (isLatest() && quiz && this.isDrawDue()) await fetchSpotCheck(quiz);
      if (isLatest()) listing = await fetchListing(regraded.question);
    } catch (error) {
      if (!hasStatus(error, 0)) failure = error;
      else if (isLatest()) this.timer = setTimeout(() => this.run(round), RETRY_MS);
    }
    if (!isLatest()) return;
    if (listing) this.follow(listing);
    batch(() => {
      this.failure.value = failure;
      this.onEnd(listing);
      this.isBusy.value = false;
    });
  }
}

/** An unmarked answer whose score a regrade changed. */
export interface Move {
  answer: Answer;
  from: number;
  to: number;
}

/** The furthest first. */
export function movesBetween(before: readonly Answer[], after: readonly Answer[]): Move[] {
  const earlier = new Map(before.map((answer) => [answer.id, answer]));
  const moves = after.flatMap((answer): Move[] => {
    const [from, to] = [earlier.get(answer.id)?.grade, answer.grade];
    const hasMoved = from && to && from.questionVersion === to.questionVersion && from.score !== to.score;
    const isJudgesDoing = from?.awaitsJudge || to?.awaitsJudge;
    return hasMoved && !isJudgesDoing && answer.mark === null ? [{ answer, from: from.score, to: to.score }] : [];
  });
  return moves.sort((a, b) => Math.abs(b.to - b.from) - Math.abs(a.to - a.from));
}
