import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Caller, CourseKey, NewKey } from "../../../shared/api/keys.ts";
import { groupBy } from "../../../shared/collections.ts";
import { announce } from "../common/announce.ts";
import { CopyField } from "../common/copy-field.tsx";
import { DialogButton } from "../common/dialog-button.tsx";
import { ActionButton } from "../common/fields.tsx";
import { useAction } from "../common/hooks.ts";
import { Failure } from "../common/parts.tsx";
import { dateText } from "../common/wording.ts";
import { service, unlock } from "../service/session.ts";
import { CourseForm, courseName, KeyForm } from "./key-forms.tsx";

interface Props {
  caller: Caller;
  keys: CourseKey[];
  onChanged(): void;
}

export function Keys({ caller, keys, onChanged }: Props): VNode {
  const [made, setMade] = useState<NewKey>();
  const onMade = (key: NewKey): void => {
    setMade(key);
    onChanged();
  };
  const revoke = async ({ id, name }: CourseKey): Promise<void> => {
    await service().revokeKey(id);
    if (id === made?.id) setMade(undefined);
    announce(`Revoked the key of ${name}.`);
    onChanged();
  };
  const byCourse = groupBy(keys, ({ course }) => course);
  const courses = [...new Set([caller.course, ...byCourse.keys()])];
  return (
    <>
      {made && <ShownOnce key={made.id} made={made} opensAnother={made.course !== caller.course} />}
      <section class="card stack" aria-labelledby="keys-title">
        <h2 id="keys-title">Keys</h2>
        {[...byCourse].map(([course, own]) => (
          <div key={course}>
            {courses.length > 1 && <h3 dir="auto">{courseName(course)}</h3>}
            <ul class="lines">{own.map((key) => lineFor(key, revoke))}</ul>
          </div>
        ))}
        <KeyForm courses={courses} onMade={onMade} />
      </section>
      {caller.role === "owner" && <CourseForm courses={courses} onMade={onMade} />}
    </>
  );
}

function lineFor(key: CourseKey, revoke: (key: CourseKey) => Promise<void>): VNode {
  return (
    <li key={key.id}>
      <div>
        <span dir="auto">{key.name}</span>{" "}
        <small class="quiet">
          {key.role} · {dateText(key.createdAt)}
        </small>
      </div>
      <DialogButton
        label="Revoke"
        fullLabel={`Revoke the key of ${key.name}`}
        title={`Revoke the key of ${key.name}?`}
        text="It stops working at once. The marks that it gave stay."
        confirm="Revoke it"
        isFinal
        act={() => revoke(key)}
      />
    </li>
  );
}

function ShownOnce({ made, opensAnother }: { made: NewKey; opensAnother: boolean }): VNode {
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => card.current?.focus(), []);
  const opening = useAction(async () => {
    await unlock(made.key, false, { view: "quizzes" });
  });
  return (
    <section class="card stack fresh" ref={card} tabIndex={-1} aria-labelledby="new-key-title">
      <div class="part">
        <h2 id="new-key-title">Copy this key now: it is not shown again</h2>
        <p class="quiet">
          With it, {made.name} unlocks this address as a {made.role}
          {opensAnother && ` of ${made.course}`}. If it is lost, revoke it and make another.
        </p>
      </div>
      <CopyField label="New key" value={made.key} />
      {opensAnother && made.role === "teacher" && (
        <div>
          <ActionButton action={opening} label="I have copied it: open the course" />
        </div>
      )}
      <Failure error={opening.error} />
    </section>
  );
}
