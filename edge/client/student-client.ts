import type { Sitting, SittingRequest } from "../../shared/api/links.ts";
import type { Launch, LaunchRequest } from "../../shared/api/platforms.ts";
import type { Prompt, PromptQuery, Result } from "../../shared/api/student.ts";
import { type Call, type ClientOptions, send } from "./transport.ts";

/** `crypto.randomUUID` is missing on pages served over plain HTTP. */
export function newIdempotencyKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export function route(parts: TemplateStringsArray, ...ids: string[]): string {
  return String.raw(parts, ...ids.map(encodeURIComponent));
}

/** The routes that a student's browser may call. Each method throws `EarthmarkError`. */
export class StudentClient {
  constructor(protected readonly options: ClientOptions) {}

  /** @example const { question, last, lastAnswer } = await earthmark.getPrompt("tides"); */
  getPrompt(questionId: string, query: PromptQuery = {}): Promise<Prompt> {
    return this.call({ method: "GET", path: route`/v1/questions/${questionId}/prompt`, query });
  }

  /**
   * Pass the same `idempotencyKey` when you try the same attempt again yourself. `ifAttempt` is the last attempt that
   * the student has seen, or 0: a later one then gives a 409, and that attempt's own text costs no other.
   * @example const { id, score } = await earthmark.submitAnswer("tides", "The moon pulls the sea.");
   */
  submitAnswer(
    questionId: string,
    answer: string,
    idempotencyKey: string = newIdempotencyKey(),
    { ifAttempt }: { ifAttempt?: number | undefined } = {},
  ): Promise<Result> {
    const path = route`/v1/questions/${questionId}/answers`;
    return this.call({ method: "POST", path, body: { answer, ifAttempt }, idempotencyKey, canDefer: true });
  }

  /** @example const { status, score } = await earthmark.getResult(answerId); */
  getResult(answerId: string): Promise<Result> {
    return this.call({ method: "GET", path: route`/v1/answers/${answerId}/result` });
  }

  /** @example const { student } = await earthmark.openLink({ link: secret }); */
  openLink(body: SittingRequest): Promise<Sitting> {
    return this.call({ method: "POST", path: "/v1/sittings", body });
  }

  /** @example const { sitting } = await earthmark.finishLaunch({ idToken, state, proof }); */
  finishLaunch(body: LaunchRequest): Promise<Launch> {
    return this.call({ method: "POST", path: "/v1/launches", body, isSentOnce: true });
  }

  protected async call<Reply>(call: Call): Promise<Reply> {
    return JSON.parse(await send(this.options, call));
  }
}
