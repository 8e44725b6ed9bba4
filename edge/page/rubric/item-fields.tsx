import type { VNode } from "preact";
import { ChoiceField, type Choices, LineField, TextField } from "../common/fields.tsx";
import { Fold } from "../common/parts.tsx";
import { type ItemForm, typedPoints } from "./rubric-form.ts";

const MATCH_CHOICES: Choices = [
  ["meaning", "Its meaning, in any words"],
  ["exact", "These exact characters"],
  ["number", "This number, in any unit"],
];

interface Props {
  item: ItemForm;
  place: number;
  onChange(item: ItemForm): void;
  onRemove(): void;
}

export function ItemFields({ item, place, onChange, onRemove }: Props): VNode {
  const filled = [
    item.feedback.trim() && "feedback",
    item.alternatives.trim() && "other wordings",
    item.match !== "meaning" && item.match,
  ].filter(Boolean);
  const tags = filled.map((word) => (
    <span key={word} class="tag settled">
      {word}
    </span>
  ));
  const isMisconception = typedPoints(item.points) < 0;
  const bound = (field: keyof ItemForm) => ({
    value: item[field],
    onChange: (value: string) => onChange({ ...item, [field]: value }),
  });
  return (
    <fieldset class="rubric-item" data-item={item.id}>
      <legend>
        Item {place} {isMisconception && <span class="tag doubtful">Misconception</span>}
      </legend>
      <TextField label={isMisconception ? "The answer wrongly says" : "The answer says"} {...bound("text")} />
      <LineField label="Points" {...bound("points")} />
      <Fold summary={<>Feedback and matching {tags}</>}>
        <TextField label={`Feedback if it is ${isMisconception ? "shown" : "missed"}`} {...bound("feedback")} />
        <TextField label="Other wordings, one to a line" {...bound("alternatives")} />
        <div class="fields">
          <ChoiceField label="Match" choices={MATCH_CHOICES} {...bound("match")} />
          {item.match === "number" && (
            <LineField label="Within, in %" inputMode="decimal" placeholder="0" {...bound("tolerance")} />
          )}
        </div>
      </Fold>
      <button type="button" class="link" aria-label={`Remove item ${place}`} onClick={onRemove}>
        Remove
      </button>
    </fieldset>
  );
}
