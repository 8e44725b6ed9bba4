import type { VNode } from "preact";
import type { Quiz } from "../../../shared/api/questions.ts";
import { counted } from "../../../shared/tables/messages.ts";
import { useLoad } from "../common/hooks.ts";
import { Awaiting, Heading, Warning } from "../common/parts.tsx";
import { dateText } from "../common/wording.ts";
import { hrefOf } from "../routes.ts";
import { hasStatus, mayTeach, messageOf } from "../service/session.ts";
import { listQuizzesAndForgetDeleted } from "./forget-deleted.ts";
import { Standing } from "./standing.tsx";

const STEPS = [
  ["Bring your file", "A spreadsheet of answers, or an export from your quiz platform."],
  ["Check the doubtful answers", "The grader marks the rest, and learns from each mark you give."],
  ["Take the marks away", "Your own spreadsheet comes back with each student's total."],
];

export function QuizzesView(): VNode {
  const loading = useLoad(listQuizzesAndForgetDeleted, []);
  if (hasStatus(loading.error, 501)) return <Stateless cause={messageOf(loading.error)} />;
  if (!loading.value) return <Awaiting loading={loading} />;
  const quizzes = loading.value.toSorted((a, b) => b.createdAt.localeCompare(a.createdAt));
  return (
    <>
      {mayTeach() ? (
        <Heading title="Quizzes" lead="Upload a file of answers, or write questions and hand out a link.">
          <a class="button" href={hrefOf({ view: "write" })}>
            Write a quiz
          </a>
          <a class="button primary" href={hrefOf({ view: "upload" })}>
            Upload answers
          </a>
        </Heading>
      ) : (
        <Heading title="Quizzes" lead={quizzes.length > 0 ? "Choose one to mark." : "The course has none yet."} />
      )}
      {quizzes.length > 0 && <ul class="card entries">{quizzes.map(entryFor)}</ul>}
      {quizzes.length < 2 && mayTeach() && (
        <ol class="steps">
          {STEPS.map(([title, text]) => (
            <li key={title}>
              <h2>{title}</h2>
              <p class="quiet">{text}</p>
            </li>
          ))}
        </ol>
      )}
    </>
  );
}

function entryFor({ id, questions, counts, createdAt }: Quiz): VNode {
  return (
    <li key={id}>
      <div class="part">
        <a href={hrefOf({ view: "quiz", quiz: id })} dir="auto">
          {id}
        </a>
        <small class="quiet">
          {counted(questions, "question")} · {counted(counts.answers, "answer")} · {dateText(createdAt)}
        </small>
      </div>
      <Standing counts={counts} />
    </li>
  );
}

function Stateless({ cause }: { cause: string }): VNode {
  return (
    <>
      <Heading title="Quizzes" lead="This Earthmark grades answers, but cannot keep a class's.">
        <a class="button primary" href={hrefOf({ view: "try" })}>
          Try the grader
        </a>
      </Heading>
      <Warning text={`For whoever runs it: ${cause}`} />
    </>
  );
}
