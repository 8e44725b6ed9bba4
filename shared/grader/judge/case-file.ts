import type { Sources } from "../../language/language.ts";
import type { PreparedText } from "../../language/words.ts";
import { plainText, prepareReference, prepareText } from "../read/prepare.ts";
import type { Task } from "../types.ts";
import type { Claim, Hearing } from "./judge.ts";

/** Each reference that the local judge reads costs as much as the first. */
const MOST_REFERENCES = 3;

/** A question's texts, as a judge reads them. Training and grading both go through it. */
export class CaseFile {
  readonly question: string;
  readonly references: Claim[];
  private readonly sources: Sources;
  private readonly referenceStems: Set<string>[];

  constructor({ question = "", references }: Pick<Task, "question" | "references">) {
    this.question = plainText(question, "question");
    this.sources = { question: prepareText(question), references: references.map(prepareReference) };
    const texts = [...new Set(references.map((reference) => plainText(reference, "reference")))];
    this.references = texts.map((text) => ({ kind: "reference", text }));
    this.referenceStems = texts.map((text) => stemsOf(prepareText(text)));
  }

  hearing(sent: string, claims: readonly Claim[]): Hearing {
    return { question: this.question, claims, answer: plainText(sent, { answerTo: this.sources }), sent };
  }

  /** One for each of the references that share most of their words with the answer, the closest first. */
  referenceHearings(sent: string): Hearing[] {
    const own = stemsOf(prepareText(sent));
    const covered = this.referenceStems.map((stems) => [...stems].filter((stem) => own.has(stem)).length / stems.size);
    const closest = [...covered.keys()].sort((a, b) => covered[b] - covered[a]).slice(0, MOST_REFERENCES);
    return closest.map((at) => this.hearing(sent, [this.references[at]]));
  }
}

function stemsOf({ words }: PreparedText): Set<string> {
  return new Set(words.map(({ stem }) => stem));
}
