import { useEffect, useState } from "preact/hooks";
import type { Judges } from "../../../shared/api/judges.ts";
import type { Question } from "../../../shared/api/questions.ts";
import type { SpotCheck } from "../../../shared/api/spot-check.ts";
import { sum } from "../../../shared/numbers.ts";
import { fetchSpotCheck } from "../marking/draws.ts";
import { judgePollMs, questionsOf } from "../service/requests.ts";
import { service } from "../service/session.ts";

/** What changes while the judges work. */
export interface QuizState {
  questions: Question[];
  judges: Judges;
  spotCheck: SpotCheck;
}

export async function stateOf(quiz: string, questions: Question[]): Promise<QuizState> {
  const [judges, spotCheck] = await Promise.all([service().getJudges(), fetchSpotCheck(quiz)]);
  return { questions, judges, spotCheck };
}

/** Follows the quiz until no answer awaits a judge. A look that fails is shown, and tried again. */
export function useQuizState(
  quiz: string,
  first: QuizState,
): QuizState & { error?: unknown; refresh(): Promise<void> } {
  const [state, setState] = useState<QuizState & { error?: unknown }>(first);
  useEffect(() => {
    const awaited = state.questions.find(({ counts }) => counts.awaitingJudge > 0);
    if (!awaited) return undefined;
    const look = async (): Promise<void> => {
      try {
        const questions = await questionsOf(quiz);
        // Asking sets the judges going again, if they have stopped.
        if (questions.some(({ id }) => id === awaited.id)) await service().getRegrade(awaited.id);
        setState(await stateOf(quiz, questions));
      } catch (error) {
        setState({ ...state, error });
      }
    };
    const timer = setTimeout(look, judgePollMs(sum(state.questions.map(({ counts }) => counts.answers))));
    return () => clearTimeout(timer);
  }, [state]);
  return { ...state, refresh: async () => setState(await stateOf(quiz, await questionsOf(quiz))) };
}
