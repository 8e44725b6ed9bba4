import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Link } from "../../../shared/api/links.ts";
import { chunksOf } from "../../../shared/collections.ts";
import { counted } from "../../../shared/tables/messages.ts";
import { announce } from "../common/announce.ts";
import { CopyField } from "../common/copy-field.tsx";
import { DialogButton } from "../common/dialog-button.tsx";
import { ActionButton, Form, TextField } from "../common/fields.tsx";
import { useAction, useLoad } from "../common/hooks.ts";
import { Failure, Fold, useFirstOf, Warning } from "../common/parts.tsx";
import { studentOf } from "../common/wording.ts";
import { gather } from "../service/requests.ts";
import { service, serviceUrl } from "../service/session.ts";

/** As many as one request takes. */
const STUDENTS_AT_ONCE = 1000;

interface Props {
  quiz: string;
  links: Link[];
  onChanged(): void;
}

function addressOf({ secret }: Link): string {
  return `${serviceUrl}take.html#${secret}`;
}

/** Whoever comes by the class's link gets one of their own, so the list follows the number of `answers`. */
export function Links({ quiz, answers }: { quiz: string; answers: number }): VNode {
  const { value: links, error, reload } = useLoad(() => gather(service().listLinks(quiz)), [answers]);
  const making = useAction(async () => {
    await service().createLinks(quiz);
    reload();
  });
  if (!links) return error ? <Failure error={error} retry={reload} /> : <p class="quiet">Loading…</p>;
  const [forClass, own] = [links.find(({ student }) => !student), links.filter(({ student }) => student)];
  return (
    <>
      {forClass ? (
        <LinkLines links={[forClass]} onChanged={reload} />
      ) : (
        <div class="row">
          <ActionButton action={making} label="Make a link for the class" />
          <small class="quiet">Each student types who they are, and nothing checks it.</small>
        </div>
      )}
      <Failure error={making.error} />
      <Failure error={error} retry={reload} />
      {links.length > 0 && /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname) && (
        <Warning text="These links work only on this computer. For a class, Earthmark must be deployed." />
      )}
      <OwnLinks quiz={quiz} links={own} onChanged={reload} />
    </>
  );
}

function OwnLinks({ quiz, links, onChanged }: Props): VNode {
  const [list, setList] = useState("");
  const making = useAction(async () => {
    const students = (await import("./class-list.ts")).readClassList(list);
    for (const some of chunksOf(students, STUDENTS_AT_ONCE)) await service().createLinks(quiz, { students: some });
    setList("");
    announce(`Made ${counted(students.length, "link")}.`);
    onChanged();
  });
  const downloading = useAction(async () => {
    const rows = links.map((link) => [link.student, link.studentName, addressOf(link)]);
    (await import("../download/download.ts")).downloadCsv(`${quiz} links.csv`, [["Student", "Name", "Link"], ...rows]);
  });
  return (
    <Fold summary={`A link for each student${links.length > 0 ? ` (${links.length.toLocaleString("en")})` : ""}`}>
      <Form class="stack" onSubmit={making.run}>
        <TextField
          label="Your students"
          hint="One to a line: the email or id that your gradebook knows, with their name if you like."
          placeholder="Ann Lee, ann@school.example"
          value={list}
          onChange={setList}
        />
        <Failure error={making.error ?? downloading.error} />
        <div class="row">
          <ActionButton action={making} label="Make their links" submits />
          {links.length > 0 && (
            <button type="button" onClick={() => downloading.run()}>
              Download the links
            </button>
          )}
        </div>
      </Form>
      {links.length > 0 && <LinkLines links={links} onChanged={onChanged} />}
    </Fold>
  );
}

function LinkLines({ links, onChanged }: Omit<Props, "quiz">): VNode {
  const [shown, more] = useFirstOf(links);
  const lineFor = (link: Link): VNode => {
    const whose = studentOf(link) || "the class";
    const revoke = async (): Promise<void> => {
      await service().revokeLink(link.secret);
      announce(`Revoked the link for ${whose}.`);
      onChanged();
    };
    return (
      <li key={link.secret}>
        <CopyField label={`Link for ${whose}`} value={addressOf(link)} />
        <DialogButton
          label="Revoke"
          fullLabel={`Revoke the link for ${whose}`}
          title={`Revoke the link for ${whose}?`}
          text="Answers stay, and so do other links. A page that is open already works for up to eight hours, unless you close the quiz."
          confirm="Revoke it"
          isFinal
          act={revoke}
        />
      </li>
    );
  };
  return (
    <>
      <ul class="lines links">{shown.map(lineFor)}</ul>
      {more}
    </>
  );
}
