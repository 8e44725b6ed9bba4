import { batch, computed, signal } from "@preact/signals";
import type { Answer } from "../../../shared/api/answers.ts";
import type { Question } from "../../../shared/api/questions.ts";
import { counted } from "../../../shared/tables/messages.ts";
import { announce } from "../common/announce.ts";
import { markText } from "../common/wording.ts";
import { hasMark, type Mark, markOf, scoreOutOf, withMark } from "../service/mark-write.ts";
import { markBook, markHistory, sendMarksSoon } from "../service/outbox.ts";
import { AlikeFinder } from "./alike.ts";
import { drawnFrom } from "./draws.ts";
import type { Listing } from "./listings.ts";
import { awaitsJudge, type Group, needsReview, queueOf, tallyOf } from "./queue.ts";
import { type Move, movesBetween, Regrading } from "./regrading.ts";

/** What a card starts with, when it is reopened to finish a mark such as 2.5. */
export interface Unfinished {
  typed: string;
  studentOnly?: boolean;
  comment?: string;
}

interface Action {
  words: string;
  /** The mark that it gave each answer, by id. */
  marks: ReadonlyMap<string, Mark>;
}

/** Where marking of one question stands. A mark shows at once; the service and the regrade catch up behind it. */
export class QuestionMarking {
  /** As it was opened. The screen keeps to its scale, so that a key means the same mark throughout. */
  readonly question: Question;
  readonly isEditedElsewhere = signal(false);
  /** The group in front of the teacher. It is a snapshot, so a regrade never changes what a key press accepts. */
  readonly card = signal<Group | undefined>(undefined);
  /** Counts the cards shown, so that each starts afresh and takes the focus, even if it holds the same answers. */
  readonly turn = signal(0);
  unfinished: Unfinished | undefined;
  readonly lastAction = signal<Action | undefined>(undefined);
  /** What the teacher's latest marks did to other answers. */
  readonly moves = signal<Move[]>([]);
  readonly regrading: Regrading;

  private readonly listed = signal<Answer[]>([]);
  /** The keys of the texts that were drawn for the spot check. One stays after it is marked, for that may be undone. */
  private readonly drawn = signal<ReadonlySet<string>>(new Set());
  private readonly slippedIn = computed(
    () =>
      new Set(
        this.listed.value.flatMap(({ id, textKey, grade }) =>
          this.drawn.value.has(textKey) && grade?.needsReview === false ? id : [],
        ),
      ),
  );
  /** Those that are slipped in pass for answers that need review. */
  private readonly answers = computed(() =>
    this.listed.value.map((answer) =>
      markBook.shown(this.slippedIn.value.has(answer.id) ? asDoubtful(answer) : answer),
    ),
  );
  readonly queue = computed(() => queueOf(this.answers.value, this.finder));
  readonly tally = computed(() => tallyOf(this.answers.value));
  /** The answers that have needed review ever since the round began. Others wait, so that the count only falls. */
  private readonly round = signal<ReadonlySet<string>>(new Set());
  readonly leftInRound = computed(() => this.answers.value.filter((answer) => this.isInRound(answer)).length);
  readonly leftToJudge = computed(
    () => this.answers.value.filter((answer) => awaitsJudge(answer) && !this.isInRound(answer)).length,
  );
  /** Whether the last action's marks are the ones shown. Not once another mark has won, or an answer is deleted. */
  readonly doesLastActionStand = computed(() => {
    const marks = this.lastAction.value?.marks ?? new Map<string, Mark>();
    const standing = this.answers.value.filter((answer) => {
      const mark = marks.get(answer.id);
      return mark && hasMark(answer, mark);
    });
    return standing.length === marks.size;
  });

  private readonly finder: AlikeFinder;
  private readonly skippedAt = new Map<string, number>();
  private checksAll = false;
  private hasMarkedSinceListing = false;
  /** Set while the last key was a digit that gave a mark. */
  private digitMark: Mark | undefined;

  constructor(listing: Listing) {
    const { question, answers } = listing;
    this.question = question;
    this.finder = new AlikeFinder(question);
    this.regrading = new Regrading(
      question.id,
      (newer) => this.afterRegrade(newer),
      () => !this.card.value,
    );
    this.listed.value = answers.map((answer) => onScale(answer, question.maxScore));
    this.takeInDraws();
    markHistory.adoptReleased(question, this.answers.value);
    this.beginRound();
    const unsaved = new Set(markBook.unsaved.value.map(({ answerId }) => answerId));
    if (question.counts.stale > 0 || answers.some(({ id }) => unsaved.has(id))) this.regrading.start();
    else {
      this.advance();
      this.regrading.follow(listing);
    }
  }

  /** Whether the grade was made for an earlier wording of the question, and so is no suggestion. */
  isOutdated({ grade }: Answer): boolean {
    return grade !== null && grade.questionVersion < this.question.version;
  }

  /** Shows answers that the teacher has picked. */
  open(group: Group): void {
    this.digitMark = undefined;
    this.show(group);
  }

  mark(answers: readonly Answer[], given: Mark, isByDigit = false): void {
    const mark = { ...given, maxScore: this.question.maxScore, spotCheck: this.spotCheckOf(answers) };
    batch(() => {
      markHistory.give(answers, mark);
      this.advance();
      this.afterChange(answers.length, !this.card.value);
      const outOf = `${markText(mark.score ?? 0)} out of ${markText(mark.maxScore)}`;
      this.report(
        `${counted(answers.length, "answer")} marked ${outOf}${mark.studentOnly ? ", for this student only" : ""}.`,
        new Map(answers.map(({ id }) => [id, mark])),
      );
    });
    this.digitMark = isByDigit ? mark : undefined;
  }

  undo(unfinished?: Unfinished): void {
    batch(() => {
      const ids = new Set(markHistory.undo(this.question.id, this.listed.value));
      if (ids.size === 0) return;
      this.afterChange(ids.size, true);
      this.round.value = new Set([...this.round.value, ...ids]);
      const restored = this.queue.value.flat().filter(({ id }) => ids.has(id));
      if (restored.length) this.show(restored, unfinished);
      this.report(
        `Took back your mark for ${counted(ids.size, "answer")}.`,
        new Map(restored.map((answer) => [answer.id, markOf(answer)])),
      );
    });
  }

  /** A decimal point shows that the digit before it was only the start of a mark, which is taken back to be finished. */
  typePoint(): void {
    const { score, studentOnly, comment } = this.digitMark ?? {};
    if (this.digitMark) this.undo({ typed: `${score}.`, studentOnly, comment });
  }

  /** A digit was typed for this answer, so a decimal point no longer belongs to the last one. */
  forgetDigit(): void {
    this.digitMark = undefined;
  }

  /** Whether a decimal point would belong to the last answer's mark. */
  get followsDigit(): boolean {
    return this.digitMark !== undefined;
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
    this.digitMark = undefined;
    this.beginRound();
    this.advance();
  }

  /** Goes on with the answers that the judge has yet to read. */
  passJudge(): void {
    this.round.value = new Set(this.answers.value.filter(needsReview).map(({ id }) => id));
    this.advance();
  }

  private beginRound(): void {
    const due = this.answers.value.filter((answer) => needsReview(answer) && !awaitsJudge(answer));
    this.round.value = new Set(due.map(({ id }) => id));
  }

  private takeInDraws(): void {
    this.drawn.value = new Set([...this.drawn.value, ...drawnFrom(this.question).map(({ textKey }) => textKey)]);
  }

  private spotCheckOf(answers: readonly Answer[]): Mark["spotCheck"] {
    const drawn = answers.find(({ id }) => this.slippedIn.value.has(id));
    return drawn?.grade && !this.isOutdated(drawn) ? { suggested: drawn.grade.score } : undefined;
  }

  private isInRound(answer: Answer): boolean {
    return this.round.value.has(answer.id) && needsReview(answer);
  }

  private show(group: Group | undefined, unfinished?: Unfinished): void {
    this.unfinished = unfinished;
    batch(() => {
      this.card.value = group;
      this.turn.value++;
    });
  }

  private advance(): void {
    const turnOf = ([{ id }]: Group): number => this.skippedAt.get(id) ?? 0;
    const left = this.queue.value.filter((group) =>
      this.checksAll ? group[0].mark === null : group.some((answer) => this.isInRound(answer)),
    );
    const [first] = left.sort((a, b) => turnOf(a) - turnOf(b));
    // By their usefulness, those that are slipped in would all come last.
    const chance = left[Math.floor(Math.random() * left.length)];
    const isItsTurn = chance && turnOf(chance) === 0 && this.slippedIn.value.has(chance[0].id);
    this.show(isItsTurn ? chance : first);
  }

  private afterChange(marks: number, isUrgent: boolean): void {
    sendMarksSoon();
    this.hasMarkedSinceListing = true;
    this.moves.value = [];
    this.regrading.afterMarks(marks, this.tally.value.marked, isUrgent);
  }

  private report(words: string, marks: Action["marks"] = new Map()): void {
    this.digitMark = undefined;
    this.lastAction.value = { words, marks };
    announce(`${words} ${this.leftInRound.value} left to review.`);
  }

  private afterRegrade(listing: Listing | undefined): void {
    if (listing) this.takeIn(listing);
    // Only a teacher who is waiting gets a new card; under any other, it could take a key press meant for a button.
    if (this.regrading.isBusy.value && !this.card.value) this.advance();
  }

  private takeIn({ question, answers }: Listing): void {
    const before = this.listed.value;
    this.listed.value = answers.map((answer) => onScale(answer, this.question.maxScore));
    this.takeInDraws();
    this.isEditedElsewhere.value = question.version !== this.question.version;
    if (this.turn.value === 0) this.beginRound();
    this.round.value = new Set(this.answers.value.filter((answer) => this.isInRound(answer)).map(({ id }) => id));
    const grades = new Map(this.listed.value.map(({ id, grade }) => [id, grade]));
    if (this.card.value?.some((answer) => this.isOutdated(answer)))
      this.card.value = this.card.value.map((answer) => ({ ...answer, grade: grades.get(answer.id) ?? null }));
    if (!this.hasMarkedSinceListing) return;
    this.hasMarkedSinceListing = false;
    const own = this.lastAction.value?.marks;
    this.moves.value = movesBetween(before, this.answers.value).filter(({ answer }) => !own?.has(answer.id));
    if (this.moves.value.length > 0) announce(`That moved ${counted(this.moves.value.length, "other answer")}.`);
  }
}

function asDoubtful({ grade, ...answer }: Answer): Answer {
  return { ...answer, grade: grade && { ...grade, needsReview: true } };
}

function onScale(answer: Answer, maxScore: number): Answer {
  if (answer.maxScore === maxScore) return answer;
  const grade = answer.grade && {
    ...answer.grade,
    score: scoreOutOf(maxScore, { score: answer.grade.score, maxScore: answer.maxScore }) ?? 0,
  };
  return withMark({ ...answer, grade, maxScore }, markOf(answer));
}
