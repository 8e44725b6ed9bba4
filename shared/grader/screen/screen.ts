import { language } from "../../language/current.ts";
import type { Conflicts, ScreeningContext } from "../../language/language.ts";
import type { PreparedText } from "../../language/words.ts";
import type { Flag } from "../types.ts";

/** What can be seen in an answer without grading it. `answer` is what is left of one that `addressesGrader`. */
export function screenAnswer(answer: PreparedText, context: ScreeningContext, addressesGrader = false): Flag[] {
  if (addressesGrader)
    return [
      ...screenAnswer(answer, context).map((flag) => (flag === "blank" ? "no_attempt" : flag)),
      "addresses_grader",
    ];
  const { question, references, isKnown } = context;
  const isForeign = (text: PreparedText): boolean => language.isForeign(text, isKnown);
  const isReference = answer.key !== "" && references.some(({ key }) => key === answer.key);
  if (!isReference && language.isBlank(answer, context)) return ["blank"];
  if (!isReference && answer.key === question.key) return ["copied_question"];
  if (isForeign(answer) || references.every(isForeign)) return ["unsupported_language"];
  const flag = (!isReference && language.findNonAnswer(answer, context)) || language.findNearMiss(answer, context);
  return flag ? [flag] : [];
}

export function conflictFlags({ negation, opposite, reversal, hedge, number }: Conflicts): Flag[] {
  const flags: Flag[] = negation || opposite || reversal || hedge ? ["contradiction"] : [];
  return number ? [...flags, "number_mismatch"] : flags;
}
