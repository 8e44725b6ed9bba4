import { Parser } from "htmlparser2";
import { checkDepth } from "../formats/limits.ts";

const BREAKS = new Set(["p", "br", "div", "li", "tr", "td", "th", "pre", "h1", "h2", "h3", "h4", "h5", "h6"]);

export interface HtmlText {
  /** With `10^8` for a superscript. */
  text: string;
  /** As Moodle's reports write it: `108`, `* ` before a list's items, and `[alt]` for a picture. */
  flattened: string;
}

export function readHtml(html: string): HtmlText {
  let [text, flattened, depth] = ["", "", 0];
  let superscript: string | undefined;
  const add = (piece: string, flat = piece): void => {
    if (superscript === undefined) text += piece;
    else superscript += piece;
    flattened += flat;
  };
  const endSuperscript = (): void => {
    text += asExponent(superscript ?? "");
    superscript = undefined;
  };
  new Parser({
    ontext: add,
    onopentag(name, { alt }) {
      checkDepth(++depth);
      if (name === "sup") superscript ??= "";
      if (name === "img" && alt) add(` ${alt} `, `[${alt}]`);
      if (BREAKS.has(name)) add(" ", name === "li" ? " * " : " ");
    },
    onclosetag(name) {
      depth--;
      if (name === "sup") endSuperscript();
      if (BREAKS.has(name)) add(" ");
    },
  }).end(html);
  const inOneLine = (spread: string): string => spread.replace(/\s+/g, " ").trim();
  return { text: inOneLine(text), flattened: inOneLine(flattened) };
}

function asExponent(raised: string): string {
  const exponent = raised.trim();
  if (/^(st|nd|rd|th|o|°|®|™)?$/i.test(exponent)) return raised;
  return raised.replace(exponent, () => (/\w ?[-−+*/] ?\w/.test(exponent) ? `^(${exponent})` : `^${exponent}`));
}

/** Text that is not said to be HTML. Moodle's own format may hold tags all the same, which the grader reads. */
export function plainText(text: string): HtmlText {
  return { text: text.trim(), flattened: text.includes("</") ? readHtml(text).flattened : text.trim() };
}
