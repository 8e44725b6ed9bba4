import { DomUtils, parseDocument } from "htmlparser2";
import { UserError } from "../../../shared/errors.ts";
import { type Archive, type Row, readText, tidy } from "./archive.ts";

type Element = NonNullable<ReturnType<typeof DomUtils.findOne>>;

/** Beetle lists up to 15 references, the best first. */
const MOST_REFERENCES = 5;

export interface XmlQuestion {
  attributes: Record<string, string>;
  /** The `question` and `reference` columns. */
  cells: Row;
  answers: Element[];
}

/** One file in the schema of SemEval-2013 task 7, which SAF also uses. */
export function readQuestionXml(archive: Archive, path: string): XmlQuestion {
  const xml = readText(archive, path);
  const [root] = DomUtils.getElementsByTagName("question", parseDocument(xml, { xmlMode: true }));
  // The parser forgives a file that was cut short, which would lose answers in silence.
  if (!root || !xml.includes("</question>")) {
    throw new UserError(`${path} does not hold a whole <question>. Download the archive again.`);
  }
  // Beetle's MINIMAL references are incomplete answers.
  const references = DomUtils.getElementsByTagName("referenceAnswer", root)
    .filter(({ attribs }) => attribs.category !== "MINIMAL" && attribs.category !== "KEYWORD")
    .slice(0, MOST_REFERENCES)
    .map((reference, at) => [at === 0 ? "reference" : `reference_${at + 1}`, textOf(reference)]);
  if (references.length === 0) throw new UserError(`${path} has no <referenceAnswer>. Download the archive again.`);
  return {
    attributes: root.attribs,
    cells: { question: textOf(root, "questionText"), ...Object.fromEntries(references) },
    answers: DomUtils.getElementsByTagName("studentAnswer", root),
  };
}

/** The text of an element, or of its descendants with the given tag. */
export function textOf(element: Element, tag?: string): string {
  return tidy(DomUtils.textContent(tag ? DomUtils.getElementsByTagName(tag, element) : element));
}
