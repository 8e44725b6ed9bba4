import { DomUtils, Parser, parseDocument } from "htmlparser2";
import { UserError } from "../../errors.ts";
import { checkCount, checkDepth } from "../formats/limits.ts";
import { shortened } from "../messages.ts";
import { type HtmlText, plainText, readHtml } from "./html-text.ts";
import { fromAcceptedAnswers } from "./moodle-answers.ts";
import { fromNumericalAnswers } from "./numerical-answers.ts";
import type { FileQuestion } from "./question-file.ts";

type Element = ReturnType<typeof DomUtils.getElementsByTagName>[number];

const OTHER_TYPES = new Map([
  ["multichoice", "multiple-choice"],
  ["truefalse", "true/false"],
]);

export function readMoodleXml(text: string): FileQuestion[] {
  let [depth, elements] = [0, 0];
  const onopentagname = (): void => {
    checkDepth(++depth);
    checkCount("elements", ++elements);
  };
  new Parser({ onopentagname, onclosetag: () => depth-- }, { xmlMode: true }).end(text);
  const [quiz] = DomUtils.getElementsByTagName("quiz", parseDocument(text, { xmlMode: true }).children, false);
  if (!quiz) throw new UserError("it has no <quiz> element. Export the questions in Moodle XML format.");
  if (!text.includes("</quiz")) throw new UserError("it ends before </quiz>. Export the questions again.");
  return children(quiz, "question")
    .filter(({ attribs }) => attribs.type !== "category" && attribs.type !== "description")
    .map(fromElement);
}

function fromElement(element: Element): FileQuestion {
  const { type = "" } = element.attribs;
  const [grade] = children(element, "defaultgrade");
  const points = grade ? Number(DomUtils.textContent(grade)) : 0;
  const asked = textOf(children(element, "questiontext")[0]);
  const common = {
    id: textOf(children(element, "name")[0]).text || undefined,
    question: asked.text,
    flattenedQuestion: asked.flattened,
    maxScore: points > 0 && Number.isFinite(points) ? points : undefined,
    references: [],
  };
  if (type === "shortanswer") {
    const accepted = children(element, "answer").map((answer) => ({
      pattern: textOf(answer).text,
      share: Number(answer.attribs.fraction) / 100 || 0,
    }));
    return { ...common, ...fromAcceptedAnswers(accepted) };
  }
  if (type === "numerical") return { ...common, ...numericalFacts(element) };
  if (type !== "essay") return { ...common, skip: `it is a ${OTHER_TYPES.get(type) ?? shortened(type)} question` };
  const { text: reference, flattened } = textOf(children(element, "graderinfo")[0]);
  const caution = "its information for graders is taken as the model answer";
  const losesSuperscript = reference.split("^").length > flattened.split("^").length;
  const flattenedReference = losesSuperscript ? flattened : undefined;
  return reference ? { ...common, references: [reference], flattenedReference, caution } : common;
}

function numericalFacts(element: Element): ReturnType<typeof fromNumericalAnswers> {
  const valueIn = (parent: Element, name: string): string => DomUtils.textContent(children(parent, name)).trim();
  const answers = children(element, "answer").map((answer) => ({
    value: textOf(answer).text,
    tolerance: valueIn(answer, "tolerance"),
    share: Number(answer.attribs.fraction) / 100 || 0,
    feedback: textOf(children(answer, "feedback")[0]).text,
  }));
  // The answers are in the unit whose multiplier is 1. With `unitgradingtype` 0, a student may leave it out.
  const units = children(element, "units").flatMap((list) => children(list, "unit"));
  const own = units.find((unit) => Number(valueIn(unit, "multiplier")) === 1);
  const [name, isRequired] = [own && valueIn(own, "unit_name"), Number(valueIn(element, "unitgradingtype")) > 0];
  return fromNumericalAnswers(answers, name ? { name, isRequired } : undefined);
}

function children(element: Element, name: string): Element[] {
  return DomUtils.getElementsByTagName(name, element.children, false);
}

function textOf(element: Element | undefined): HtmlText {
  const text = element ? DomUtils.textContent(children(element, "text")) : "";
  return element?.attribs.format === "html" ? readHtml(text) : plainText(text);
}
