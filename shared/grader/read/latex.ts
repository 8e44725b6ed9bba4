import { decodeHTMLStrict } from "entities/decode";
import type { MappedText } from "../../language/mapped-text.ts";
import { wordMap, wordSet } from "../../language/word-lists.ts";

// Two prices are no formula: a lone dollar opens one only against its first character, and closes it against its last.
const FORMULA =
  /\\\([\s\S]{1,2000}?\\\)|\\\[[\s\S]{1,2000}?\\\]|\$\$[^$]{1,2000}\$\$|(?<![\w$])\$(?=\S)[^$\n]{1,500}(?<=[\w})\]+-])\$(?![\w({])/g;
/** Without delimiters, a backslash is more often code or a path. */
const BARE_COMMAND =
  /\\(?:(?:[dt]?frac|sqrt|text|mathrm|ce)\s*\{|(?:times|cdot|div|pm|pi|theta|infty|leq?|geq?|neq|approx|sin|cos|tan|log|ln)(?![a-zA-Z\\]))/;
const TOKEN = /\^\s*\{?\\circ\}?|\\[dt]?frac\s*(\d)(?=\d)|\\([a-zA-Z]+|[\s\S])|[{}^_$~]/g;
const ONE_TERM = /^\{\s*(?:-?[\d.]+|\\[a-zA-Z]+|[a-zA-Z])\s*\}/;
const CHARGE = /^\{\d*[+-]\}/;
const SILENT = wordSet(
  "left right big displaystyle text textrm textbf textit mathrm mathbf mathit operatorname mbox boxed ce ( ) [ ] !",
);
/** Other signs have the same name in HTML as in LaTeX. */
const SIGNS = wordMap(String.raw`cdot:* infty:∞ neq:≠ to:→ degree:° ldots:... dots:... ,:+ ;:+ quad:+ qquad:+ \:+`);

type Argument = "numerator" | "operand" | "root" | undefined;

/** Rewrites LaTeX as a student would type it: `\frac{1}{x+1}` as 1/(x+1), `H_{2}O` as H2O. */
export function readLatex(source: MappedText): MappedText {
  const { text } = source;
  if (!/[\\$]/.test(text)) return source;
  const isFormula = new Uint8Array(text.length);
  for (const { 0: formula, index } of text.matchAll(FORMULA)) isFormula.fill(1, index, index + formula.length);
  const isBare = !isFormula.includes(1) && BARE_COMMAND.test(text);
  const closers: string[] = [];
  let expected: Argument;
  return source.replace(TOKEN, ({ 0: token, 1: digit, 2: command, index }) => {
    if (!isFormula[index] && (!isBare || token === "$")) return token;
    const argument = expected;
    expected = undefined;
    if (token === "{") {
      const ahead = text.slice(index, index + 24);
      const isGrouped = argument === "root" || (argument && !ONE_TERM.test(ahead) && !CHARGE.test(ahead));
      closers.push((isGrouped ? ")" : "") + (argument === "numerator" ? "/" : ""));
      return isGrouped ? "(" : "";
    }
    if (token === "}") {
      if (closers.at(-1)?.endsWith("/")) expected = "operand";
      return closers.pop() ?? "";
    }
    if (digit) return ` ${digit}/`;
    if (token === "^") expected = "operand";
    if (!command) return token.includes("circ") ? "°" : token === "^" ? token : token === "~" ? " " : "";
    if (/^(?:[dt]?frac|sqrt)$/.test(command)) expected = command === "sqrt" ? "root" : "numerator";
    return expected === "numerator" ? " " : expected ? " sqrt" : spell(command);
  });
}

function spell(command: string): string {
  if (SILENT.has(command)) return "";
  const sign = SIGNS.get(command) ?? decodeHTMLStrict(`&${command};`);
  return sign === `&${command};` ? ` ${command} ` : sign;
}
