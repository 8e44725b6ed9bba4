import type { Flag } from "../grading/types.ts";
import type { PreparedText } from "../text/words.ts";
import { stemsOf } from "./clauses.ts";
import { conflictFlags, findConflicts, type Texts } from "./conflicts.ts";
import { changesLogic, changesNumber, editBetween, exchangesPhrases } from "./edits.ts";
import { changesOneTerm, omitsThePoint, replacesTerm } from "./replaced-term.ts";
import { hasWrongForm } from "./word-form.ts";

/**
 * An answer that is the reference but for one change looks right to any measure of likeness, and the change may be
 * the whole point. These signs are less sure than a conflict, so the model never sees them: they only ask for a person.
 */
export function judgeNearMiss(
  answer: PreparedText,
  question: PreparedText,
  references: readonly PreparedText[],
): Flag[] {
  const texts = { answer, question, reference: closestOf(references, answer) };
  const flag = hasWrongForm(answer, question, references) ? "contradiction" : judgeChange(texts, references);
  if (!flag) return [];
  // A conflict brings its own flag.
  const isTold = references.some((reference) => conflictFlags(findConflicts(answer, reference, question)).length > 0);
  return isTold ? [] : [flag];
}

function judgeChange(texts: Texts, references: readonly PreparedText[]): Flag | undefined {
  const edit = editBetween(texts.reference, texts.answer);
  if (changesNumber(edit)) return "number_mismatch";
  const isAccepted = (stem: string): boolean => references.some((reference) => stemsOf(reference).has(stem));
  const isChanged =
    changesLogic(edit) ||
    exchangesPhrases(edit, texts.reference) ||
    changesOneTerm(edit, isAccepted) ||
    replacesTerm(texts, isAccepted) ||
    references.every((reference) => omitsThePoint({ ...texts, reference }));
  return isChanged ? "contradiction" : undefined;
}

/** The reference of which the answer has the largest share. */
function closestOf(references: readonly PreparedText[], answer: PreparedText): PreparedText {
  if (references.length === 1) return references[0];
  const shares = references.map((reference) => {
    const wanted = [...stemsOf(reference)];
    return wanted.filter((stem) => stemsOf(answer).has(stem)).length / (wanted.length || 1);
  });
  return references[shares.indexOf(Math.max(...shares))];
}
