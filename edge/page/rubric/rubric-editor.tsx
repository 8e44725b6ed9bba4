import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Question } from "../../../shared/api/questions.ts";
import { LineField } from "../common/fields.tsx";
import type { QuestionForm } from "../common/question-form.ts";
import { typedNumber } from "../common/wording.ts";
import { ItemFields } from "./item-fields.tsx";
import { type EntryForm, entriesOf, firstEntries, freeNumber, itemForm, itemsIn } from "./rubric-form.ts";

interface Props {
  /** As it is stored. */
  question: Question;
  form: QuestionForm;
  onChange(change: Partial<QuestionForm>): void;
}

/** Until it is asked for, this is one link. */
export function RubricEditor({ question, form, onChange }: Props): VNode {
  const { rubric: entries = [] } = form;
  const editor = useRef<HTMLDivElement>(null);
  const toFocus = useRef<string>(undefined);
  useLayoutEffect(() => {
    if (toFocus.current) editor.current?.querySelector<HTMLElement>(toFocus.current)?.focus();
    toFocus.current = undefined;
  });

  const free = freeNumber([...entriesOf(question.rubric), ...entries]);
  const blank = (points: number, offset = 0) => itemForm({ id: String(free + offset), text: "", points });
  const grow = (rubric: EntryForm[]): void => {
    toFocus.current = `[data-item="${free}"] textarea`;
    // An empty scale follows the points.
    onChange({ rubric, ...(entries.length === 0 && { maxScore: "" }) });
  };
  const remove = (id: string): void => {
    const rubric = entries
      .map((entry) => ({ ...entry, items: entry.items.filter((item) => item.id !== id) }))
      .filter(({ items }) => items.length > 0);
    toFocus.current = ".add-item";
    onChange({ rubric, ...(rubric.length === 0 && { maxScore: form.maxScore || String(question.maxScore) }) });
  };

  if (entries.length === 0)
    return (
      <div ref={editor}>
        <button
          type="button"
          class="link add-item"
          onClick={() => grow(firstEntries(form.references[0] ?? "", form.keyPoints, typedNumber(form.maxScore), free))}
        >
          Mark by a rubric
        </button>
      </div>
    );

  const all = itemsIn(entries);
  return (
    <div ref={editor} class="stack rubric">
      <div class="part">
        <h2>Rubric</h2>
        <small class="quiet">The mark is the sum of the items that an answer meets. Keep each to one idea.</small>
      </div>
      {entries.map((entry, at) => {
        const changed = (change: Partial<EntryForm>): EntryForm[] => entries.with(at, { ...entry, ...change });
        const fields = entry.items.map((item, member) => (
          <ItemFields
            key={item.id}
            item={item}
            place={all.indexOf(item) + 1}
            onChange={(typed) => onChange({ rubric: changed({ items: entry.items.with(member, typed) }) })}
            onRemove={() => remove(item.id)}
          />
        ));
        if (entry.any === undefined) return fields[0];
        return (
          <fieldset key={`group ${at}`} class="stack rubric-group">
            <legend>
              Any {entry.any} of these {entry.items.length}
            </legend>
            {fields}
            <LineField
              label="How many of them count"
              inputMode="decimal"
              value={entry.any}
              onChange={(any) => onChange({ rubric: changed({ any }) })}
            />
            <button type="button" class="link" onClick={() => grow(changed({ items: [...entry.items, blank(1)] }))}>
              Add an item to this group
            </button>
          </fieldset>
        );
      })}
      <div class="row">
        <button type="button" class="add-item" onClick={() => grow([...entries, { items: [blank(1)] }])}>
          Add an item
        </button>
        <button type="button" onClick={() => grow([...entries, { items: [blank(-1)] }])}>
          Add a misconception
        </button>
        <button type="button" onClick={() => grow([...entries, { any: "1", items: [blank(1), blank(1, 1)] }])}>
          Add an “any of” group
        </button>
      </div>
    </div>
  );
}
