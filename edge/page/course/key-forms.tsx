import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { KeyRequest, NewKey, Role } from "../../../shared/api/keys.ts";
import { DEFAULT_COURSE } from "../../../shared/courses.ts";
import { UserError } from "../../../shared/errors.ts";
import { quoted } from "../../../shared/tables/messages.ts";
import { ActionButton, ChoiceField, type Choices, Form, LineField } from "../common/fields.tsx";
import { useAction } from "../common/hooks.ts";
import { Failure } from "../common/parts.tsx";
import { asName } from "../quizzes/names.ts";
import { service } from "../service/session.ts";

const ROLES: Choices = [
  ["marker", "Marker: reads and marks"],
  ["teacher", "Teacher: runs the course"],
];

interface Props {
  /** Those that the caller sees, their own first. */
  courses: string[];
  onMade(key: NewKey): void;
}

export function courseName(course: string): string {
  return course === DEFAULT_COURSE ? "The owner's course" : course;
}

function makeKey({ name, ...fields }: KeyRequest): Promise<NewKey> {
  if (!asName(name)) throw new UserError("Say whose key it is. Their marks will carry that name.");
  return service().createKey({ ...fields, name: asName(name) });
}

export function KeyForm({ courses, onMade }: Props): VNode {
  const [name, setName] = useState("");
  const [role, setRole] = useState("marker");
  const [chosen, choose] = useState(courses[0]);
  const course = courses.includes(chosen) ? chosen : courses[0];
  const making = useAction(async () => {
    onMade(await makeKey({ course, role: role as Role, name }));
    setName("");
  });
  return (
    <Form class="stack" onSubmit={making.run}>
      <div class="fields">
        <LineField label="Colleague's name" value={name} onChange={setName} />
        <ChoiceField label="Role" choices={ROLES} value={role} onChange={setRole} />
        {courses.length > 1 && (
          <ChoiceField
            label="Course"
            choices={courses.map((each) => [each, courseName(each)])}
            value={course}
            onChange={choose}
          />
        )}
      </div>
      <Failure error={making.error} />
      <div>
        <ActionButton action={making} label="Make a key" submits />
      </div>
    </Form>
  );
}

/** A course begins with its first teacher's key. */
export function CourseForm({ courses, onMade }: Props): VNode {
  const [title, setTitle] = useState("");
  const [name, setName] = useState("");
  const making = useAction(async () => {
    const course = asName(title);
    if (!course) throw new UserError("Give the course a name.");
    if (courses.includes(course))
      throw new UserError(`There is a course named ${quoted(course)}. Choose another name.`);
    onMade(await makeKey({ course, role: "teacher", name }));
    setTitle("");
    setName("");
  });
  return (
    <Form class="card stack" onSubmit={making.run}>
      <div class="part">
        <h2>Another course</h2>
        <p class="quiet">It has quizzes, students and keys of its own, and opens with its teacher's key.</p>
      </div>
      <div class="fields">
        <LineField label="Name of the course" value={title} onChange={setTitle} />
        <LineField label="Teacher's name" value={name} onChange={setName} />
      </div>
      <Failure error={making.error} />
      <div>
        <ActionButton action={making} label="Make the course" submits />
      </div>
    </Form>
  );
}
