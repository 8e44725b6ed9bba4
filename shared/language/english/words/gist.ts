import { wordSet } from "../../word-lists.ts";
import { keyOf, type PreparedText } from "../../words.ts";
import { ARTICLES, COPULAS } from "./word-classes.ts";

/** Far fewer than the function words: "and" and "or", "to" and "from", "can" and "must" change what is said. */
const FILLERS = new Set([...ARTICLES, ...COPULAS, ...wordSet("it they that which do does just really")]);
const OPENING = /^(?:i think )?(?:because )?/;

export function gistOf({ words, key }: PreparedText): string {
  const telling = words.filter(({ text, isContent }) => isContent || !FILLERS.has(text));
  if (!telling.some(({ isContent }) => isContent)) return key;
  return keyOf(telling).replace(OPENING, "");
}
