import type { Answer } from "../../../shared/api/answers.ts";
import { getOrMake, groupBy } from "../../../shared/collections.ts";
import { prepareReference, prepareText } from "../../../shared/grader/read/prepare.ts";
import { language } from "../../../shared/language/current.ts";
import type { PreparedText } from "../../../shared/language/words.ts";
import { markOf } from "../service/mark-write.ts";

interface Reading {
  text: PreparedText;
  gist: string;
  /** The gist if each word that is a slip away from one of the question's own is read as that word. */
  respeltGist: string;
}

/** Finds the answers to one question that say the same thing, so that one mark fits them all. */
export class AlikeFinder {
  private readonly readings = new Map<string, Reading>();
  private readonly question: PreparedText;
  private readonly sources: PreparedText[];

  constructor({ question = "", references }: { question?: string; references: readonly string[] }) {
    this.question = prepareText(question);
    this.sources = [...references.map(prepareReference), this.question];
  }

  /** Answers with different marks, ticks or comments are never in one group, nor those that meet different items. */
  group(answers: readonly Answer[]): Answer[][] {
    // Two pictures or attachments may read the same and differ.
    const candidates = groupBy(answers, (answer) =>
      answer.grade?.flags.includes("unseen")
        ? answer
        : JSON.stringify([
            markOf(answer),
            answer.items ?? answer.grade?.items?.map(({ met }) => met),
            this.read(answer).respeltGist,
          ]),
    );
    return [...candidates.values()].flatMap((similar) => {
      const groups: Answer[][] = [];
      for (const answer of similar) {
        const group = groups.find(([first]) => this.areAlike(first, answer));
        if (group) group.push(answer);
        else groups.push([answer]);
      }
      return groups;
    });
  }

  contentStems(answer: Answer): Set<string> {
    return new Set(this.read(answer).text.words.flatMap(({ stem, isContent }) => (isContent ? [stem] : [])));
  }

  private areAlike(first: Answer, second: Answer): boolean {
    const [a, b] = [this.read(first), this.read(second)];
    if (a.text.key === b.text.key) return true;
    // Only the grader has the vocabulary to tell a slip ("photn") from another word ("proton"). Where it forgave
    // the spelling, it read the same text twice, and its unrounded marks are equal.
    const wasReadAlike = first.grade !== null && first.grade.expected === second.grade?.expected;
    if (a.gist !== b.gist && !wasReadAlike) return false;
    const conflicts = [
      language.findConflicts(a.text, b.text, this.question),
      language.findConflicts(b.text, a.text, this.question),
    ];
    return !conflicts.flatMap(Object.values).includes(true);
  }

  private read({ answer }: Answer): Reading {
    return getOrMake(this.readings, answer, () => {
      const text = prepareText(answer);
      return {
        text,
        gist: language.gistOf(text),
        respeltGist: language.gistOf(language.forgiveSpelling(text, this.sources, () => false)),
      };
    });
  }
}
