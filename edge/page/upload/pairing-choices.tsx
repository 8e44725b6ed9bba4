import type { VNode } from "preact";
import type { Pairing } from "../../../shared/tables/answer-table.ts";
import { quoted, shortened } from "../../../shared/tables/messages.ts";
import { ChoiceField, type Choices } from "../common/fields.tsx";
import { Fold, Notice, useFirstOf } from "../common/parts.tsx";
import type { DraftOptions } from "./kept-files.ts";

interface Props {
  pairing?: Pairing;
  options: DraftOptions;
  onChange(change: DraftOptions): void;
}

/** Which of the question file's entries goes with each question. It asks only where the files do not tell. */
export function PairingChoices({ pairing, options: { questions, pairs }, onChange }: Props): VNode | null {
  const [shown, more] = useFirstOf(pairing?.questions ?? []);
  if (!pairing || !questions) return null;
  const isOpen = pairing.questions.some((question) => question.isOpen && pairs?.[question.id] === undefined);
  const choices: Choices = [["", "None of them"], ...pairing.entries.map((title, i) => [`#${i + 1}`, title] as const)];
  const summary = `Pair the questions with those of ${pairing.file}`;
  return (
    <Fold class="card stack" open={isOpen || pairs !== undefined} summary={summary}>
      {isOpen && (
        <Notice>
          <p>The files do not say which question is which, and a guess could cost marks. Choose by the answers.</p>
          {pairing.questions.length === 1 && (
            <p>If a column numbers the questions, choose it under “Change how it is read”.</p>
          )}
        </Notice>
      )}
      {shown.map(({ id, question, sample, entry }) => (
        <ChoiceField
          key={id}
          label={`Question ${shortened(id)}${question && `: ${shortened(question, 90)}`}`}
          hint={sample && `A student wrote ${quoted(sample)}`}
          choices={choices}
          value={pairs?.[id] ?? (entry === undefined ? "" : `#${entry + 1}`)}
          onChange={(choice) => onChange({ pairs: { ...pairs, [id]: choice } })}
        />
      ))}
      {more}
    </Fold>
  );
}
