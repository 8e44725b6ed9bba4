import type { Prompt, Result } from "../../shared/api/student.ts";
import type { Draft } from "./draft.ts";

/** Where the text in the box stands. It is `saved` only while it is the very text of the last stored attempt. */
export type Phase =
  | { name: "draft" }
  | { name: "sending"; text: string }
  | { name: "saved" }
  | { name: "refused" }
  /** An answer that this tab never saw was stored meanwhile, and the student chooses between the two. */
  | { name: "conflict" };

export interface AnswerState {
  phase: Phase;
  draft: Draft;
  /** The question, with the last stored attempt as far as we know. */
  prompt?: Prompt;
  /** A later attempt than `prompt.last` may be stored, as when a text went out and no reply came. */
  isInDoubt?: boolean;
  isLoading?: boolean;
  /** For the student: why the last request failed, or the text could not go. */
  problem?: string;
}

export type AnswerEvent =
  | { type: "edited"; text: string }
  | { type: "loading" }
  | { type: "loaded"; prompt: Prompt }
  | { type: "sending"; text: string }
  | { type: "posted"; text: string; idempotencyKey: string }
  /** The service has an attempt that we have not seen. */
  | { type: "overtaken" }
  | { type: "accepted"; text: string; result: Result }
  | { type: "refused"; problem: string }
  /** No reply came, so the request may or may not have been carried out. */
  | { type: "unanswered"; problem: string };

export function nextState(state: AnswerState, event: AnswerEvent): AnswerState {
  const { phase, draft, prompt } = state;
  switch (event.type) {
    case "edited": {
      // The service stores UTF-8, which has no half of a surrogate pair.
      const edited = { ...state, draft: { ...draft, text: event.text.replace(/\p{Cs}/gu, "\ufffd") } };
      if (phase.name === "sending") return edited;
      return atRest({ ...edited, problem: prompt ? undefined : state.problem }, phase.name === "conflict");
    }
    case "loading":
      return { ...state, isLoading: true, problem: undefined };
    case "loaded":
      return afterLoading(state, event.prompt);
    case "sending":
      return { ...state, phase: { name: "sending", text: event.text }, isLoading: false, problem: undefined };
    case "posted": {
      const { text, idempotencyKey } = event;
      const sent = [...draft.sent.filter((other) => other.text !== text), { text, idempotencyKey }];
      return { ...state, draft: { ...draft, sent }, isInDoubt: state.isInDoubt || text !== prompt?.lastAnswer };
    }
    case "overtaken":
      return { ...state, isInDoubt: true };
    case "accepted": {
      const sent = draft.sent.filter(({ text }) => text === event.text);
      const withResult = prompt && { ...prompt, last: event.result, lastAnswer: event.text };
      return atRest(knowing({ ...state, draft: { ...draft, sent } }, withResult));
    }
    case "refused":
    case "unanswered": {
      const failed = { ...state, isLoading: false, problem: event.problem };
      if (state.isLoading) return failed;
      const rested = atRest(failed);
      return event.type === "refused" && rested.phase.name !== "saved"
        ? { ...failed, phase: { name: "refused" } }
        : rested;
    }
  }
}

export function attemptsLeft({ prompt }: AnswerState): number | undefined {
  return prompt?.maxAttempts && Math.max(0, prompt.maxAttempts - (prompt.last?.attempt ?? 0));
}

export function isLocked(state: AnswerState): boolean {
  return Boolean(state.prompt?.closed) || attemptsLeft(state) === 0;
}

export function hasUnsavedText({ text, savedText = "" }: Draft): boolean {
  return text !== "" && text !== savedText;
}

function afterLoading(before: AnswerState, prompt: Prompt): AnswerState {
  const { phase, draft } = before;
  const { last, lastAnswer = "" } = prompt;
  const isFromElsewhere =
    last !== undefined && last.id !== draft.answerId && !draft.sent.some(({ text }) => text === lastAnswer);
  const state = knowing(before, prompt);
  if (phase.name === "sending") {
    const goesOn = !isFromElsewhere && !isLocked(state) && phase.text !== prompt.lastAnswer;
    return goesOn ? state : atRest(state, isFromElsewhere);
  }
  if (isFromElsewhere && !hasUnsavedText(draft)) {
    return atRest({ ...state, draft: { ...state.draft, text: lastAnswer, sent: [] } });
  }
  return atRest(state, isFromElsewhere || phase.name === "conflict");
}

/** With the service's word on what is stored. */
function knowing({ phase, draft }: AnswerState, prompt: Prompt | undefined): AnswerState {
  return { phase, prompt, draft: { ...draft, answerId: prompt?.last?.id, savedText: prompt?.lastAnswer } };
}

/** The only way into `saved`. */
function atRest(state: AnswerState, isContested = false): AnswerState {
  const { draft, prompt, isInDoubt } = state;
  if (draft.text === prompt?.lastAnswer && !isInDoubt) return { ...state, phase: { name: "saved" } };
  if (isLocked(state)) return { ...state, phase: { name: "refused" } };
  return { ...state, phase: { name: isContested && prompt?.last ? "conflict" : "draft" } };
}
