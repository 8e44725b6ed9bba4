import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Caller } from "../../shared/api/keys.ts";
import { DEFAULT_COURSE } from "../../shared/courses.ts";
import { announcement } from "./common/announce.ts";
import { Icon } from "./common/icon.tsx";
import { Heading, TO_QUIZZES } from "./common/parts.tsx";
import { CourseView } from "./course/course-view.tsx";
import { LateView } from "./late/late-view.tsx";
import { MarkView } from "./marking/mark-view.tsx";
import { UnsavedMarks } from "./marking/unsaved-marks.tsx";
import { EditView } from "./quizzes/edit-view.tsx";
import { QuizView } from "./quizzes/quiz-view.tsx";
import { QuizzesView } from "./quizzes/quizzes-view.tsx";
import { hrefOf, type Route, route } from "./routes.ts";
import { sendMarksSoon } from "./service/outbox.ts";
import { access, lockEveryTab, mayAdmit, mayTeach } from "./service/session.ts";
import { StudentView } from "./student/student-view.tsx";
import { TryView } from "./try/try-view.tsx";
import { UnlockView } from "./unlock/unlock-view.tsx";
import { UploadView } from "./upload/upload-view.tsx";
import { WriteView } from "./writing/write-view.tsx";

export function App(): VNode {
  const caller = access.value?.caller;
  const isUnlocked = Boolean(caller);
  useEffect(() => {
    if (isUnlocked) sendMarksSoon();
  }, [isUnlocked]);
  return (
    <>
      <header class="row spread top">
        <span class="brand">
          <Icon name="covered" />
          Earthmark
        </span>
        {caller && caller.role !== "owner" && (
          <small class="quiet whose" dir="auto">
            {caller.course !== DEFAULT_COURSE && `${caller.course} · `}
            {caller.name}
          </small>
        )}
        {isUnlocked && <Navigation />}
      </header>
      <main key={isUnlocked && hrefOf(route.value)}>{caller ? viewOf(route.value, caller) : <UnlockView />}</main>
      <div role="status">
        {isUnlocked && <UnsavedMarks />}
        <p class="unseen">{announcement.value}</p>
      </div>
    </>
  );
}

function Navigation(): VNode {
  const { view } = route.value;
  const current = view === "try" || view === "course" ? view : "quizzes";
  const link = (to: typeof current, label: string): VNode => (
    <a href={hrefOf({ view: to })} aria-current={to === current}>
      {label}
    </a>
  );
  return (
    <nav aria-label="Main">
      {link("quizzes", "Quizzes")}
      {link("try", "Try it")}
      {mayAdmit() && link("course", "Course")}
      <button type="button" onClick={lockEveryTab}>
        Lock
      </button>
    </nav>
  );
}

const TEACHERS_VIEWS: Route["view"][] = ["upload", "write", "late", "edit"];

function viewOf(place: Route, caller: Caller): VNode {
  if (place.view === "course" ? !mayAdmit() : TEACHERS_VIEWS.includes(place.view) && !mayTeach())
    return <Heading title="This needs a teacher's key" lead="Ask the course's teacher." back={TO_QUIZZES} />;
  switch (place.view) {
    case "quizzes":
      return <QuizzesView />;
    case "try":
      return <TryView />;
    case "upload":
      return <UploadView />;
    case "write":
      return <WriteView />;
    case "course":
      return <CourseView caller={caller} />;
    case "late":
      return <LateView quiz={place.quiz} />;
    case "student":
      return <StudentView quiz={place.quiz} student={place.student} />;
    case "quiz":
      return <QuizView quiz={place.quiz} />;
    case "mark":
      return <MarkView questionId={place.question} />;
    case "edit":
      return <EditView questionId={place.question} />;
  }
}
