import { decodeHTMLStrict } from "entities/decode";
import { MappedText } from "../../language/mapped-text.ts";
import { wordSet } from "../../language/word-lists.ts";
import { readLatex } from "./latex.ts";

const BLOCKS =
  wordSet(`p div br hr li ul ol dl dt dd tr table thead tbody tfoot caption blockquote pre h1 h2 h3 h4 h5 h6
  section article header footer figure figcaption details summary center html head body`);
const CELLS = wordSet("td th img col colgroup");
const INLINE =
  wordSet(`a b i u s em strong span font sub sup code tt kbd samp var mark small big abbr cite q del ins strike
  label wbr meta link input bdi bdo nobr o:p`);
const HIDDEN = wordSet("script style title template xml annotation");
const VOID = wordSet("br hr wbr");
const OPTIONALLY_CLOSED = wordSet("p div li ul ol dt dd tr td th table tbody html body");

// An attribute needs a value, or one of the few names that go without, so that `a<b and c>d` is no tag.
const ATTRIBUTE = String.raw`\s+(?:[a-z][\w:.-]*\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>=]+)|data-[\w-]+|hidden|checked|disabled|nowrap)`;
const TAG = String.raw`<(/?)([a-z][a-z0-9:]*)((?:${ATTRIBUTE}){0,24})\s*(/?)>`;
const MARKUP = new RegExp(String.raw`${TAG}|<!--|<!doctype html>|&(?:#?\w{1,32};|nbsp)`, "gi");
const STRIKES = /^<(?:s|del|strike)[\s>]|\sstyle\s*=[^=]*line-through/i;
/** Typed as Markdown, or with a stroke through each character. */
const TYPED_STRIKES = /(?<![\w~])~~(?=\S)[^~\n]{1,500}(?<=\S)~~(?![\w~])|.\u0336+/gu;
/** As Canvas, Moodle and others show a formula: a picture whose description is its LaTeX. */
export const EQUATION_IMAGE =
  /^<img(?=.*(?:equation|formula|latex|texrender)).*?\salt\s*=\s*(["'])(?:LaTeX:)?(.*?)\1/is;
const ORDINAL_ENDING = /^(?:st|nd|rd|th)</i;

/** What a reader would take a text to say: formulae as they are typed, and nothing that is struck out. */
export function removeMarkup(raw: string): MappedText {
  return readLatex(removeHtml(raw).replace(TYPED_STRIKES, () => ""));
}

/**
 * The text that an editor's HTML shows. An HTML parser would also swallow `vector<int>` and `a<b and c>d`, since
 * the same field may hold plain text; so only known elements, written as editors write them, count as tags.
 */
function removeHtml(raw: string): MappedText {
  const shown = new MappedText();
  if (!/[<&]/.test(raw)) {
    shown.copy(raw, 0, raw.length);
    return shown;
  }
  const lowered = raw.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  const closed = new Set(lowered.match(/(?<=<\/)[a-z0-9:]+(?=\s*>)|-->/g));
  const opensWithTag = /^\s*<[^<>]+>\s*\S/.test(raw);
  let done = 0;
  for (const match of raw.matchAll(MARKUP)) {
    if (match.index < done) continue;
    const [whole, closing, tagName = "", attributes, selfClosing] = match;
    const name = tagName.toLowerCase();
    let end = match.index + whole.length;
    let piece: string | undefined = "";
    if (whole[0] === "&") piece = decodeHTMLStrict(whole.endsWith(";") ? whole : `${whole};`);
    else if (whole === "<!--") {
      if (!closed.has("-->")) continue;
      end = endOf(lowered, "-->", end);
    } else if (HIDDEN.has(name)) {
      if (!closed.has(name)) continue;
      if (!closing) end = endOf(lowered, ">", endOf(lowered, `</${name}`, end));
    } else if (name) {
      const standsAlone = VOID.has(name) || (opensWithTag && OPTIONALLY_CLOSED.has(name));
      if (!(closed.has(name) || attributes || selfClosing || standsAlone)) continue;
      piece = separatorOf(name);
      const latex = EQUATION_IMAGE.exec(whole)?.[2];
      if (latex) piece = ` \\(${decodeHTMLStrict(latex)}\\) `;
      if (closed.has(name) && STRIKES.test(whole)) end = endOfElement(lowered, name, end);
      if (name === "sup" && !closing && !ORDINAL_ENDING.test(raw.slice(end, end + 3))) piece = "^";
    }
    if (piece === undefined || piece === whole) continue;
    shown.copy(raw, done, match.index);
    shown.put(piece, match.index, end);
    done = end;
  }
  shown.copy(raw, done, raw.length);
  return shown;
}

function separatorOf(name: string): string | undefined {
  if (BLOCKS.has(name)) return "\n";
  if (CELLS.has(name)) return " ";
  return INLINE.has(name) ? "" : undefined;
}

function endOfElement(text: string, name: string, from: number): number {
  let depth = 1;
  for (const { 0: tag, 1: closing, index } of text
    .slice(from)
    .matchAll(new RegExp(`<(/?)${name}(?:\\s[^<>]*)?>`, "g"))) {
    depth += closing ? -1 : 1;
    if (depth === 0) return from + index + tag.length;
  }
  return text.length;
}

/** As in a browser, what is never closed runs to the end. */
function endOf(text: string, closer: string, from: number): number {
  const at = text.indexOf(closer, from);
  return at < 0 ? text.length : at + closer.length;
}
