import type { Result } from "../../shared/api/student.ts";
import { newIdempotencyKey, type StudentClient } from "../client/student-client.ts";
import { EarthmarkError } from "../client/transport.ts";
import { type AnswerEvent, type AnswerState, hasUnsavedText, isLocked, nextState } from "./answer-state.ts";
import { draftName, loadDraft, saveDraft } from "./draft.ts";
import { describeFailure, describeFault, SLOW } from "./wording.ts";

/** Then the student is told, and may send again. The request goes on, since a judge can take longer. */
const PATIENCE_MS = 10_000;
const MOST_POSTS = 3;

export interface Seat {
  service: string;
  questionId: string;
  /** Nobody, where there is no token. */
  student: string | undefined;
}

export interface Listener {
  onChange(): void;
  onResult(result: Result): void;
  onError(error: unknown): void;
}

/** Passes an event on, unless a later request has taken this one's place. Tells whether it did. */
type Report = (event: AnswerEvent) => boolean;

/** One student at one question. It makes the requests, and feeds what comes of them to the state machine. */
export class Sitting {
  state: AnswerState;
  readonly #name: string;
  #latestRequest = 0;

  constructor(
    readonly seat: Seat,
    private client: StudentClient,
    private readonly listener: Listener,
  ) {
    this.#name = draftName(seat.service, seat.questionId, seat.student);
    this.state = { phase: { name: "draft" }, draft: loadDraft(this.#name) };
  }

  /** With a new token. A request under way with the old one may be refused, so it is made again. */
  resume(client: StudentClient): Promise<void> {
    this.client = client;
    const { phase } = this.state;
    return phase.name === "sending" ? this.#deliver(phase.text) : this.load();
  }

  edit(text: string): void {
    this.#apply({ type: "edited", text });
  }

  /** Moves here what was typed before it was known who typed it. */
  takeTextFrom(other: Sitting): void {
    if (!hasUnsavedText(other.state.draft)) return;
    const unsaved = [this.state.draft, other.state.draft].filter(hasUnsavedText).map(({ text }) => text);
    this.edit([...new Set(unsaved)].join("\n\n"));
    other.edit("");
  }

  async load(): Promise<void> {
    if (this.state.phase.name === "sending") return;
    await this.#request({ type: "loading" }, (report) => this.#fetchPrompt(report));
  }

  async send(): Promise<void> {
    const { phase, draft } = this.state;
    if (phase.name === "sending" || isLocked(this.state)) return;
    const problem = describeFault(draft.text);
    if (problem) this.#apply({ type: "refused", problem });
    else await this.#deliver(draft.text);
  }

  #deliver(text: string): Promise<void> {
    return this.#request({ type: "sending", text }, async (report) => {
      if (!this.state.prompt && !(await this.#fetchPrompt(report))) return;
      let idempotencyKey = this.state.draft.sent.find((sent) => sent.text === text)?.idempotencyKey;
      for (let posts = 1; this.state.phase.name === "sending"; posts++) {
        idempotencyKey ??= newIdempotencyKey();
        report({ type: "posted", text, idempotencyKey });
        const { questionId, student } = this.seat;
        const ifAttempt = student === undefined ? undefined : (this.state.prompt?.last?.attempt ?? 0);
        try {
          const result = await this.client.submitAnswer(questionId, text, idempotencyKey, { ifAttempt });
          if (report({ type: "accepted", text, result })) this.listener.onResult(result);
          return;
        } catch (error) {
          if (!(error instanceof EarthmarkError && error.status === 409) || posts === MOST_POSTS) throw error;
          // Another attempt came first. If it was our own, whose reply was lost, this text is still `sending`.
          if (!report({ type: "overtaken" }) || !(await this.#fetchPrompt(report))) return;
          if (["refused", "conflict"].includes(this.state.phase.name)) this.listener.onError(error);
          idempotencyKey = undefined;
        }
      }
    });
  }

  async #fetchPrompt(report: Report): Promise<boolean> {
    const { questionId, student } = this.seat;
    const { answerId, sent } = this.state.draft;
    const prompt = await this.client.getPrompt(questionId, student === undefined ? { answerId } : {});
    if (!report({ type: "loaded", prompt })) return false;
    const { last, lastAnswer } = prompt;
    // The reply that was lost.
    if (last && last.id !== answerId && sent.some(({ text }) => text === lastAnswer)) this.listener.onResult(last);
    return true;
  }

  async #request(start: AnswerEvent, work: (report: Report) => Promise<unknown>): Promise<void> {
    const request = ++this.#latestRequest;
    const report: Report = (event) => {
      if (request === this.#latestRequest) this.#apply(event);
      return request === this.#latestRequest;
    };
    const fail = (error: unknown, problem: string) => {
      const isRefusal = error instanceof EarthmarkError && error.status >= 400 && error.status < 500;
      if (report({ type: isRefusal ? "refused" : "unanswered", problem })) this.listener.onError(error);
    };
    const reassurance = start.type === "sending" ? " Your text is still here." : "";
    const lateness = new EarthmarkError(`${this.seat.service} did not answer within ${PATIENCE_MS} ms.`, 0);
    const timer = setTimeout(() => fail(lateness, SLOW + reassurance), PATIENCE_MS);
    report(start);
    await work(report).catch((error: unknown) => fail(error, describeFailure(error) + reassurance));
    clearTimeout(timer);
  }

  #apply(event: AnswerEvent): void {
    const { draft } = this.state;
    this.state = nextState(this.state, event);
    if (this.state.draft !== draft) saveDraft(this.#name, this.state.draft);
    this.listener.onChange();
  }
}
