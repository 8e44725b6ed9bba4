import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { isUnmarkable } from "../../../shared/grader/types.ts";
import { listed, shortened } from "../../../shared/tables/messages.ts";
import { LineField } from "../common/fields.tsx";
import { AnswerText } from "../common/grade-parts.tsx";
import { useFirstOf } from "../common/parts.tsx";
import { markText, percent } from "../common/wording.ts";
import { hasColleagues } from "../service/session.ts";
import { Times } from "./answer-card.tsx";
import { areNamesHidden, authorOf } from "./hidden-names.ts";
import type { QuestionMarking } from "./question-marking.ts";
import { awaitsJudge, type Group, needsReview } from "./queue.ts";

const LINE_CHARACTERS = 200;
const NAMES_SHOWN = 4;

/** All of a question's answers, in the queue's order when the list was opened. Any can be opened, to give it a mark or change it. */
export function AnswerList({ marking }: { marking: QuestionMarking }): VNode {
  const [search, setSearch] = useState("");
  const sought = search.trim().toLowerCase();
  const places = useMemo(() => new Map(marking.queue.value.flat().map(({ id }, place) => [id, place])), []);
  const placeOf = (group: Group): number => Math.min(...group.map(({ id }) => places.get(id) ?? places.size));
  const found = marking.queue.value
    .map((group) => ({ group, place: placeOf(group) }))
    .sort((a, b) => a.place - b.place)
    .map(({ group }) => group.filter((each) => `${authorOf(each)} ${each.answer}`.toLowerCase().includes(sought)))
    .filter((group) => group.length > 0);
  return (
    <>
      <LineField
        label={areNamesHidden.value ? "Find a word" : "Find a student or a word"}
        value={search}
        onChange={setSearch}
      />
      {found.length === 0 && <p class="quiet">No answer matches.</p>}
      <AnswerLines marking={marking} groups={found} />
    </>
  );
}

export function AnswerLines({ marking, groups }: { marking: QuestionMarking; groups: readonly Group[] }): VNode {
  const [shown, more] = useFirstOf(groups);
  return (
    <>
      <ul class="answer-list">
        {shown.map((group) => (
          <li key={group.map(({ id }) => id).sort()[0]}>
            <button type="button" onClick={() => marking.open(group)}>
              <span class="fills">
                <AnswerText text={shortened(group[0].answer, LINE_CHARACTERS)} /> <Times count={group.length} />
                <small class="quiet">
                  {!areNamesHidden.value &&
                    listed(
                      group.flatMap(({ student, studentName }) => studentName ?? student ?? []),
                      NAMES_SHOWN,
                    )}
                </small>
              </span>
              <Standing group={group} />
            </button>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

function Standing({ group }: { group: Group }): VNode {
  const [{ mark, grade, studentOnly }] = group;
  const scores = new Set(
    group.flatMap(({ mark, grade }) => mark ?? (grade && !isUnmarkable(grade) ? grade.score : [])),
  );
  const [low, high] = [Math.min(...scores), Math.max(...scores)].map(markText);
  return (
    <>
      {mark !== null ? (
        <span class="tag settled">{studentOnly ? "This student only" : hasColleagues() ? "Marked" : "Your mark"}</span>
      ) : group.some(awaitsJudge) ? (
        <span class="tag">With the judge</span>
      ) : group.some(needsReview) ? (
        <span class="tag doubtful">To review</span>
      ) : (
        <span class="tag">{percent(grade?.confidence ?? 0)} sure</span>
      )}
      <strong>{scores.size === 0 ? "–" : scores.size === 1 ? low : `${low}–${high}`}</strong>
    </>
  );
}
