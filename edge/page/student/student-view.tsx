import type { VNode } from "preact";
import type { Answer } from "../../../shared/api/answers.ts";
import type { MarkEvent } from "../../../shared/api/history.ts";
import type { Question } from "../../../shared/api/questions.ts";
import { UserError } from "../../../shared/errors.ts";
import { quoted } from "../../../shared/tables/messages.ts";
import { AnswerText } from "../common/grade-parts.tsx";
import { useLoad } from "../common/hooks.ts";
import { Awaiting, backTo, Heading, Scrolling } from "../common/parts.tsx";
import { markText, studentOf, timeText } from "../common/wording.ts";
import { titleOf } from "../quizzes/names.ts";
import { hrefOf } from "../routes.ts";
import { sendMarks } from "../service/outbox.ts";
import { gather, questionsOf } from "../service/requests.ts";
import { service } from "../service/session.ts";

type Attempt = Answer & { history: MarkEvent[] };

async function load(quiz: string, student: string): Promise<{ questions: Question[]; attempts: Attempt[] }> {
  await sendMarks();
  const answers = await gather(service().listStudentAnswers(student, { quiz }));
  if (answers.length === 0) throw new UserError(`${quoted(student)} has no answers in ${quoted(quiz)}.`);
  const attempts = await Promise.all(
    answers.map(async (each) => ({ ...each, history: await service().getHistory(each.id) })),
  );
  // The latest first. Of equal attempts the one that was received later counts.
  return { questions: await questionsOf(quiz), attempts: attempts.sort((a, b) => a.attempt - b.attempt).reverse() };
}

/** All that an appeal needs: what one student wrote, and every score that it has had. */
export function StudentView({ quiz, student }: { quiz: string; student: string }): VNode {
  const loading = useLoad(() => load(quiz, student), []);
  if (!loading.value) return <Awaiting loading={loading} />;
  const { questions, attempts } = loading.value;
  return (
    <>
      <Heading
        title={studentOf(attempts.find(({ studentName }) => studentName) ?? attempts[0])}
        lead="Their answers, and who or what gave each score. At each question the last answer counts."
        back={backTo(quiz)}
      />
      {questions.map((question) => {
        const own = attempts.filter(({ questionId }) => questionId === question.id);
        if (own.length === 0 && question.pooled) return null;
        return (
          <section key={question.id} class="card stack">
            <h2 dir="auto">
              <a href={hrefOf({ view: "mark", question: question.id })}>{titleOf(question)}</a>
            </h2>
            {own.length === 0 && <p class="quiet">Not answered, which counts as 0.</p>}
            {own.map((attempt, at) => (
              <AttemptPart key={attempt.id} attempt={attempt} isLast={at === 0} />
            ))}
          </section>
        );
      })}
    </>
  );
}

function AttemptPart({ attempt, isLast }: { attempt: Attempt; isLast: boolean }): VNode {
  const { id, answer, score, maxScore, status, feedback, receivedAt, history } = attempt;
  return (
    <div class="part attempt">
      <div class="row spread">
        <small class="quiet">
          {isLast ? "Received" : "An earlier answer, received"} {timeText(receivedAt)}
        </small>
        <span>
          {status === "pending" && <span class="tag doubtful">To review</span>}{" "}
          <strong>{score === null ? "No score" : `${markText(score)} out of ${markText(maxScore)}`}</strong>
        </span>
      </div>
      <p>
        <AnswerText text={answer} />
      </p>
      {feedback && (
        <p class="quiet written" dir="auto">
          Feedback: {feedback.join("\n")}
        </p>
      )}
      <Scrolling label={`History of answer ${id.slice(0, 8)}`}>
        <table class="history">
          <thead>
            <tr>
              {["When", "By", "From", "To", "Grader"].map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>{history.map(rowFor)}</tbody>
        </table>
      </Scrolling>
    </div>
  );
}

function rowFor({ at, from, to, maxScore, isMark, by, model }: MarkEvent, step: number): VNode {
  const outOf = (score: number | null): string => (score === null ? "–" : `${markText(score)} / ${markText(maxScore)}`);
  return (
    <tr key={step}>
      <td>{timeText(at)}</td>
      <td dir="auto">{isMark ? (by ?? "A teacher") : by ? `The grader, once ${by} removed the mark` : "The grader"}</td>
      <td>{outOf(from)}</td>
      <td>{outOf(to)}</td>
      <td class="quiet">{model}</td>
    </tr>
  );
}
