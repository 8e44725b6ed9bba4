import { LRUCache } from "lru-cache";
import { groupBy } from "../../collections.ts";
import { sum } from "../../numbers.ts";
import { readInGroups } from "../compare/answer-groups.ts";
import { type OpenQuestion, type ReadAnswer, readAnswer } from "../compare/open-question.ts";
import { type Example, ZERO_FLAGS } from "../types.ts";
import type { WorkBudget } from "../work.ts";
import { letterGrams } from "./letter-grams.ts";
import { MarkedSet } from "./marked-set.ts";
import { fromBytes, type Profile, profileOf, summarise, toBytes } from "./profile.ts";

/** A question's marked examples, ready for use. */
export interface Marking {
  /** The teacher's marks by the key of their answer. */
  scores: ReadonlyMap<string, number[]>;
  /** The indices of those examples. */
  equals: ReadonlyMap<string, number[]>;
  examples: readonly { answer: string; score: number; tokens: number }[];
  set: MarkedSet;
}

interface KeptExample {
  key: string;
  tokens: number;
  /** Absent for a non-answer, whose 0 says nothing of the teacher's standard. */
  profile?: Profile;
}

const CACHE_BYTES = 4 * 2 ** 20;
/** A larger set counts as this, so that two can stay beside small ones. Else each answer would read its set again. */
const LARGEST_SET_BYTES = Math.floor(0.4 * CACHE_BYTES);

/** Encodes each example once, and keeps the last set of each question. */
export class ExampleStore {
  private readonly examples = new LRUCache<string, KeptExample>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ profile }, key) =>
      600 + 4 * key.length + (profile ? profile.meaning.length + 6 * profile.grams.slots.length : 0),
  });
  private readonly markings = new LRUCache<string, Marking & { kept: Map<string, KeptExample> }>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ set, examples }) =>
      Math.min(LARGEST_SET_BYTES, set.bytes + sum(examples.map(({ answer }) => 100 + 4 * answer.length))),
  });

  constructor(private readonly model: string) {}

  async encode(question: OpenQuestion, answer: string): Promise<Uint8Array> {
    const assessment = await question.assessor.assess(readAnswer(question, answer).text);
    return toBytes(summarise(assessment), this.sourceOf(question, answer));
  }

  /** Charges the budget for all the examples before it encodes any. */
  async marking(
    question: OpenQuestion,
    examples: readonly Example[],
    maxScore: number,
    budget: WorkBudget,
  ): Promise<Marking> {
    const charge = (index: number, tokens: number): void => {
      if (!examples[index].encoding) budget.spendOnText("examples", tokens);
    };
    const markingKey = `${question.serial} ${maxScore}`;
    const last = this.markings.get(markingKey);
    const isSame = ({ answer, score }: Example, index: number): boolean =>
      answer === last?.examples[index].answer && score === last.examples[index].score;
    if (last?.examples.length === examples.length && examples.every(isSame)) {
      for (const [index, { tokens }] of last.examples.entries()) charge(index, tokens);
      return last;
    }

    const found = examples.map(
      ({ answer }) => last?.kept.get(answer) ?? this.examples.get(`${question.serial} ${answer}`),
    );
    for (const [index, example] of found.entries()) if (example) charge(index, example.tokens);
    const unseen = [...found.keys()].filter((index) => !found[index] && !examples[index].encoding);
    const texts = unseen.map((index) => examples[index].answer);
    let done = 0;
    for (const group of readInGroups(question, texts, ({ text }, at) => charge(unseen[at], text.ids.length))) {
      for (const read of group()) {
        const index = unseen[done++];
        found[index] = await this.keep(question, examples[index], read);
      }
    }
    // Those with an encoding are not charged, and so need no reading beforehand.
    for (const [index, example] of examples.entries())
      found[index] ??= await this.keep(question, example, readAnswer(question, example.answer));
    const kept = examples.map(({ answer, score }, index) => ({ ...(found[index] as KeptExample), answer, score }));
    const byKey = [...groupBy(kept, ({ key }) => key)];
    const marking: Marking = {
      examples: kept.map(({ answer, score, tokens }) => ({ answer, score, tokens })),
      scores: new Map(byKey.map(([key, same]) => [key, same.map(({ score }) => score)])),
      equals: groupBy(kept.keys(), (index) => kept[index].key),
      set: new MarkedSet(
        kept.flatMap(({ answer, profile, score }) => (profile ? [{ answer, profile, share: score / maxScore }] : [])),
      ),
    };
    this.markings.set(markingKey, { ...marking, kept: new Map(kept.map((each) => [each.answer, each])) });
    return marking;
  }

  private async keep(question: OpenQuestion, { answer, encoding }: Example, read: ReadAnswer): Promise<KeptExample> {
    const { assessor } = question;
    const kept: KeptExample = { key: read.key, tokens: read.text.ids.length };
    if (!read.flags.includes("unseen") && !ZERO_FLAGS.some((flag) => read.flags.includes(flag))) {
      const stored = encoding && fromBytes(encoding, this.sourceOf(question, answer));
      const encoded = stored ?? summarise(await assessor.assess(read.text));
      kept.profile = profileOf(encoded, letterGrams(read.text, assessor.reader.questionStems));
    }
    this.examples.set(`${question.serial} ${answer}`, kept);
    return kept;
  }

  private sourceOf({ source }: OpenQuestion, answer: string): string {
    return `${this.model}${source}${answer}`;
  }
}
