import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Judges } from "../../../shared/api/judges.ts";
import type { Question } from "../../../shared/api/questions.ts";
import { sum } from "../../../shared/numbers.ts";
import { counted } from "../../../shared/tables/messages.ts";
import { ActionButton, Form } from "../common/fields.tsx";
import { useAction } from "../common/hooks.ts";
import { Failure, Notice } from "../common/parts.tsx";
import { regrade } from "../service/requests.ts";
import { commonJudge, setJudge } from "./choice.ts";
import { JUDGE_NAMES, JudgeField } from "./judge-field.tsx";
import { RemoteUse } from "./remote-use.tsx";

interface Props {
  questions: readonly Question[];
  judges: Judges;
  onChanged(): void;
}

/** Who reads a quiz's answers, how that is going, and a way to change it. */
export function JudgesCard({ questions, judges, onChanged }: Props): VNode {
  const current = commonJudge(questions);
  const [chosen, choose] = useState(current);
  const saving = useAction(async () => {
    if (!chosen) return;
    for (const question of questions) await setJudge(question, chosen);
    onChanged();
  });
  const failed = questions.filter(({ counts }) => counts.judgeUnavailable > 0);
  const retrying = useAction(async () => {
    for (const { id } of failed) await regrade(id);
    onChanged();
  });
  return (
    <section class="card stack judges" aria-label="Judges">
      <details>
        <summary>Who reads the answers: {current ? JUDGE_NAMES[current] : "It differs by question"}</summary>
        <Form class="stack" onSubmit={saving.run}>
          <JudgeField judges={judges} value={chosen} onChange={choose} />
          <Failure error={saving.error} />
          {(chosen !== current || Boolean(saving.error)) && (
            <div class="row">
              <ActionButton
                action={saving}
                label={chosen === "remote" ? "Send answers, and regrade" : "Save and regrade"}
                submits
                isMain
              />
              <small class="quiet">For all questions. Your own marks stay.</small>
            </div>
          )}
        </Form>
      </details>
      {questions.some(({ judge }) => judge === "remote") && <RemoteUse remote={judges.remote} />}
      {failed.length > 0 && (
        <Notice>
          <p>
            A judge gave no verdict on {counted(sum(failed.map(({ counts }) => counts.judgeUnavailable)), "answer")},
            whose marks were made without it.
          </p>
          <ActionButton action={retrying} label="Ask again" />
        </Notice>
      )}
      <Failure error={retrying.error} />
    </section>
  );
}
