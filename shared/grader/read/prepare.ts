import { language } from "../../language/current.ts";
import { keyOf, type PreparedText } from "../../language/words.ts";
import { foldCharacters } from "./characters.ts";
import { removeMarkup } from "./markup.ts";

/** Cleans a reference, question or answer, all in the same way, and splits it into words. */
export function prepareText(raw: string): PreparedText {
  const words = language.readWords(foldCharacters(removeMarkup(raw)), raw);
  return { words, key: keyOf(words) };
}
