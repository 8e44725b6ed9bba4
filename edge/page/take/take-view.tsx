import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ActionButton, Form, LineField } from "../common/fields.tsx";
import { useAction, useLoad } from "../common/hooks.ts";
import { Problem } from "../common/problem.tsx";
import { Title } from "./parts.tsx";
import { Questions } from "./questions.tsx";
import { join, linkInAddress, openSitting } from "./way-in.ts";
import { describeProblem, NO_WAY_IN } from "./wording.ts";

export function TakeView(): VNode {
  const [hasJoined, setJoined] = useState(false);
  const { value: sitting, error, isBusy, reload } = useLoad(openSitting, [hasJoined]);
  if (isBusy) return <h1 class="quiet loading">Loading…</h1>;
  if (error || !sitting) {
    return (
      <>
        <Title text="The quiz did not open" />
        {error ? <Problem text={describeProblem(error)} retry={reload} /> : <Problem text={NO_WAY_IN} />}
      </>
    );
  }
  const { quiz, student, isOpen } = sitting;
  return (
    <>
      <Title text={quiz} takesFocus={hasJoined} />
      {student ? <Questions {...student} /> : <JoinForm isOpen={isOpen} onJoined={() => setJoined(true)} />}
      {student && linkInAddress() && (
        <p class="quiet own-link">
          Keep this link to come back, and do not share it. It opens your answers:{" "}
          <a href={location.href} target="_blank" rel="noopener">
            {location.href}
          </a>
        </p>
      )}
    </>
  );
}

function JoinForm({ isOpen, onJoined }: { isOpen: boolean; onJoined(): void }): VNode {
  const [name, setName] = useState("");
  const [id, setId] = useState("");
  const start = useAction(() => join(id.trim(), name.trim()).then(onJoined));
  return (
    <Form class="card stack" onSubmit={start.run}>
      {!isOpen && <p class="notice">This quiz is closed. If you took it, say who you are to see your answers.</p>}
      <LineField label="Your name" required value={name} onChange={setName} />
      <LineField
        label="Your email address or student id"
        hint="As your school has it, so that the mark reaches you."
        required
        value={id}
        onChange={setId}
      />
      {Boolean(start.error) && <Problem text={describeProblem(start.error)} />}
      <div>
        <ActionButton action={start} label={isOpen ? "Start" : "See my answers"} submits isMain />
      </div>
    </Form>
  );
}
