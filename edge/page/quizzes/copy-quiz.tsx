import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { UserError } from "../../../shared/errors.ts";
import { quoted } from "../../../shared/tables/messages.ts";
import { announce } from "../common/announce.ts";
import { DialogButton } from "../common/dialog-button.tsx";
import { LineField } from "../common/fields.tsx";
import { go } from "../routes.ts";
import { service } from "../service/session.ts";
import { asName } from "./names.ts";

export function CopyQuiz({ quiz }: { quiz: string }): VNode {
  const [name, setName] = useState(`${quiz}, next term`);
  const copy = async (): Promise<void> => {
    if (!asName(name)) throw new UserError("Give the copy a name.");
    const { id } = await service().copyQuiz(quiz, asName(name));
    announce(`Copied to ${id}.`);
    go({ view: "quiz", quiz: id });
  };
  return (
    <DialogButton
      label="Copy for next term"
      title={`Copy ${quoted(quiz)}`}
      text="The copy has the questions, and the marked answers as examples for the grader, with no student's name or id. It starts closed."
      confirm="Make the copy"
      act={copy}
    >
      <LineField label="Name of the copy" value={name} onChange={setName} />
    </DialogButton>
  );
}
