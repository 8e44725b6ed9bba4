import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { Judges } from "../../../shared/api/judges.ts";
import { JUDGES, type JudgeName } from "../../../shared/grader/types.ts";
import { Notice } from "../common/parts.tsx";
import { isSetUp } from "./choice.ts";

export const JUDGE_NAMES: Record<JudgeName, string> = {
  off: "The first pass alone",
  local: "Earthmark's own judge",
  remote: "A large model too",
};

const HINTS: Record<JudgeName, string> = {
  off: "At once, but it goes much by the words used.",
  local: "Reads for meaning, and takes longer. No answer leaves Earthmark.",
  remote: "Gives a second opinion on what is still in doubt. Those answers leave Earthmark.",
};

interface Props {
  judges: Judges;
  value: JudgeName | undefined;
  onChange(judge: JudgeName): void;
}

/** Choosing sends nothing: the form's button does, once the teacher has been told where answers would go. */
export function JudgeField({ judges, value, onChange }: Props): VNode {
  const name = useId();
  return (
    <fieldset class="part judge-field">
      <legend>Who reads the answers</legend>
      {JUDGES.map((judge) => (
        <label key={judge} class="tick">
          <input
            type="radio"
            name={name}
            checked={judge === value}
            disabled={!isSetUp(judge, judges)}
            onChange={() => onChange(judge)}
          />
          <span>
            {JUDGE_NAMES[judge]}{" "}
            <small class="quiet">
              {isSetUp(judge, judges) ? HINTS[judge] : "Not set up here. Ask whoever runs Earthmark."}
            </small>
          </span>
        </label>
      ))}
      <div aria-live="polite">
        {value === "remote" && judges.remote && (
          <Notice>
            <p>
              <strong>Your students' answers will leave this Earthmark.</strong> Those in doubt go to the model{" "}
              {judges.remote.model} at <strong>{judges.remote.host}</strong>, with the question, your model answers and
              rubric, and a few answers that you have marked.
            </p>
            <p>Names and ids are not sent, but all that a student wrote in an answer is. It cannot be called back.</p>
          </Notice>
        )}
      </div>
    </fieldset>
  );
}
