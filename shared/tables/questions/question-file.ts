import { groupBy } from "../../collections.ts";
import { UserError } from "../../errors.ts";
import type { QuestionFacts } from "../layouts/layout.ts";
import { quoted } from "../messages.ts";
import { textKey } from "../text-key.ts";

export interface FileQuestion extends QuestionFacts {
  id?: string;
  /** Answers that earn less than full marks, each with its share of them. */
  partCredit?: { answer: string; share: number }[];
  /** What the teacher should check if the question is used. */
  caution?: string;
}

/** A file's questions, looked up by id or by text. */
export class QuestionFile {
  private readonly byId: Map<string, FileQuestion[]>;
  private readonly byText: Map<string, FileQuestion[]>;

  constructor(
    readonly name: string,
    readonly questions: readonly FileQuestion[],
  ) {
    this.byId = groupBy(questions, ({ id = "" }) => idKey(id));
    this.byText = groupBy(questions, ({ question }) => textKey(question));
  }

  withId(aliases: readonly string[]): FileQuestion | undefined {
    const alias = aliases.find((each) => idKey(each) && this.byId.has(idKey(each)));
    return alias === undefined ? undefined : this.only(this.byId.get(idKey(alias)), alias);
  }

  withText(text: string): FileQuestion | undefined {
    return textKey(text) ? this.only(this.byText.get(textKey(text)), text) : undefined;
  }

  private only(matches: FileQuestion[] | undefined, sought: string): FileQuestion | undefined {
    if (new Set(matches?.map(({ references }) => JSON.stringify(references))).size <= 1) return matches?.[0];
    throw new UserError(
      `${quoted(sought)} fits several questions of ${this.name}, with different references. Remove all but one, or give each its own id.`,
    );
  }
}

function idKey(id: string): string {
  return id.normalize("NFKC").trim().toLowerCase();
}
