import { perText } from "./memo.ts";

/** A word, number or sign of a cleaned text, with its place in the text as it was sent. */
export interface Word {
  start: number;
  end: number;
  /** Lower case, without accents; contractions are expanded and numbers are in one spelling. */
  text: string;
  /** What inflections of the word share. */
  stem: string;
  /** A symbol carries meaning (`<`, `=`, `%`); punctuation only separates. */
  kind: "word" | "number" | "symbol" | "punctuation";
  /** False for punctuation and for function words such as "the" and "of". */
  isContent: boolean;
  /** With its capitals, if it has any and they change its meaning: Tt and TT, Co and CO, mW and MW. */
  cased?: string;
  /** Written with a capital in the middle of a sentence. */
  isName?: boolean;
  /** Written with an accent. */
  isAccented?: boolean;
  /** Read as a word of the reference or question, but spelt otherwise. */
  isRespelt?: boolean;
}

export interface PreparedText {
  words: Word[];
  /** Equal for texts that differ only in markup, idle capitals, spacing, punctuation or the like. Empty for a blank text. */
  key: string;
}

export interface Reference extends PreparedText {
  /** The terms that its notes tell the marker to refuse. */
  rejected?: PreparedText[];
}

/** Whether the model's vocabulary holds the word whole, which tells ordinary words from misspellings and noise. */
export type IsKnownWord = (word: string) => boolean;

export function keyOf(words: readonly Word[]): string {
  // Brackets group a formula's terms, but in prose they are mere punctuation. A dash may be a minus anywhere.
  const keepsBrackets = words.some(
    ({ kind, text, start }, i) =>
      kind === "symbol" || kind === "number" || text === "[" || (text === "(" && words[i - 1]?.end === start),
  );
  const parts: string[] = [];
  for (const { kind, text, cased = text } of words) {
    if (kind === "number" && text[0] === "-") parts.push("-", text.slice(1));
    else if (kind !== "punctuation" || text === "-" || (keepsBrackets && "()[]{}".includes(text))) parts.push(cased);
  }
  return parts.join(" ");
}

export const stemsOf = perText(
  ({ words }: PreparedText): ReadonlySet<string> =>
    new Set(words.filter(({ isContent }) => isContent).map(({ stem }) => stem)),
);

/** Every word and sign, parted by spaces, for a pattern to read. */
export function spelt(words: readonly Word[]): string {
  return words.map(({ text }) => text).join(" ");
}
