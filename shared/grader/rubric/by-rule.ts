import { language } from "../../language/current.ts";
import type { Measure } from "../../language/language.ts";
import type { Word } from "../../language/words.ts";
import type { ReadAnswer } from "../compare/open-question.ts";
import { prepareText } from "../read/prepare.ts";
import type { RubricItem } from "../types.ts";
import { exactFinder, shownExactly } from "./exact.ts";
import { type Finding, NOT_FOUND } from "./finding.ts";
import { isSameQuantity, isWithin, type WantedMeasure, wantedMeasure } from "./numbers.ts";
import { wordingsOf } from "./scheme/items.ts";

/** The rule's own verdict stands, but the teacher may well see it otherwise. */
const DENIED: Finding = { probability: 0.1, spans: [], flag: "contradiction" };
const ONLY_THE_DIGITS: Finding = { probability: 0.2, spans: [], flag: "number_mismatch" };
const BESIDE_A_RIVAL = 0.6;
const MOST_SPANS = 4;

/** Decides the `exact` and `number` items of a checked rubric. */
export class Rules {
  private readonly finders;
  private readonly exactTexts: Set<string>;
  private readonly wanted: WantedMeasure[][];
  /** An answer may repeat the question's numbers without offering them. */
  private readonly given: WantedMeasure[];

  constructor(
    private readonly items: readonly RubricItem[],
    question: string,
  ) {
    const wordings = (match: RubricItem["match"]) =>
      items.map((item) => (item.match === match ? wordingsOf(item) : []));
    this.finders = wordings("exact").map((texts) =>
      texts.map((text) => ({ find: exactFinder(text), denies: language.deniedWords(prepareText(text)).size > 0 })),
    );
    this.exactTexts = new Set(wordings("exact").flat());
    this.wanted = wordings("number").map((texts) => texts.map((text) => wantedMeasure(text) as WantedMeasure));
    const given = this.has("number") ? language.measuresOf(prepareText(question), question) : [];
    this.given = given.slice(0, 50).map((measure) => ({ ...measure, margin: 0 }));
  }

  /** For each item, with `undefined` for one that is matched by meaning. */
  find({ sent, text }: ReadAnswer): (Finding | undefined)[] {
    const { words } = text;
    const denied = language.deniedWords(text);
    const shown = this.has("exact") ? shownExactly(sent) : undefined;
    const measures = this.has("number") ? language.measuresOf(text, sent) : [];
    const isStated = ({ from, to }: Measure): boolean => !words.slice(from, to).some((_, i) => denied.has(from + i));
    const meets = (measure: Measure, at: number): boolean =>
      this.wanted[at].some(
        (wanted) =>
          isSameQuantity(measure, wanted, this.items[at].tolerance) &&
          // Beside "9.8 m", the alternative "9.8" lets the unit be left out, and allows no other.
          (measure.unit.dimension === wanted.unit.dimension || this.wanted[at].every(({ unit }) => !unit.dimension)),
      );
    const strays = measures.filter(
      (measure) =>
        isStated(measure) &&
        !this.given.some((given) => isSameQuantity(measure, given)) &&
        !this.items.some(({ points }, at) => points > 0 && meets(measure, at)),
    );

    const deniedAt = new Uint8Array(shown ? sent.length : 0);
    for (const at of denied) deniedAt.fill(1, words[at].start, words[at].end);
    const exact = (at: number): Finding => {
      const found = this.finders[at].flatMap(({ find, denies }) =>
        (shown ? find(shown, sent) : []).map((span) => ({
          span,
          isDenied: !denies && deniedAt.subarray(span.start, span.end).includes(1),
        })),
      );
      const spans = found.flatMap(({ span, isDenied }) => (isDenied ? [] : [span])).slice(0, MOST_SPANS);
      if (spans.length === 0) return found.length > 0 ? DENIED : NOT_FOUND;
      // "Co or CO"
      const given = sent.slice(spans[0].start, spans[0].end).toLowerCase();
      const isRival = ({ start, end, isContent }: Word, index: number): boolean => {
        const written = sent.slice(start, end);
        const isAlike = written !== given && written.toLowerCase() === given;
        return isAlike && isContent && !denied.has(index) && !this.exactTexts.has(written);
      };
      const hasRival = this.items[at].points > 0 && !this.exactTexts.has(given) && words.some(isRival);
      return hasRival ? { probability: BESIDE_A_RIVAL, spans, flag: "contradiction" } : { probability: 1, spans };
    };

    const number = (at: number): Finding => {
      const same = measures.filter((measure) => meets(measure, at));
      const last = same.findLast((measure) => isStated(measure) && !measure.isQualified);
      if (!last) {
        const hasTheDigits = (measure: Measure): boolean =>
          this.wanted[at].some((wanted) => isWithin(measure.value, wanted, this.items[at].tolerance));
        const mayMeanIt = (measure: Measure): boolean =>
          measure.otherValues.some((value) => meets({ ...measure, value }, at));
        if (same.some(isStated) || strays.some(hasTheDigits) || strays.some(mayMeanIt)) return ONLY_THE_DIGITS;
        return same.length > 0 ? DENIED : NOT_FOUND;
      }
      const spans = [{ start: words[last.from].start, end: words[last.to - 1].end }];
      // What stands before an equals sign is working, and any other number of its kind may be a second guess.
      const result = words.findLastIndex(({ text }, index) => index < last.from && text === "=");
      const isRival = (other: Measure): boolean => other.from > result && other.unit.dimension === last.unit.dimension;
      const hasRival = this.items[at].points > 0 && strays.some(isRival);
      return hasRival ? { probability: BESIDE_A_RIVAL, spans, flag: "number_mismatch" } : { probability: 1, spans };
    };

    return this.items.map(({ match, points }, at) => {
      const finding = match === "exact" ? exact(at) : match === "number" ? number(at) : undefined;
      // To deny a known error is no reason for a second look.
      return finding && points < 0 && finding.probability < 0.5 ? NOT_FOUND : finding;
    });
  }

  private has(match: RubricItem["match"]): boolean {
    return this.items.some((item) => item.match === match);
  }
}
