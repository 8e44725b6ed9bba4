import type { Language } from "../language.ts";
import { clausesOf, deniedWords } from "./conflicts/clauses.ts";
import { findConflicts } from "./conflicts/conflicts.ts";
import { takeOutNotes } from "./marking-notes.ts";
import { measuresOf } from "./measures/measures.ts";
import { lacksTerm } from "./near-misses/names.ts";
import { findNearMiss } from "./near-misses/near-miss.ts";
import { isForeign } from "./non-answers/foreign.ts";
import { findNonAnswer, isBlank } from "./non-answers/non-answer.ts";
import { findWordsToGrader } from "./non-answers/words-to-grader.ts";
import { splitClauses } from "./split-clauses.ts";
import { gistOf } from "./words/gist.ts";
import { readWords } from "./words/read-words.ts";
import { forgiveSpelling } from "./words/spelling.ts";

export const english: Language = {
  readWords,
  takeOutNotes,
  findWordsToGrader,
  forgiveSpelling,
  gistOf,
  clausesOf,
  splitClauses,
  isBlank,
  isForeign,
  findNonAnswer,
  findConflicts,
  findNearMiss,
  lacksTerm,
  deniedWords,
  measuresOf,
};
