import type { VNode } from "preact";
import type { Question, QuizChange } from "../../../shared/api/questions.ts";
import { sum } from "../../../shared/numbers.ts";
import { counted } from "../../../shared/tables/messages.ts";
import { announce } from "../common/announce.ts";
import { onFirstClick, useAction } from "../common/hooks.ts";
import { Failure, Fold, Warning } from "../common/parts.tsx";
import { sendMarks } from "../service/outbox.ts";
import { service } from "../service/session.ts";
import { Links } from "./links.tsx";

interface Props {
  quiz: string;
  questions: readonly Question[];
  /** For a quiz that came as a file, and may never be handed out. */
  isFolded: boolean;
  refresh(): Promise<void>;
}

export function HandOutCard({ quiz, questions, isFolded, refresh }: Props): VNode {
  const changing = useAction(async (change: QuizChange | undefined, words: string) => {
    if (change?.isReleased) await sendMarks();
    if (change) await service().changeQuiz(quiz, change);
    await refresh();
    announce(words);
  });
  const button = (label: string, change: QuizChange | undefined, words: string): VNode => (
    <button type="button" aria-disabled={changing.isBusy} onClick={onFirstClick(() => changing.run(change, words))}>
      {label}
    </button>
  );
  const hide = button("Hide them", { isReleased: false }, "Students see no marks or feedback.");
  const isOpen = questions.some(({ access }) => access !== "closed");
  const showsMarks = questions.some(({ reveal }) => reveal !== "nothing");
  const showsFeedback = questions.some(({ showFeedback = "never" }) => showFeedback !== "never");
  const isReleased = questions.every(
    ({ reveal, showFeedback }) => reveal !== "nothing" && showFeedback === "immediately",
  );
  const shown = [showsMarks && "marks", showsFeedback && "feedback"].filter(Boolean).join(" and ");
  const retakes = `While it is open, a student can see their ${shown} and answer again. The last answer counts.`;
  // Fewer than are left to review, which counts the spot check too: students do see those marks.
  const withheld = sum(questions.map(({ counts, showProvisional }) => (showProvisional ? 0 : counts.pending)));
  return (
    <Fold class="card" open={!isFolded} isLazy summary="Hand it out to students">
      <div class="row spread">
        <p>{isOpen ? "It is open: students can answer." : "It is closed: nobody can answer."}</p>
        <div class="row">
          {isOpen && button("Look for new answers", undefined, "The counts are up to date.")}
          {button(isOpen ? "Close the quiz" : "Open the quiz", { isOpen: !isOpen }, isOpen ? "Closed." : "Opened.")}
        </div>
      </div>
      <div class="row spread">
        <p>
          {shown ? `Students see their ${shown}` : "Students see no marks yet"}
          {shown && withheld > 0 && `, but not for ${counted(withheld, "answer")} in doubt`}.
        </p>
        <div class="row">
          {isReleased ? hide : button("Release marks and feedback", { isReleased: true }, "Released.")}
          {!isReleased && shown && hide}
        </div>
      </div>
      <Warning text={isOpen && shown && questions.some(({ maxAttempts }) => maxAttempts !== 1) && retakes} />
      <Failure error={changing.error} />
      <Links quiz={quiz} answers={sum(questions.map(({ counts }) => counts.answers))} />
    </Fold>
  );
}
