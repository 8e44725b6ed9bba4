import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { announcement } from "./common/announce.ts";
import { Icon } from "./common/icon.tsx";
import { MarkView } from "./marking/mark-view.tsx";
import { UnsavedMarks } from "./marking/unsaved-marks.tsx";
import { EditView } from "./quizzes/edit-view.tsx";
import { QuizView } from "./quizzes/quiz-view.tsx";
import { QuizzesView } from "./quizzes/quizzes-view.tsx";
import { hrefOf, type Route, route } from "./routes.ts";
import { sendMarksSoon } from "./service/outbox.ts";
import { access, lockEveryTab } from "./service/session.ts";
import { TryView } from "./try/try-view.tsx";
import { UnlockView } from "./unlock/unlock-view.tsx";
import { UploadView } from "./upload/upload-view.tsx";

export function App(): VNode {
  const isUnlocked = Boolean(access.value);
  useEffect(() => {
    if (isUnlocked) sendMarksSoon();
  }, [isUnlocked]);
  return (
    <>
      <header class="top">
        <span class="brand">
          <Icon name="covered" />
          Earthmark
        </span>
        {isUnlocked && <Navigation />}
      </header>
      <main key={isUnlocked && hrefOf(route.value)}>{isUnlocked ? viewOf(route.value) : <UnlockView />}</main>
      <div role="status">
        {isUnlocked && <UnsavedMarks />}
        <p class="unseen">{announcement.value}</p>
      </div>
    </>
  );
}

function Navigation(): VNode {
  const isTrying = route.value.view === "try";
  return (
    <nav aria-label="Main">
      <a href={hrefOf({ view: "quizzes" })} aria-current={!isTrying}>
        Quizzes
      </a>
      <a href={hrefOf({ view: "try" })} aria-current={isTrying}>
        Try it
      </a>
      <button type="button" onClick={lockEveryTab}>
        Lock
      </button>
    </nav>
  );
}

function viewOf(place: Route): VNode {
  switch (place.view) {
    case "quizzes":
      return <QuizzesView />;
    case "try":
      return <TryView />;
    case "upload":
      return <UploadView />;
    case "quiz":
      return <QuizView quiz={place.quiz} />;
    case "mark":
      return <MarkView questionId={place.question} />;
    case "edit":
      return <EditView questionId={place.question} />;
  }
}
