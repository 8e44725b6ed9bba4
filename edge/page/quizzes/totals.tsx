import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useLoad } from "../common/hooks.ts";
import { Failure, useFirstOf } from "../common/parts.tsx";
import { markText } from "../common/wording.ts";
import { gather } from "../service/requests.ts";
import { service } from "../service/session.ts";

/** Closed at first, so that names and marks are not on show to whoever passes the screen. */
export function Totals({ quiz }: { quiz: string }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="card" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Each student's total</summary>
      {isOpen && <TotalsTable quiz={quiz} />}
    </details>
  );
}

function TotalsTable({ quiz }: { quiz: string }): VNode {
  const { value: totals, error, reload } = useLoad(() => gather(service().listTotals(quiz)), []);
  const [shown, more] = useFirstOf(totals ?? []);
  if (error) return <Failure error={error} retry={reload} />;
  if (!totals?.length) return <p class="quiet">{totals ? "These answers name no students." : "Loading…"}</p>;
  return (
    <div class="stack">
      <table class="totals">
        <thead>
          <tr>
            <th scope="col">Student</th>
            <th scope="col">Left to review</th>
            <th scope="col">Total</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ student, studentName, provisionalScore, maxScore, pending }) => (
            <tr key={student}>
              <th scope="row" dir="auto">
                {studentName ?? student}
                {studentName && studentName !== student && <small class="quiet"> {student}</small>}
              </th>
              <td>{pending}</td>
              <td>
                <strong>{markText(provisionalScore)}</strong> <span class="quiet">/ {markText(maxScore)}</span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </div>
  );
}
