import { batch, computed, signal } from "@preact/signals";
import type { Answer, MarkChange } from "../../../shared/api/answers.ts";
import { LIMITS } from "../../../shared/grader/limits.ts";
import { shortened } from "../../../shared/tables/messages.ts";
import { newIdempotencyKey } from "../../client/student-client.ts";
import { EarthmarkError } from "../../client/transport.ts";
import { asSent, hasMark, KeptWrites, type Mark, type MarkWrite, markOf, withMark } from "./mark-write.ts";

export type MarkState = "draft" | "sending" | "saved" | "refused" | "conflict";

/** An answer as the teacher saw it, from `shown`. */
export type Seen = Pick<Answer, "id" | "revision" | "markId" | "answer" | "questionId">;

const TEXT_CHARACTERS = 200;

/**
 * The state of every mark that the page gives. The screen only shows it.
 *
 *     give ─▶ draft ◀─ no reply ─ sending ─▶ saved
 *               └───── send ──────▶  ├─▶ conflict ─▶ the teacher gives it again, or discards it
 *                                    └─▶ refused ──▶ the teacher discards it
 *
 * Until it is saved, a mark is a `MarkWrite` in the browser's storage, which all tabs share and any of them may send.
 */
export class MarkBook {
  private readonly kept = new KeptWrites();
  private readonly writes = signal(this.kept.all());
  private readonly onTheirWay = signal<ReadonlySet<string>>(new Set());
  /** What replies have said of each answer, which may be newer than a listing that began before them. */
  private readonly replied = signal<ReadonlyMap<string, Answer>>(new Map());
  private readonly latestDue = computed(
    () => new Map(this.writes.value.filter(isDue).map((write) => [write.answerId, write])),
  );
  private sending: Promise<void> | undefined;

  /** Every mark that is not saved, oldest first. */
  readonly unsaved = computed(() =>
    this.writes.value.map((write) => ({
      ...write,
      conflict: write.conflict && this.newest(write.conflict),
      state: this.stateOf(write),
    })),
  );

  /** Those that wait for the teacher: in conflict, or refused. */
  readonly stopped = computed(() => this.unsaved.value.filter((write) => !isDue(write)));

  constructor(
    private readonly markAnswers: (marks: MarkChange[]) => Promise<Answer[]>,
    private readonly tellOtherTabs: (replies: Answer[]) => void,
  ) {}

  get isOnlyInMemory(): boolean {
    return this.kept.unstored.size > 0;
  }

  /** A listed answer with the mark to show: the one that is due to be sent, else the one that the service has. */
  shown(listed: Answer): Answer {
    const write = this.latestDue.value.get(listed.id);
    if (!write) return this.newest(listed);
    return { ...withMark(listed, write.mark), markId: write.markId, revision: write.ifRevision };
  }

  /** Each mark rests on what the teacher saw, whatever has come since. Returns the marks' ids. */
  give(marks: readonly { seen: Seen; mark: Mark }[]): string[] {
    const unsaved = new Map(this.kept.all().map((write) => [write.markId as string | null, write]));
    const markIds = marks.map(({ seen, mark }) => {
      const replaced = unsaved.get(seen.markId);
      const markId = newIdempotencyKey();
      this.kept.put({
        markId,
        answerId: seen.id,
        mark,
        ifRevision: seen.revision,
        // The replaced mark may have arrived or not.
        restsOn: [seen.markId, ...(replaced?.restsOn ?? [])],
        givenAt: Date.now(),
        text: shortened(seen.answer, TEXT_CHARACTERS),
        questionId: seen.questionId,
      });
      if (replaced) this.kept.drop(replaced.markId);
      return markId;
    });
    this.reread();
    return markIds;
  }

  discard(markIds: readonly string[]): void {
    for (const markId of markIds) this.kept.drop(markId);
    this.reread();
  }

  /** Takes in what other tabs have stored, and the replies that they had. */
  reread(replies: readonly Answer[] = []): void {
    batch(() => {
      this.note(replies.filter((reply) => this.newest(reply) === reply));
      this.writes.value = this.kept.all();
    });
  }

  /** Settles once no mark is a draft. If it fails, the rest stay drafts. */
  send(): Promise<void> {
    this.sending ??= this.sendAll().finally(() => {
      this.sending = undefined;
    });
    return this.sending;
  }

  private stateOf({ markId, conflict, refusal }: MarkWrite): Exclude<MarkState, "saved"> {
    if (conflict) return "conflict";
    if (refusal) return "refused";
    return this.onTheirWay.value.has(markId) ? "sending" : "draft";
  }

  private newest(answer: Answer): Answer {
    const reply = this.replied.value.get(answer.id);
    if (!reply || reply.revision <= answer.revision) return answer;
    // The grade and the scale stay the listing's.
    return withMark({ ...reply, grade: answer.grade, maxScore: answer.maxScore }, markOf(reply));
  }

  private note(replies: readonly Answer[]): void {
    if (replies.length === 0) return;
    this.replied.value = new Map([...this.replied.value, ...replies.map((reply) => [reply.id, reply] as const)]);
  }

  private async sendAll(): Promise<void> {
    // The service takes all or none, so a refused batch is halved until the mark at fault stands alone.
    let most: number = LIMITS.batchAnswers;
    for (;;) {
      this.reread();
      // Two tabs' marks for one answer go in turn, so that the service can tell the second of the first.
      const due = this.writes.value.filter(isDue);
      const oldest = new Map(due.toReversed().map((write) => [write.answerId, write]));
      const writes = due.filter((write) => oldest.get(write.answerId) === write).slice(0, most);
      if (writes.length === 0) return;
      this.onTheirWay.value = new Set(writes.map(({ markId }) => markId));
      try {
        this.settle(writes, await this.markAnswers(writes.map((write) => this.requestFor(write))), () => undefined);
        most = Math.min(2 * most, LIMITS.batchAnswers);
      } catch (error) {
        if (!(error instanceof EarthmarkError)) throw error;
        const refusal = refusalIn(error, writes);
        if (Array.isArray(error.current)) this.settle(writes, error.current, afterOvertaking);
        else if (!refusal) throw error;
        else if (writes.length > 1) most = writes.length >> 1;
        else if (this.kept.all().some(({ markId }) => markId === writes[0].markId))
          this.kept.put({ ...writes[0], refusal });
      } finally {
        this.onTheirWay.value = new Set();
      }
    }
  }

  private requestFor({ answerId, markId, mark, ifRevision, restsOn }: MarkWrite): MarkChange {
    const reply = this.replied.value.get(answerId);
    const revision = reply && restsOn.includes(reply.markId) ? reply.revision : ifRevision;
    return { ...asSent(mark), id: answerId, markId, ifRevision: revision };
  }

  /** `next` gives what remains of a write, if anything. One that was replaced on its way stays gone. */
  private settle(
    sent: readonly MarkWrite[],
    replies: Answer[],
    next: (write: MarkWrite, stored: Answer) => MarkWrite | undefined,
  ): void {
    this.tellOtherTabs(replies);
    this.note(replies);
    const wanted = new Set(this.kept.all().map(({ markId }) => markId));
    for (const stored of replies) {
      const write = sent.find(({ answerId, markId }) => answerId === stored.id && wanted.has(markId));
      const remains = write && next(write, stored);
      if (remains) this.kept.put(remains);
      else if (write) this.kept.drop(write.markId);
    }
  }
}

function isDue({ conflict, refusal }: MarkWrite): boolean {
  return !conflict && !refusal;
}

/** A newer revision is no conflict if it is only a new scale or the teacher's own earlier mark, or says the same. */
function afterOvertaking(write: MarkWrite, stored: Answer): MarkWrite | undefined {
  if (write.restsOn.includes(stored.markId)) return write;
  return hasMark(stored, write.mark) ? undefined : { ...write, conflict: stored };
}

/** Only a reply that names what is at fault: a proxy with nothing behind it may answer 404 too. */
function refusalIn({ status, errors, message }: EarthmarkError, writes: readonly MarkWrite[]): string | undefined {
  if (status === 404 && writes.some(({ answerId }) => message.includes(answerId)))
    return "The answer, or its quiz, has been deleted.";
  return status === 422 ? errors[0]?.message : undefined;
}
