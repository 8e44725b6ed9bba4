import { checkCount, TABLE_LIMITS } from "../formats/limits.ts";
import { plainText, readHtml } from "./html-text.ts";
import { fromAcceptedAnswers } from "./moodle-answers.ts";
import { fromNumericalAnswers, type NumericalAnswer } from "./numerical-answers.ts";
import type { FileQuestion } from "./question-file.ts";

const ESCAPES = "\\:#={}~n";
const MEANINGS = "\\:#={}~\n";
/** While a question is cut at its signs, each escaped one is held as a noncharacter, counted from here. */
const HELD = 0xfdd0;
const FORMAT = /^\s*\[(html|moodle|plain|markdown)\]/;

/**
 * Reads GIFT as Moodle's importer does: a sign means something only where it can, so a question may hold a plain `:` or
 * `=`. (gift-pegjs refuses those.) A fault in one question leaves the others usable.
 */
export function readGift(text: string): FileQuestion[] {
  const blocks: { line: number; source: string }[] = [];
  let isOpen = false;
  const lines = text.split(/\r\n?|\n/, TABLE_LIMITS.lines + 1);
  checkCount("lines", lines.length);
  for (const [i, line] of lines.entries()) {
    if (/^\s*(\/\/|\$CATEGORY:)/.test(line)) continue;
    if (line.trim() && !isOpen) checkCount("questions", blocks.push({ line: i + 1, source: "" }));
    isOpen = line.trim() !== "";
    if (isOpen) blocks[blocks.length - 1].source += `${line}\n`;
  }
  return blocks.flatMap(({ line, source }) => readQuestion(hold(source.trim()), line) ?? []);
}

/** `::title:: question {answers} more of the question`. Nothing for a description, which has no braces. */
function readQuestion(source: string, line: number): FileQuestion | undefined {
  const titleEnd = source.startsWith("::") ? source.indexOf("::", 2) : -1;
  const body = source.slice(titleEnd < 0 ? 0 : titleEnd + 2);
  const [open, close] = [body.indexOf("{"), body.indexOf("}")];
  if (open < 0 && close < 0) return undefined;

  const isWhole = open >= 0 && close > open;
  const after = isWhole ? body.slice(close + 1) : "";
  const stem = body.split(/[{}]/, 1)[0] + (after && `_____${after}`);
  const read = FORMAT.exec(stem)?.[1] === "html" ? readHtml : plainText;
  const { text, flattened } = read(release(stem.replace(FORMAT, "")));
  const id = release(source.slice(2, Math.max(2, titleEnd))) || undefined;
  const common = { id, question: text, flattenedQuestion: flattened, references: [] };
  if (!isWhole)
    return { ...common, skip: `it is not valid GIFT (line ${line}): its answers must stand between { and }` };

  const [answers] = body.slice(open + 1, close).split("####", 1);
  if (answers.trim().startsWith("#"))
    return { ...common, ...fromNumericalAnswers(numericalAnswers(answers.trim().slice(1))) };
  const type = otherType(answers.trim());
  if (type) return { ...common, skip: `it is a ${type} question` };
  const accepted = answers.split("=").map((answer) => {
    const [, weight = "100", rest] = /^(?:%(-?\d+(?:\.\d*)?)%)?([^#]*)/.exec(answer.trim()) ?? [];
    return { pattern: release(rest.replace(FORMAT, "")), share: Number(weight) / 100 };
  });
  return { ...common, ...fromAcceptedAnswers(accepted) };
}

/** `3:0.5`, `1..5`, or several such as `=%50%3:1#feedback`; what follows `~` is for any other answer. */
function numericalAnswers(source: string): NumericalAnswer[] {
  const [listed, other] = source.split("~", 2);
  const answers = listed.split("=").filter((answer) => answer.trim());
  return [...answers, ...(other === undefined ? [] : [`%0%*${other.replace(/^[^#]*/, "")}`])].map((answer) => {
    const [, weight = "100", number, feedback] = /^(?:%(-?\d+(?:\.\d*)?)%)?([^#]*)#?(.*)/s.exec(answer.trim()) ?? [];
    const common = { share: Number(weight) / 100, feedback: readHtml(release(feedback.replace(FORMAT, ""))).text };
    const [value, tolerance = ""] = number.split(":", 2).map(release);
    const [low, high] = value.split("..", 2).map((end) => (end.trim() ? Number(end) : Number.NaN));
    if (!Number.isFinite(low + high)) return { ...common, value, tolerance };
    const half = (whole: number): string => (whole / 2).toPrecision(12);
    return { ...common, value: half(low + high), tolerance: half(high - low) };
  });
}

/** Nothing for a short-answer question or an essay. */
function otherType(answers: string): string | undefined {
  if (answers.includes("~")) return "multiple-choice";
  if (answers.includes("=") && answers.includes("->")) return "matching";
  return /^(T|TRUE|F|FALSE)\s*(#|$)/.test(answers) ? "true/false" : undefined;
}

function hold(source: string): string {
  return source.replace(/\\([\\:#={}~n])/g, (_, sign) => String.fromCharCode(HELD + ESCAPES.indexOf(sign)));
}

function release(text: string): string {
  return text.replace(/[\ufdd0-\ufdd7]/g, (held) => MEANINGS[held.charCodeAt(0) - HELD]).trim();
}
