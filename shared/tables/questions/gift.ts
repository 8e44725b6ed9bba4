import gift, { type GIFTQuestion, type TextFormat } from "gift-pegjs";
import { fromAcceptedAnswers, htmlToText } from "./moodle-answers.ts";
import type { FileQuestion } from "./question-file.ts";

const OTHER_TYPES = { MC: "multiple-choice", TF: "true/false", Numerical: "numerical", Matching: "matching" };

/** Each question is parsed alone, so that a fault in one leaves the others usable. */
export function readGift(text: string): FileQuestion[] {
  const lines = text.split(/\r\n?|\n/);
  const blocks: { line: number; source: string }[] = [];
  let isOpen = false;
  for (const [i, line] of lines.entries()) {
    if (/^\s*(\/\/|\$CATEGORY:)/.test(line)) continue;
    if (line.trim() && !isOpen) blocks.push({ line: i + 1, source: "" });
    isOpen = line.trim() !== "";
    if (isOpen) blocks[blocks.length - 1].source += `${line}\n`;
  }
  return blocks.flatMap(({ line, source }) => {
    try {
      return gift.parse(source).flatMap(fromGift);
    } catch (error) {
      if (!(error instanceof gift.SyntaxError)) throw error;
      const [, id, question] = /^\s*(?:::(.*?)::)?([^{]*)/s.exec(source) ?? [];
      const skip = `it is not valid GIFT (line ${line + error.location.start.line - 1})`;
      return [{ id, question: question.trim(), references: [], skip }];
    }
  });
}

function fromGift(parsed: GIFTQuestion): FileQuestion[] {
  if (parsed.type === "Category" || parsed.type === "Description") return [];
  const common = { id: parsed.title ?? undefined, question: plain(parsed.stem), references: [] };
  if (parsed.type === "Essay") return [common];
  if (parsed.type !== "Short") return [{ ...common, skip: `it is a ${OTHER_TYPES[parsed.type]} question` }];
  const accepted = parsed.choices.map(({ text, weight }) => ({ pattern: text.text, share: (weight ?? 100) / 100 }));
  return [{ ...common, ...fromAcceptedAnswers(accepted) }];
}

function plain({ format, text }: TextFormat): string {
  return format === "html" ? htmlToText(text) : text.trim();
}
