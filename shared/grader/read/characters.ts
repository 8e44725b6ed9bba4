import { MappedText } from "../../language/mapped-text.ts";
import { perWord } from "../../language/memo.ts";

const PLAIN_FORMS: [variants: string, plain: string][] = [
  ["‘’‚‛′ʼ´`", "'"],
  ["“”„‟″«»", '"'],
  ["−‐‑‒–﹣", "-"],
  ["―", "—"],
  ["×⋅·∙∗", "*"],
  ["÷⁄∕", "/"],
  ["≤⩽", "<="],
  ["≥⩾", ">="],
  ["≠", "!="],
  ["→⟶➔", "->"],
  ["←⟵", "<-"],
  ["⇒", "=>"],
  ["º˚", "°"],
  ["●▪◦‣■○\uf0b7", "•"],
  ["\r\v\f\u0085\u2028\u2029", "\n"],
  ["\u2800", " "],
  ["。", "."],
  ["ßẞ", "ss"],
  ["æÆ", "ae"],
  ["œŒ", "oe"],
  ["øØ", "o"],
  ["łŁ", "l"],
  ["ı", "i"],
  ["ς", "σ"],
];
const PLAIN_FORM = new Map(PLAIN_FORMS.flatMap(([variants, plain]) => [...variants].map((one) => [one, plain])));

const NEEDS_FOLDING = /[^\n -_a-~]/;
const SUPERSCRIPT = /[²³¹⁰ⁱ⁴-⁻ⁿ]/;
const FRACTION = /[¼-¾⅐-⅞]/;
const THIN_SPACE = /[\u2009\u202f]/;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Cs}\ufffd]/u;
// U+0338 is left: it is the stroke that turns a relation into its negation.
const ACCENTS = /[\u0300-\u0337\u0339-\u036f]/g;

const LONGEST_FOLD = 4;

const foldCharacter = perWord((character: string): string => {
  const plain = PLAIN_FORM.get(character);
  if (plain) return plain;
  if (character === "\n") return character;
  if (character !== "\ufeff" && /\s/.test(character)) return " ";
  if (INVISIBLE.test(character)) return "";
  const bare = character.normalize("NFKD").toLowerCase().replace(ACCENTS, "").normalize("NFC");
  const folded = [...bare].map((part) => PLAIN_FORM.get(part) ?? part).join("");
  // One Arabic ligature spells out 18 letters, which would multiply the work.
  if (folded.length > LONGEST_FOLD) return character;
  return FRACTION.test(character) ? ` ${folded}` : folded;
});

/** Lower case, with one form of each letter and sign. NFKC alone would turn 10² into 102 and 1½ into 11/2. */
export function foldCharacters(source: MappedText): MappedText {
  const { text, starts, ends } = source;
  if (!NEEDS_FOLDING.test(text)) return Object.assign(new MappedText(), { text: text.toLowerCase(), starts, ends });
  const folded = new MappedText();
  let at = 0;
  for (const character of text) {
    let piece = foldCharacter(character);
    if (character > "~") {
      if (SUPERSCRIPT.test(character) && !SUPERSCRIPT.test(text[at - 1] ?? "")) piece = `^${piece}`;
      if (THIN_SPACE.test(character) && /^\d.\d{3}/.test(text.slice(at - 1, at + 4))) piece = "";
    }
    folded.put(piece, starts[at], ends[at + character.length - 1]);
    at += character.length;
  }
  return folded;
}
