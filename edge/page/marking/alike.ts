import type { Answer } from "../../../shared/api/answers.ts";
import { groupBy } from "../../../shared/collections.ts";
import { keyOf, prepareText } from "../../../shared/grader/read/prepare.ts";
import { forgiveSpelling } from "../../../shared/grader/read/spelling.ts";
import { findConflicts } from "../../../shared/grader/screen/conflicts.ts";
import { ARTICLES, COPULAS } from "../../../shared/language/english/word-classes.ts";
import { wordSet } from "../../../shared/language/word-lists.ts";
import type { PreparedText } from "../../../shared/language/words.ts";

/** Far fewer than the function words: "and" and "or", "to" and "from", "can" and "must" change what is said. */
const FILLERS = new Set([...ARTICLES, ...COPULAS, ...wordSet("it they that which do does just really")]);
const OPENING = /^(?:i think )?(?:because )?/;

interface Reading {
  text: PreparedText;
  gist: string;
  /** The gist if each word that is a slip away from one of the question's own is read as that word. */
  respeltGist: string;
}

/** Every word that says something, in its order. So a negation, a number or any other word tells two gists apart. */
function gistOf({ words, key }: PreparedText): string {
  const telling = words.filter(({ text, isContent }) => isContent || !FILLERS.has(text));
  if (!telling.some(({ isContent }) => isContent)) return key;
  return keyOf(telling).replace(OPENING, "");
}

/** Finds the answers to one question that say the same thing, so that one mark fits them all. */
export class AlikeFinder {
  private readonly readings = new Map<string, Reading>();
  private readonly question: PreparedText;
  private readonly sources: PreparedText[];

  constructor({ question = "", references }: { question?: string; references: readonly string[] }) {
    this.question = prepareText(question);
    this.sources = [...references.map(prepareText), this.question];
  }

  /** Answers with different marks are never in one group. */
  group(answers: readonly Answer[]): Answer[][] {
    const candidates = groupBy(answers, (answer) => `${answer.mark} ${this.read(answer).respeltGist}`);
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
    const conflicts = [findConflicts(a.text, b.text, this.question), findConflicts(b.text, a.text, this.question)];
    return !conflicts.flatMap(Object.values).includes(true);
  }

  private read({ answer }: Answer): Reading {
    let reading = this.readings.get(answer);
    if (!reading) {
      const text = prepareText(answer);
      reading = { text, gist: gistOf(text), respeltGist: gistOf(forgiveSpelling(text, this.sources, () => false)) };
      this.readings.set(answer, reading);
    }
    return reading;
  }
}
