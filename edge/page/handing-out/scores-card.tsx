import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Question } from "../../../shared/api/questions.ts";
import { counted } from "../../../shared/tables/messages.ts";
import { ActionButton } from "../common/fields.tsx";
import { useAction, useLoad } from "../common/hooks.ts";
import { Failure, Notice } from "../common/parts.tsx";
import { mayTeach, service } from "../service/session.ts";

const POLL_MS = 3000;

/** How far the totals have reached a platform's gradebook. Nothing, for a quiz that nobody launched from one. */
export function ScoresCard({ quiz, questions }: { quiz: string; questions: readonly Question[] }): VNode | null {
  const revisions = questions.map(({ revision }) => revision).join();
  const { value: scores, error, reload } = useLoad(() => service().getScores(quiz), [revisions]);
  useEffect(() => {
    const timer = scores?.waiting ? setTimeout(reload, POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [scores]);
  const resending = useAction(async () => {
    await service().resendScores(quiz);
    reload();
  });
  if (!scores?.students) return <Failure error={error} retry={reload} />;
  const { students, sent, waiting, failures } = scores;
  return (
    <section class="card stack" aria-labelledby="scores-title">
      <div class="part">
        <h2 id="scores-title">
          The platform has the totals of {sent.toLocaleString("en")} of {counted(students, "student")}
        </h2>
        <p class="quiet">
          A total is sent once marks are released and none of the student's answers awaits review.
          {waiting > 0 && ` ${counted(waiting, "total")} being looked at now.`}
        </p>
      </div>
      {failures.length > 0 && (
        <Notice>
          {failures.map(({ student, studentName, failure, isRetried }) => (
            <p key={student}>
              <strong dir="auto">{studentName ?? student}</strong>: {failure}
              {isRetried && " It will be tried again."}
            </p>
          ))}
        </Notice>
      )}
      {failures.length > 0 && mayTeach() && (
        <div>
          <ActionButton action={resending} label="Send them again" />
        </div>
      )}
      <Failure error={resending.error ?? error} />
    </section>
  );
}
