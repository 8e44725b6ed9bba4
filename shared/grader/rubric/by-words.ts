import { language } from "../../language/current.ts";
import type { Conflicts } from "../../language/language.ts";
import type { PreparedText, Word } from "../../language/words.ts";
import type { EncodedText } from "../compare/assessor.ts";
import type { OpenQuestion } from "../compare/open-question.ts";
import type { ReadText } from "../compare/question-reader.ts";
import { spansOf } from "../explain/judge-points.ts";
import { coverageOf, findSupport, type PointEvidence, type Wanted, wantedWords } from "../explain/support.ts";
import { firstWords, wordCosines, wordPlan, wordsRead } from "../explain/word-transport.ts";
import { prepareText } from "../read/prepare.ts";
import type { RubricItem, Span } from "../types.ts";
import { isByMeaning, wordingsOf } from "./scheme/items.ts";

/** What the first pass sees of one item in one answer, by the wording that suits the answer best. */
export interface Clues {
  /** The model's, with the wording in a reference's place. */
  merit: number;
  conflicts: Conflicts;
  /** How much of the wording the answer holds, from 0 to 1; and the same in words that no other item has a better claim to. */
  coverage: number;
  ownCoverage: number;
  /** The same, in its very words. */
  literalCoverage: number;
  isQuoted: boolean;
  /** It is a term of a few words, and the answer has another in its place. */
  lacksTerm: boolean;
}

export interface Sighting {
  clues: Clues;
  spans: Span[];
  wanted: Wanted[];
}

/** Of a wording, for its coverage and spans. The model reads it whole. */
const SUPPORTED_WORDS = 60;
const TERM_WORDS = 2;

/** Compares answers with the items that are matched by meaning. */
export class ItemReader {
  /** [item][wording], with none for an item that is matched by rule. */
  readonly wordings: ReadText[][];
  private encoded?: EncodedText[][];

  constructor(
    private readonly question: OpenQuestion,
    items: readonly RubricItem[],
  ) {
    const { reader } = question.assessor;
    this.wordings = items.map((item) =>
      isByMeaning(item) ? wordingsOf(item).map((text) => reader.read(prepareText(text))) : [],
    );
  }

  /** For each item, with `undefined` for one that is matched by rule. */
  async read(encoded: EncodedText): Promise<(Sighting | undefined)[]> {
    const { assessor, screening } = this.question;
    const answer = await this.respelt(encoded);
    const words = wordsRead(answer.text);
    const text = firstWords(answer.text, words.length);
    const best = [];
    for (const [at, wordings] of (await this.encodedWordings()).entries()) {
      const compared = [];
      for (const wording of wordings) {
        const isQuoted = quotes(words, wording.text.words);
        compared.push({ at, wording, isQuoted, ...(await assessor.compare(wording, answer)) });
      }
      best.push(...compared.sort((a, b) => Number(b.isQuoted) - Number(a.isQuoted) || b.merit - a.merit).slice(0, 1));
    }

    const points: { text: string; prepared: PreparedText }[] = [];
    const transport: PointEvidence["transport"] = { plan: [], similarity: [] };
    for (const { wording } of best) {
      const shape = [wording.text.words.length, words.length] as const;
      points.push({ text: wording.text.key, prepared: firstWords(wording.text, SUPPORTED_WORDS) });
      transport.plan.push(...(await wordPlan(assessor, wording, answer, shape)).slice(0, SUPPORTED_WORDS));
      transport.similarity.push(...wordCosines(wording, answer, shape).slice(0, SUPPORTED_WORDS));
    }
    const evidence = { points, question: screening.question, answer: text, transport };
    const wanted = wantedWords(evidence);
    const support = findSupport(evidence, wanted);
    const denied = language.deniedWords(answer.text);
    const sightings: (Sighting | undefined)[] = this.wordings.map(() => undefined);
    for (const [index, { at, wording, merit, conflicts, isQuoted }] of best.entries()) {
      const [own, all] = [support[index], coverageOf(wanted[index])];
      const literal = wanted[index].map((word) => ({ ...word, matches: word.matches.map(Math.floor) }));
      const literalCoverage = coverageOf(literal).coverage;
      // The rules for conflicts pair whole clauses, and so miss "neither A nor B" and "not because of A".
      const stated = coverageOf(literal, (word) => Number(!denied.has(word))).coverage;
      const isNegated = literalCoverage - stated > 0.5 && language.deniedWords(wording.text).size === 0;
      sightings[at] = {
        clues: {
          merit,
          conflicts: { ...conflicts, negation: conflicts.negation || isNegated },
          coverage: all.coverage,
          ownCoverage: own.coverage,
          literalCoverage,
          isQuoted,
          lacksTerm: literal.length <= TERM_WORDS && literalCoverage < 0.75,
        },
        spans: spansOf(own.words.size > 0 ? own.words : all.words, words),
        wanted: wanted[index],
      };
    }
    return sightings;
  }

  /** An item's words are forgiven a slip, as a reference's are. */
  private async respelt(answer: EncodedText): Promise<EncodedText> {
    const { assessor, screening } = this.question;
    const text = language.forgiveSpelling(answer.text, this.wordings.flat(), screening.isKnown);
    return text.key === answer.text.key ? answer : assessor.encode(assessor.reader.read(text));
  }

  private async encodedWordings(): Promise<EncodedText[][]> {
    if (this.encoded) return this.encoded;
    const encoded: EncodedText[][] = this.wordings.map(() => []);
    for (const [at, wordings] of this.wordings.entries())
      for (const wording of wordings) encoded[at].push(await this.question.assessor.encode(wording));
    this.encoded = encoded;
    return encoded;
  }
}

/** Whether the answer holds the wording word for word, and not as a part of some longer term. */
function quotes(answer: readonly Word[], wording: readonly Word[]): boolean {
  const [from, to] = [
    wording.findIndex(({ isContent }) => isContent),
    wording.findLastIndex(({ isContent }) => isContent),
  ];
  const core = wording.slice(from, to + 1);
  return (
    from >= 0 &&
    answer.some(
      (_, at) =>
        core.every(({ stem }, i) => answer[at + i]?.stem === stem) &&
        !answer[at - 1]?.isContent &&
        !answer[at + core.length]?.isContent,
    )
  );
}
