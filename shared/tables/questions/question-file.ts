import { groupBy } from "../../collections.ts";
import type { QuestionFacts } from "../layouts/layout.ts";
import { textKey } from "../text-key.ts";
import { readHtml } from "./html-text.ts";

export interface FileQuestion extends QuestionFacts {
  id?: string;
  /** The question as Moodle's reports write it. */
  flattenedQuestion?: string;
  /** Likewise the model answer, if that loses a superscript. */
  flattenedReference?: string;
  /** Its rubric's points are shares of whatever scale the question turns out to have. */
  isRubricInShares?: boolean;
  /** What the teacher should check if the question is used. */
  caution?: string;
}

/** A file's questions, looked up by id or by text. Either may fit several. */
export class QuestionFile {
  private readonly byId: Map<string, FileQuestion[]>;
  private readonly byWholeId: Map<string, FileQuestion[]>;
  private readonly byText: Map<string, FileQuestion[]>;
  private readonly byFlattenedText: Map<string, FileQuestion[]>;

  constructor(
    readonly name: string,
    readonly format: "table" | "gift" | "moodle-xml",
    readonly questions: readonly FileQuestion[],
  ) {
    this.byId = groupBy(questions, ({ id = "" }) => idKey(id));
    this.byWholeId = groupBy(questions, ({ id = "" }) => wholeIdKey(id));
    this.byText = groupBy(questions, ({ question }) => textKey(question));
    this.byFlattenedText = groupBy(questions, ({ flattenedQuestion = "" }) => textKey(flattenedQuestion));
    for (const index of [this.byId, this.byWholeId, this.byText, this.byFlattenedText]) index.delete("");
  }

  /** Those with the first of the ids that any has. */
  withId(ids: readonly string[]): FileQuestion[] {
    return ids.map((id) => this.byId.get(idKey(id)) ?? this.byWholeId.get(wholeIdKey(id))).find(Boolean) ?? [];
  }

  /** Some platforms export a question's HTML. */
  withText(text: string): FileQuestion[] {
    const key = textKey(text);
    const found = new Set([...(this.byText.get(key) ?? []), ...(this.byFlattenedText.get(key) ?? [])]);
    return found.size || !text.includes("</") ? [...found] : (this.byText.get(textKey(readHtml(text).text)) ?? []);
  }
}

export function idKey(id: string): string {
  return id.normalize("NFKC").trim().toLowerCase();
}

/** pandas saves the id 3 as 3.0 once its column has an empty cell. */
function wholeIdKey(id: string): string {
  return idKey(id).replace(/^(\d+)\.0+$/, "$1");
}
