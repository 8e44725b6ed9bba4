import { join } from "node:path";
import pMap from "p-map";
import { runtime } from "../../../node/runtime.ts";
import { DEFAULT_MODEL, findModel } from "../../../node/storage/model-folders.ts";
import { readFolder } from "../../../node/storage/read-folder.ts";
import { QuestionCache, readAnswer } from "../../../shared/grader/compare/open-question.ts";
import { Opinions } from "../../../shared/grader/decide/opinion.ts";
import { createVerdictCache } from "../../../shared/grader/judge/docket.ts";
import type { VerdictStore } from "../../../shared/grader/judge/judge.ts";
import type { LocalJudgeSource } from "../../../shared/grader/judge/local-judge.ts";
import { Panel } from "../../../shared/grader/judge/panel.ts";
import { createSeenCache, ItemFinder } from "../../../shared/grader/rubric/item-finder.ts";
import { type ItemKind, type ItemViews, itemTerms, PLAIN_STEP } from "../../../shared/grader/rubric/item-step.ts";
import type { Rubric, Task } from "../../../shared/grader/types.ts";
import { roundTo } from "../../../shared/numbers.ts";
import { seededRandom, shuffled } from "../../../shared/random.ts";
import { sha256 } from "../../../shared/runtime/checksums.ts";
import type { ItemStep, JudgeManifest } from "../../../shared/runtime/judge-manifest.ts";
import { EXPORT_FILES, TOKENIZER_FILE } from "../../../shared/runtime/manifest.ts";
import { Network } from "../../../shared/runtime/network.ts";
import { WordPieces } from "../../../shared/runtime/tokenizer.ts";
import { fitLogistic } from "../calibration/logistic.ts";
import { readWritten, type WrittenQuestion } from "./written.ts";

export interface SeenItem {
  views: ItemViews;
  isMisconception: boolean;
  isMet: boolean;
}

type UnopenedJudge = Pick<LocalJudgeSource, "open" | "manifest">;

/** Each costs the judge about five hearings. */
const ANSWERS_PER_QUESTION = 4;
/** A few hundred items say little of ten weights, and few answers show a misconception. */
const RIDGE = 10;
const EVERY = { trap: 8, other: 2 };
/** Students seldom use an item's very words, so the data tell little of that weight. */
const BY_QUOTE = [0, 0, 0, 0, 0, 0, 2.5, 0, 0, 0];
const BY_QUOTES_ALONE: ItemStep = { item: BY_QUOTE, candidate: BY_QUOTE, misconception: BY_QUOTE };
const AT_ONCE = 8;

/** The written questions that the judge never saw, in two halves, with a sample of their answers. */
export async function heldOutHalves(): Promise<Record<"fitted" | "tested", WrittenQuestion[]>> {
  const sampled = (await readWritten()).heldOut.map((each, at) => ({
    ...each,
    answers: shuffled(each.answers, seededRandom(0, at)).slice(0, ANSWERS_PER_QUESTION),
  }));
  return { fitted: sampled.filter((_, at) => at % 2 === 0), tested: sampled.filter((_, at) => at % 2 === 1) };
}

/** A point for each item, and one off for the misconception, in the order of an answer's bits. */
export function rubricTaskOf({ question, reference, items, wrong }: WrittenQuestion): Task & { rubric: Rubric } {
  const rubric = [...items.map((text) => ({ text, points: 1 })), { text: wrong, points: -1 }];
  return { question, references: [reference], rubric };
}

/** What the shipped first pass, and the judge if there is one, make of every item of every answer. */
export async function seeItems(
  written: readonly WrittenQuestion[],
  judge?: UnopenedJudge,
  store?: VerdictStore,
): Promise<SeenItem[]> {
  const files = await readFolder(join(findModel(DEFAULT_MODEL), "export"), EXPORT_FILES);
  const network = await Network.load(runtime, files);
  const questions = new QuestionCache(network, new WordPieces(files[TOKENIZER_FILE], network.manifest.maxTokens));
  const see = async (each: WrittenQuestion): Promise<SeenItem[]> => {
    const task = { ...rubricTaskOf(each), judge: judge && ("local" as const) };
    const question = questions.open(task);
    const panel = await Panel.open(task, judge, createVerdictCache(), { store });
    const finder = new ItemFinder(task.rubric, task, question, panel, createSeenCache());
    const opinions = new Opinions(
      network.manifest.calibration,
      judge?.manifest,
      question.screening.references,
      "normal",
    );
    const texts = each.answers.map(([text]) => text);
    const models = opinions.forItems(await panel?.read(texts));
    await finder.hear(texts);
    const seen: SeenItem[] = [];
    for (const [text, , bits] of each.answers) {
      const answer = readAnswer(question, text);
      const { views, unheard } = await finder.find(
        { answer, assessment: await question.assessor.assess(answer.text) },
        models,
      );
      for (const [at, own] of views.entries())
        if (own && !unheard)
          seen.push({ views: own, isMisconception: at === each.items.length, isMet: bits[at] === "1" });
    }
    return seen;
  };
  return (await pMap(written, see, { concurrency: AT_ONCE }).finally(() => network.release())).flat();
}

export function fitItemStep(seen: readonly SeenItem[], prior: ItemStep): ItemStep {
  const weightsFor = (kind: ItemKind): number[] => {
    const own = seen.filter(({ isMisconception }) => isMisconception === (kind === "misconception"));
    const observations = own.map(({ views, isMet }) => ({ terms: itemTerms(views, kind), outcome: Number(isMet) }));
    return fitLogistic(observations, prior[kind], RIDGE).map((weight) => roundTo(weight, 3));
  };
  return { item: weightsFor("item"), candidate: weightsFor("candidate"), misconception: weightsFor("misconception") };
}

/** A judge's manifest with its item step fitted anew, and named for it. Its verdicts stay valid. */
export async function withItemStep(judge: UnopenedJudge, store?: VerdictStore): Promise<JudgeManifest> {
  const items = fitItemStep(await seeItems((await heldOutHalves()).fitted, judge, store), PLAIN_STEP);
  const { weights, join, calibration } = judge.manifest;
  const fingerprint = await sha256(new TextEncoder().encode(JSON.stringify([weights, join, calibration, items])));
  return { ...judge.manifest, model: `judge-${fingerprint.slice(0, 6)}`, items };
}

/** The first pass never saw a written question. Half of them are traps for it, which are rarer in a class. */
export async function fitFirstPassStep(): Promise<ItemStep> {
  const { training } = await readWritten();
  const usual = training.filter(({ kind }, at) => at % (kind === "traps" ? EVERY.trap : EVERY.other) === 0);
  return fitItemStep(await seeItems(usual), BY_QUOTES_ALONE);
}
