import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { LineField } from "../common/fields.tsx";
import { useLoad } from "../common/hooks.ts";
import { Failure, Fold, useFirstOf } from "../common/parts.tsx";
import { markText, studentOf } from "../common/wording.ts";
import { hrefOf } from "../routes.ts";
import { gather } from "../service/requests.ts";
import { service } from "../service/session.ts";

/** Closed at first, so that names and marks are not on show to whoever passes the screen. */
export function Totals({ quiz, answers }: { quiz: string; answers: number }): VNode {
  return (
    <Fold class="card" isLazy summary="Each student's total">
      <TotalsTable key={answers} quiz={quiz} />
    </Fold>
  );
}

function TotalsTable({ quiz }: { quiz: string }): VNode {
  const { value: totals, error, reload } = useLoad(() => gather(service().listTotals(quiz)), []);
  const [search, setSearch] = useState("");
  const sought = search.trim().toLowerCase();
  const [shown, more] = useFirstOf(totals?.filter((total) => studentOf(total).toLowerCase().includes(sought)) ?? []);
  if (error) return <Failure error={error} retry={reload} />;
  if (!totals?.length) return <p class="quiet">{totals ? "These answers name no students." : "Loading…"}</p>;
  return (
    <>
      <LineField
        label="Find a student"
        hint="Open a name for their answers, and the history of their marks."
        value={search}
        onChange={setSearch}
      />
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
                <a href={hrefOf({ view: "student", quiz, student })}>{studentName ?? student}</a>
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
    </>
  );
}
