import type { NearMiss, ScreeningContext, Texts } from "../../language.ts";
import { type PreparedText, stemsOf } from "../../words.ts";
import { misplacesComparative } from "../conflicts/comparisons.ts";
import { findConflicts } from "../conflicts/conflicts.ts";
import { crossesDirection } from "../conflicts/roles.ts";
import { usesRejectedTerm } from "../marking-notes.ts";
import { changesLogic, changesNumber, editBetween, exchangesPhrases } from "./edits.ts";
import { changesLabel } from "./names.ts";
import { changesNotation } from "./notation.ts";
import { swapsRolesWithPronoun } from "./pronouns.ts";
import { changesOneTerm, omitsThePoint, replacesTerm } from "./replaced-term.ts";
import { hasWrongForm } from "./word-form.ts";

const BOUND = /\b(?:(?:more|less|fewer|greater) than|between|above|below|at (?:least|most)|up to) (?:- )?\d/;
const ASKS_FOR_BOUND = /\b(?:least|most|minimum|maximum|limit|range)\b/;
const BRIEF_REFERENCE = 5;

/**
 * An answer that is the reference but for one change looks right to any measure of likeness, and the change may be
 * the whole point. These signs are less sure than a conflict, so the model never sees them: they only ask for a person.
 */
export function findNearMiss(answer: PreparedText, { question, references }: ScreeningContext): NearMiss | undefined {
  const misform = hasWrongForm(answer, question, references) ? "contradiction" : undefined;
  if (references.some(({ key }) => key === answer.key)) return misform;
  if (references.some((reference) => usesRejectedTerm(answer, reference))) return "contradiction";
  const miss = misform ?? judgeChange({ answer, question, reference: closestOf(references, answer) }, references);
  // A conflict brings its own flag, if it is with the reference that the model chooses.
  const conflicts = (reference: PreparedText): boolean =>
    Object.values(findConflicts(answer, reference, question)).includes(true);
  return miss && !references.every(conflicts) ? miss : undefined;
}

function judgeChange(texts: Texts, references: readonly PreparedText[]): NearMiss | undefined {
  const edit = editBetween(texts.reference, texts.answer);
  if (changesNumber(edit) || loosensNumber(texts) || changesNotation(texts)) return "number_mismatch";
  const isAccepted = (stem: string): boolean => references.some((reference) => stemsOf(reference).has(stem));
  const isChanged =
    changesLogic(edit) ||
    changesLabel(texts) ||
    exchangesPhrases(edit, texts.reference) ||
    crossesDirection(texts) ||
    misplacesComparative(texts) ||
    swapsRolesWithPronoun(texts) ||
    changesOneTerm(edit, isAccepted) ||
    replacesTerm(texts, isAccepted) ||
    references.every((reference) => omitsThePoint({ ...texts, reference }));
  return isChanged ? "contradiction" : undefined;
}

/** "More than 100" or "between 0 and 100" for 100. */
function loosensNumber({ answer, reference, question }: Texts): boolean {
  const numbers = reference.words.filter(({ kind }) => kind === "number");
  if (numbers.length !== 1 || stemsOf(reference).size > BRIEF_REFERENCE || BOUND.test(reference.key)) return false;
  return !ASKS_FOR_BOUND.test(question.key) && BOUND.test(answer.key);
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
