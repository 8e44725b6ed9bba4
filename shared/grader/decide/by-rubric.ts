import { logit, roundTo, sigmoid, sum } from "../../numbers.ts";
import { type ReadAnswer, readAnswer } from "../compare/open-question.ts";
import { marksAgree } from "../distribution.ts";
import type { Panel } from "../judge/panel.ts";
import { type Finding, isMet, NOT_FOUND } from "../rubric/finding.ts";
import { listsCandidates } from "../rubric/groups.ts";
import type { Candidate, Findings, ItemFinder, ItemModels } from "../rubric/item-finder.ts";
import { fittedToScore, outcomesByMarker } from "../rubric/outcomes.ts";
import { earnings, feedbackOf, heldToScale, isByMeaning, ticksOf } from "../rubric/scheme/items.ts";
import { type Flag, type ItemResult, type Task, ZERO_FLAGS } from "../types.ts";
import { askRemote, type InDoubt, isDisputed, REMOTE_WEIGHT } from "./second-opinion.ts";
import {
  BEYOND_THE_MODEL,
  GUESS_CONFIDENCE,
  type OpenTask,
  RULE_CONFIDENCE,
  type Verdict,
  verdictByRule,
  withFlag,
  withUnheard,
} from "./verdicts.ts";

/** Added to the log-odds of what earns full marks, in an answer that equals one of the teacher's references. */
const OF_A_REFERENCE = 4;

/** Marks one task's answers by its rubric: the mark is the sum of the items that are met. */
export class RubricVerdicts {
  private readonly found = new WeakMap<ReadAnswer, Findings>();

  constructor(
    private readonly finder: ItemFinder,
    private readonly open: OpenTask,
    /** As it was sent, without any stand-in for its references. */
    private readonly task: Task,
  ) {}

  /** For an answer that equals a ticked one, or that is no answer at all. */
  settled(answer: ReadAnswer): Verdict | undefined {
    if (this.onlyResemblesExample(answer)) return undefined;
    const verdict = verdictByRule(answer, this.open);
    const ticked = this.equalExample(answer, verdict)?.items;
    if (verdict && ticked) {
      const findings = ticksOf(this.finder.rubric, ticked).map((probability) => ({ probability, spans: [] }));
      return { ...verdict, ...this.itemised(findings) };
    }
    if (verdict?.score !== 0 || !this.isNoAnswer(answer)) return undefined;
    return { ...verdict, ...this.itemised(this.finder.items.map(() => NOT_FOUND)) };
  }

  async of(candidate: Candidate, models: ItemModels): Promise<Verdict> {
    const found = await this.finder.find(candidate, models);
    this.found.set(candidate.answer, found);
    return this.decide(candidate.answer, found);
  }

  /** Asks the remote judge about all of an answer's items at once, and gives the verdicts anew. */
  async secondOpinions(panel: Panel, inDoubt: readonly InDoubt[]): Promise<Verdict[]> {
    const { claims } = this.finder;
    const references = this.task.references?.length ? panel.file.references : [];
    const remote = await askRemote(panel, inDoubt, [...claims.flat(), ...references]);
    return inDoubt.map(({ answer, verdict }, at) => {
      const [heard, found] = [remote[at], this.found.get(answer) as Findings];
      if (typeof heard === "string") return withUnheard(verdict, heard);
      const chances = [...heard.probabilities];
      const findings = found.findings.map((finding, item) => {
        const own = chances.splice(0, claims[item].length);
        if (own.length === 0 || finding.isEcho) return finding;
        return {
          ...finding,
          probability: (1 - REMOTE_WEIGHT) * finding.probability + REMOTE_WEIGHT * Math.max(...own),
        };
      });
      const revised: Verdict = {
        ...this.decide(answer, { ...found, findings }),
        judge: "remote",
        reason: heard.reason,
      };
      const share = revised.score / this.open.settings.maxScore;
      return isDisputed(share, [verdict.share]) ? withFlag(revised, "judges_disagree") : revised;
    });
  }

  private decide(answer: ReadAnswer, found: Findings): Verdict {
    const { items, parts } = this.finder;
    const { maxScore } = this.open.settings;
    const onlyResembles = this.onlyResemblesExample(answer);
    const byRule = onlyResembles ? undefined : verdictByRule(answer, this.open);
    if (byRule && this.equalExample(answer, byRule)) {
      const probabilities = fittedToScore(parts, probabilitiesOf(found.findings), byRule.score);
      return {
        ...byRule,
        ...this.itemised(found.findings.map((each, at) => ({ ...each, probability: probabilities[at] }))),
      };
    }

    const isReference = this.task.references?.length && byRule?.score === maxScore;
    const findings = isReference ? this.asReference(found.findings) : found.findings;
    const score = heldToScale(sum(earnings(parts, findings.map(isMet).map(Number))), maxScore);
    const { usual, unknown } = outcomesByMarker(parts, probabilitiesOf(findings), maxScore, {
      leanings: items.map((item) => (isByMeaning(item) ? Math.sign(item.points) : 0)),
      examples: this.open.marking?.set.size ?? 0,
    });
    const agreeing = unknown.filter(({ mark }) => marksAgree(mark, score, maxScore));
    const flags = isReference ? [] : this.flagsOf(answer, { ...found, findings });
    const isGuess = onlyResembles || flags.some((flag) => BEYOND_THE_MODEL.includes(flag) || score > maxScore / 2);
    const verdict: Verdict = {
      score,
      share: roundTo(sum(usual.map(({ mark, probability }) => mark * probability)) / maxScore, 6),
      confidence: Math.min(
        sum(agreeing.map(({ probability }) => probability)),
        isGuess ? GUESS_CONFIDENCE : RULE_CONFIDENCE,
      ),
      isDoubtful: onlyResembles || flags.length > 0,
      flags,
      judge: found.isJudged ? "local" : undefined,
      ...this.itemised(findings),
    };
    return found.unheard ? withUnheard(verdict, found.unheard) : verdict;
  }

  /** What the screen finds by comparing the answer with a whole reference gives way to what was found item by item. */
  private flagsOf(answer: ReadAnswer, { findings, views }: Findings): Flag[] {
    const { items, parts, reader } = this.finder;
    const readsMeaning = items.some(isByMeaning);
    const isCompared = readsMeaning && Boolean(this.task.references?.length);
    const flags = answer.flags.filter((flag) => {
      if (flag === "contradiction") return isCompared;
      if (flag === "number_mismatch") return isCompared && !items.some(({ match }) => match === "number");
      if (flag === "unsupported_language") return readsMeaning;
      return (
        !(ZERO_FLAGS as readonly Flag[]).includes(flag) &&
        (flag !== "keyword_list" || readsMeaning || findings.some(isMet))
      );
    });
    for (const [at, finding] of findings.entries()) {
      if (finding.flag) flags.push(finding.flag);
      if (isMet(finding) && items[at].points > 0 && views[at]?.conflict) flags.push(views[at].conflict);
    }
    if (listsCandidates(parts, findings, answer.text)) flags.push("keyword_list");
    if (readsMeaning && [answer.text, ...reader.wordings.flat()].some(({ isCut }) => isCut)) flags.push("too_long");
    return [...new Set(flags)];
  }

  /** A reference earns full marks, so its likeliest items are met and it shows no misconception, unless that is plainly not so. */
  private asReference(findings: readonly Finding[]): Finding[] {
    const { items, parts } = this.finder;
    const moved = [...findings];
    for (const { any, members } of parts) {
      const likeliest = members.toSorted((a, b) => findings[b.at].probability - findings[a.at].probability);
      for (const [rank, { at, points }] of likeliest.entries()) {
        if (!isByMeaning(items[at]) || (points > 0 && rank >= any)) continue;
        const probability = sigmoid(logit(findings[at].probability) + OF_A_REFERENCE * Math.sign(points));
        moved[at] = { ...findings[at], probability };
      }
    }
    return moved;
  }

  private itemised(findings: readonly Finding[]): { items: ItemResult[]; feedback: string[] } {
    const { rubric, parts } = this.finder;
    const earned = earnings(parts, findings.map(isMet).map(Number));
    const items = this.finder.items.map(({ id, text, points }, at): ItemResult => {
      const met = isMet(findings[at]);
      const probability = roundTo(findings[at].probability, 3);
      return { id, text, met, probability, points: met ? earned[at] : points, spans: met ? findings[at].spans : [] };
    });
    return {
      items,
      feedback: feedbackOf(
        rubric,
        items.flatMap(({ id, met }) => (met ? [id] : [])),
      ),
    };
  }

  /**
   * Texts count as equal whatever their idle capitals and stops, but an `exact` or `number` item may turn on just those.
   * Then the rule decides and a person looks, since the example may stand for marks on both spellings.
   */
  private onlyResemblesExample(answer: ReadAnswer): boolean {
    const example = this.finder.size.ruled > 0 && this.equalExample(answer, verdictByRule(answer, this.open));
    if (!example || example.answer === answer.sent) return false;
    const [own, its] = [answer, readAnswer(this.open.question, example.answer)].map((text) =>
      this.finder.rules.find(text).map((finding) => finding && isMet(finding)),
    );
    return own.some((met, at) => met !== its[at]);
  }

  /** The latest of those whose mark the answer takes, and one with ticks before one without. */
  private equalExample({ key, flags }: ReadAnswer, verdict: Verdict | undefined) {
    if (flags.includes("unseen")) return undefined;
    const equal = this.open.marking?.equals.get(key)?.map((at) => this.task.examples?.[at]);
    const same = equal?.filter((example) => example?.score === verdict?.score);
    return same?.findLast((example) => example?.items) ?? same?.at(-1);
  }

  /** The screen knows only the references, so it may take "none" or a bare symbol, which an item asks for, as no answer. */
  private isNoAnswer(answer: ReadAnswer): boolean {
    const { flags, key } = answer;
    if (!ZERO_FLAGS.some((flag) => flags.includes(flag))) return false;
    if (flags.includes("unseen") || flags.includes("addresses_grader") || !answer.sent.trim()) return true;
    if (this.finder.reader.wordings.flat().some((wording) => wording.key === key)) return false;
    const spans = this.finder.rules.find(answer).flatMap((finding) => (finding && isMet(finding) ? finding.spans : []));
    const isAsked = ({ start, end }: { start: number; end: number }): boolean =>
      spans.some((span) => span.start < end && start < span.end);
    return (
      spans.length === 0 ||
      (flags.includes("copied_question") && !answer.text.words.every((word) => !word.isContent || isAsked(word)))
    );
  }
}

function probabilitiesOf(findings: readonly Finding[]): number[] {
  return findings.map(({ probability }) => probability);
}
