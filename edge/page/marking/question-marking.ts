import { batch, computed, signal } from "@preact/signals";
import type { Answer, MarkChange } from "../../../shared/api/answers.ts";
import type { Question } from "../../../shared/api/questions.ts";
import { counted } from "../../../shared/tables/messages.ts";
import { announce } from "../common/announce.ts";
import { markText } from "../common/wording.ts";
import { recall, remember } from "../service/browser-storage.ts";
import { postMarks } from "../service/outbox.ts";
import { answersTo, bringUpToDate } from "../service/requests.ts";
import { AlikeFinder } from "./alike.ts";
import { type Group, needsReview, queueOf, tallyOf } from "./queue.ts";

const REGRADE_AFTER_MS = 400;
const RETRY_MS = 4000;
const UNDO_STEPS = 100;

/** What one key press replaced. */
type Step = MarkChange[];

/** Where marking of one question stands. A mark shows at once; the service and the regrade catch up behind it. */
export class QuestionMarking {
  /** The group in front of the teacher. It is a snapshot, so a regrade never changes what a key press accepts. */
  readonly card = signal<Group | undefined>(undefined);
  /** Counts the cards shown, so that each starts afresh and takes the focus, even if it holds the same answers. */
  readonly turn = signal(0);
  readonly steps = signal<Step[]>([]);
  readonly isRegrading = signal(false);
  readonly lastAction = signal("");

  private readonly stored = signal<Answer[]>([]);
  /** The marks given here lie over the stored answers, whose listing may have begun before they arrived. */
  private readonly given = signal<ReadonlyMap<string, MarkChange>>(new Map());
  private readonly answers = computed(() =>
    this.stored.value.map((answer) => {
      const change = this.given.value.get(answer.id);
      return change ? { ...answer, mark: change.score } : answer;
    }),
  );
  readonly queue = computed(() => queueOf(this.answers.value, this.finder));
  readonly tally = computed(() => tallyOf(this.answers.value));

  private readonly finder: AlikeFinder;
  private readonly stepsKey: string;
  private readonly skippedAt = new Map<string, number>();
  private checksAll = false;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private round = 0;

  constructor(
    readonly question: Question,
    answers: Answer[],
    unsent: ReadonlyMap<string, MarkChange>,
  ) {
    this.finder = new AlikeFinder(question);
    // Steps hold marks, which mean something else on another scale.
    this.stepsKey = `steps.${question.maxScore}.${question.id}`;
    this.steps.value = recall<Step[]>(this.stepsKey, "sessionStorage") ?? [];
    this.stored.value = answers;
    this.given.value = unsent;
    const isBehind = question.counts.stale > 0 || answers.some(({ id }) => unsent.has(id));
    if (isBehind) this.regradeSoon(0);
    else this.advance();
  }

  open(group: Group | undefined): void {
    batch(() => {
      this.card.value = group;
      this.turn.value++;
    });
  }

  mark(answers: readonly Answer[], score: number): void {
    batch(() => {
      this.setSteps([...this.steps.value, answers.map(({ id, mark }) => ({ id, score: mark }))].slice(-UNDO_STEPS));
      this.change(answers.map(({ id }) => ({ id, score })));
      this.advance();
    });
    this.report(
      `${counted(answers.length, "answer")} marked ${markText(score)} out of ${markText(this.question.maxScore)}.`,
    );
  }

  undo(): void {
    const step = this.steps.value.at(-1);
    if (!step) return;
    batch(() => {
      this.setSteps(this.steps.value.slice(0, -1));
      this.change(step);
      const ids = new Set(step.map(({ id }) => id));
      const restored = this.queue.value.flat().filter(({ id }) => ids.has(id));
      if (restored.length) this.open(restored);
    });
    this.report(`Took back your mark for ${counted(step.length, "answer")}.`);
  }

  /** Sends the card to the back of the queue. */
  skip(): void {
    const [before] = this.card.value ?? [];
    for (const { id } of this.card.value ?? []) this.skippedAt.set(id, this.turn.value);
    this.advance();
    this.report(this.card.value?.[0].id === before?.id ? "That is the only one left." : "Skipped for now.");
  }

  /** Goes on with the answers that need review or, from now on, with all that the teacher has not marked. */
  resume(checksAll: boolean): void {
    this.checksAll = checksAll;
    this.advance();
  }

  close(): void {
    clearTimeout(this.timer);
    this.round++;
  }

  private advance(): void {
    const turnOf = ([{ id }]: Group): number => this.skippedAt.get(id) ?? 0;
    const left = this.queue.value.filter((group) =>
      this.checksAll ? group[0].mark === null : group.some(needsReview),
    );
    this.open(left.sort((a, b) => turnOf(a) - turnOf(b))[0]);
  }

  private change(marks: MarkChange[]): void {
    postMarks(marks);
    this.given.value = new Map([...this.given.value, ...marks.map((mark) => [mark.id, mark] as const)]);
    this.regradeSoon(REGRADE_AFTER_MS);
  }

  private setSteps(steps: Step[]): void {
    this.steps.value = steps;
    remember(this.stepsKey, steps, "sessionStorage");
  }

  private report(action: string): void {
    this.lastAction.value = action;
    announce(`${action} ${this.tally.value.pending} left to review.`);
  }

  private regradeSoon(delayMs: number): void {
    this.close();
    this.isRegrading.value = true;
    this.timer = setTimeout(() => this.regrade(this.round), delayMs);
  }

  private async regrade(round: number): Promise<void> {
    const isLatest = (): boolean => round === this.round;
    try {
      await bringUpToDate(this.question.id, isLatest);
      const answers = isLatest() ? await answersTo(this.question.id) : [];
      if (!isLatest()) return;
      this.stored.value = answers;
    } catch {
      if (!isLatest()) return;
      this.timer = setTimeout(() => this.regrade(round), RETRY_MS);
    }
    // Only a teacher who is waiting gets a new card; under any other, it could take a key press meant for a button.
    if (this.isRegrading.value && !this.card.value) this.advance();
    this.isRegrading.value = false;
  }
}
