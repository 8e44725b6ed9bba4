import { LRUCache } from "lru-cache";
import { groupBy } from "../../collections.ts";
import { logit, sigmoid, sum } from "../../numbers.ts";
import { sha256 } from "../../runtime/checksums.ts";
import type { ItemStep } from "../../runtime/judge-manifest.ts";
import type { ExampleWeights } from "../../runtime/manifest.ts";
import type { Assessment } from "../compare/assessor.ts";
import { type OpenQuestion, type ReadAnswer, readAnswer } from "../compare/open-question.ts";
import type { ReadText } from "../compare/question-reader.ts";
import type { Neighbourhood } from "../examples/marked-set.ts";
import type { Unheard } from "../judge/docket.ts";
import type { Claim, JudgeVerdict } from "../judge/judge.ts";
import type { Panel } from "../judge/panel.ts";
import { plainText } from "../read/prepare.ts";
import { conflictFlags } from "../screen/screen.ts";
import type { Example, Rubric, Strictness, Task } from "../types.ts";
import { Rules } from "./by-rule.ts";
import { type Clues, ItemReader } from "./by-words.ts";
import type { Finding } from "./finding.ts";
import { withoutEchoes } from "./groups.ts";
import { adjustedToTicks, type ItemExample } from "./item-examples.ts";
import { type ItemKind, type ItemViews, itemLogOdds } from "./item-step.ts";
import { summingPasses, tiltedToScore } from "./outcomes.ts";
import { isByMeaning, itemsOf, type NamedItem, type Part, partsOf, ticksOf, wordingsOf } from "./scheme/items.ts";

/** The models of one call, as the items need them. */
export interface ItemModels {
  /** The log-odds of a share of full marks: by the first pass for a merit, and with the judge too for a text that it has read. */
  firstPass(merit: number): number;
  joined(sent: string, merit: number): number | Unheard | undefined;
  step?: ItemStep;
  examples: ExampleWeights;
}

/** An answer that no rule has settled. */
export interface Candidate {
  answer: ReadAnswer;
  assessment: Assessment;
  near?: Neighbourhood;
}

export interface Findings {
  findings: Finding[];
  /** For each item that is matched by meaning. */
  views: (ItemViews | undefined)[];
  isJudged: boolean;
  unheard?: Unheard;
}

/** What the first pass and the rules saw in an example. */
type Seen = (Clues | Finding)[];
export type SeenCache = LRUCache<string, Seen>;

export function createSeenCache(): SeenCache {
  return new LRUCache({ maxSize: 2 * 2 ** 20, sizeCalculation: (seen, key) => 2 * key.length + 200 * seen.length });
}

/** Added to an item's log-odds. The whole answer's merit moves with the strictness too. */
const LENIENCE: Record<Strictness, number> = { lenient: 0.4, normal: 0, strict: -0.4 };
/** An item that the answer negates is not met, however sure a model is. That leaves the mark in doubt. */
const MOST_IF_NEGATED = 0.3;

/** Word vectors cannot tell a short term from its neighbours, such as nitrate from nitrite or zinc from tin. */
const MOST_BY_LIKENESS = 0.55;

/** Finds which items of one task's rubric its answers meet. */
export class ItemFinder {
  readonly items: NamedItem[];
  readonly parts: Part[];
  readonly kinds: ItemKind[];
  readonly rules: Rules;
  readonly reader: ItemReader;
  /** [item][wording] */
  readonly claims: Claim[][];
  /** What a text's cost depends on. */
  readonly size: { compared: ReadText[][]; ruled: number; passes: number };
  /** Added to each item's log-odds. */
  private readonly priors: number[];
  private readonly examples: Map<string, Example[]>;
  /** The local judge's log-odds for each wording, by the text as it was sent. */
  private readonly heard = new Map<string, number[] | Unheard>();
  private readonly known = new Map<string, ItemExample & { unheard?: Unheard }>();

  constructor(
    readonly rubric: Rubric,
    task: Task,
    private readonly question: OpenQuestion,
    private readonly panel: Panel | undefined,
    private readonly cache: SeenCache,
  ) {
    this.items = itemsOf(rubric);
    this.parts = partsOf(rubric);
    this.kinds = this.parts.flatMap(({ any, members }) =>
      members
        .toSorted((a, b) => a.at - b.at)
        .map(({ points }) => (points < 0 ? "misconception" : any < members.length ? "candidate" : "item")),
    );
    // A student who is asked for two of six names any one of them a third as often.
    const asked = this.parts.flatMap(({ any, members }) => members.map(() => Math.log(any / members.length)));
    const lenience = LENIENCE[task.strictness ?? "normal"];
    this.priors = this.items.map(({ points }, at) => (points < 0 ? -lenience : lenience + asked[at]));
    this.rules = new Rules(this.items, task.question ?? "");
    this.reader = new ItemReader(question, this.items);
    this.claims = this.items.map((item) =>
      isByMeaning(item) ? wordingsOf(item).map((text) => ({ kind: "item", text: plainText(text, "question") })) : [],
    );
    this.size = {
      compared: this.reader.wordings,
      ruled: this.items.filter((item) => !isByMeaning(item)).flatMap(wordingsOf).length,
      passes: summingPasses(this.parts, this.items.some(isByMeaning)),
    };
    this.examples = groupBy(task.examples ?? [], ({ answer }) => answer);
  }

  /** The local judge's work on one text's items, in milliseconds. */
  costOf(sent: string): number {
    return sum(this.hearingsOf(sent).map((hearing) => this.panel?.costOfHearing(hearing) ?? 0));
  }

  /** Puts the items of these answers and examples before the local judge, if there is one. */
  async hear(texts: readonly string[]): Promise<void> {
    const due = [...new Set(texts)].filter((sent) => !this.heard.has(sent));
    const verdicts = await this.panel?.hearLocally(due.flatMap((sent) => this.hearingsOf(sent)));
    for (const sent of verdicts ? due : []) {
      const own = verdicts?.splice(0, this.claims.flat().length) ?? [];
      const unheard = own.find((verdict) => typeof verdict === "string");
      this.heard.set(sent, unheard ?? (own as JudgeVerdict[]).map(({ probabilities }) => logit(probabilities[0])));
    }
  }

  async find({ answer, assessment, near }: Candidate, models: ItemModels): Promise<Findings> {
    const ruled = this.rules.find(answer);
    if (ruled.every(Boolean)) {
      const findings = withoutEchoes(this.parts, ruled as Finding[], [], answer.text);
      return { findings, views: [], isJudged: false };
    }
    const sightings = await this.reader.read(assessment.answer);
    const seen = ruled.map((finding, at) => finding ?? (sightings[at]?.clues as Clues));
    const { probabilities, ...weighed } = this.weigh(answer.sent, assessment.merit, seen, models);
    const examples = [];
    for (const { answer, profile } of near?.nearest ?? [])
      examples.push(await this.example(answer, profile.merit, models));

    const findings: Finding[] = [];
    for (const [at, sighting] of sightings.entries()) {
      let probability = probabilities[at];
      if (!sighting) findings.push(ruled[at] as Finding);
      else {
        if (near) probability = adjustedToTicks(probability, at, near, examples, models.examples);
        findings.push({ probability, spans: sighting.spans });
      }
    }
    const wanted = sightings.map((sighting) => sighting?.wanted);
    const unheard = weighed.unheard ?? examples.find(({ unheard }) => unheard === "awaited")?.unheard;
    return { ...weighed, findings: withoutEchoes(this.parts, findings, wanted, answer.text), unheard };
  }

  /** Each item's probability before any example. The judge's verdicts count only if it gave them all. */
  private weigh(sent: string, merit: number, seen: Seen, models: ItemModels) {
    const joined = models.joined(sent, merit);
    const verdicts = this.heard.get(sent) ?? [];
    const unheard = [joined, verdicts].find((each) => typeof each === "string");
    const isJudged = typeof joined === "number" && !unheard;
    const heard = typeof verdicts === "string" ? [] : [...verdicts];
    const views = seen.map((clues, at): ItemViews | undefined => {
      if ("probability" in clues) return undefined;
      const { negation, opposite, reversal, number, hedge } = clues.conflicts;
      return {
        merit: models.firstPass(clues.merit),
        coverage: clues.coverage,
        ownCoverage: clues.ownCoverage,
        literalCoverage: clues.literalCoverage,
        isQuoted: clues.isQuoted,
        isDenied: negation || opposite || reversal,
        isBlurred: number || hedge,
        conflict: conflictFlags(clues.conflicts)[0],
        whole: isJudged ? joined : models.firstPass(merit),
        judge: isJudged ? Math.max(...heard.splice(0, this.claims[at].length)) : undefined,
      };
    });
    const probabilities = seen.map((clues, at) => {
      if ("probability" in clues) return clues.probability;
      const logOdds = itemLogOdds(views[at] as ItemViews, this.kinds[at], models.step);
      const probability = sigmoid(logOdds + this.priors[at]);
      // The rules for opposites and reversals err more often, so there the judge's word counts.
      const isRefused = clues.conflicts.negation || (views[at]?.isDenied && !isJudged);
      if (isRefused) return Math.min(probability, MOST_IF_NEGATED);
      return clues.lacksTerm && !isJudged ? Math.min(probability, MOST_BY_LIKENESS) : probability;
    });
    return { probabilities, views, isJudged, unheard };
  }

  /** An example with only a score is taken to meet its likeliest items, as far as that score reaches. */
  private async example(sent: string, merit: number, models: ItemModels): Promise<ItemExample & { unheard?: Unheard }> {
    const known = this.known.get(sent);
    if (known) return known;
    const { probabilities, unheard } = this.weigh(sent, merit, await this.seenIn(sent), models);
    const { items, score } = (this.examples.get(sent) as Example[]).at(-1) as Example;
    const ticks = items ? ticksOf(this.rubric, items) : tiltedToScore(this.parts, probabilities, score);
    this.known.set(sent, { probabilities, ticks, unheard });
    return { probabilities, ticks, unheard };
  }

  private async seenIn(sent: string): Promise<Seen> {
    const matched = this.items.map((item) => [wordingsOf(item), item.match, item.tolerance, Math.sign(item.points)]);
    const key = await sha256(new TextEncoder().encode(JSON.stringify([this.question.serial, matched, sent])));
    let seen = this.cache.get(key);
    if (!seen) {
      const answer = readAnswer(this.question, sent);
      const sightings = await this.reader.read(await this.question.assessor.encode(answer.text));
      seen = this.rules.find(answer).map((finding, at) => finding ?? (sightings[at]?.clues as Clues));
      this.cache.set(key, seen);
    }
    return seen;
  }

  /** One for each wording, so that a change to one item leaves the verdicts on the others as they are. */
  private hearingsOf(sent: string) {
    const hearing = this.panel?.file.hearing(sent, []);
    return hearing ? this.claims.flat().map((claim) => ({ ...hearing, claims: [claim] })) : [];
  }
}
