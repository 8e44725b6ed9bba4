import { chunksOf } from "../../../shared/collections.ts";
import { CaseFile } from "../../../shared/grader/judge/case-file.ts";
import type { Claim } from "../../../shared/grader/judge/judge.ts";
import { windowsOf } from "../../../shared/grader/judge/windows.ts";
import { prepareText } from "../../../shared/grader/read/prepare.ts";
import { pick, type Random, shuffled } from "../../../shared/random.ts";
import type { SentencePieces } from "../../../shared/runtime/sentence-pieces.ts";
import type { MarkedQuestion } from "../../data/tables.ts";
import type { WrittenQuestion } from "./written.ts";

/** One sequence for the judge to learn from. */
export interface Lesson {
  ids: number[];
  /** Of full marks, or whether the item is met. */
  share: number;
  /** Who set the standard. Each has a bias while training. */
  marker: number;
}

export type Sources = { marked: readonly MarkedQuestion[]; written: readonly WrittenQuestion[] };

/** How many lessons of each kind a pass holds, at most. */
export interface Pass {
  answersPerQuestion: number;
  traps: number;
  otherWritten: number;
  items: number;
  /** Both of these: a model answer held against itself, and against another question's. */
  copiesAndStrays: number;
}

interface Texts {
  question: string;
  answer: string;
  claim: Claim;
  share: number;
  marker: number;
}

const WRITTEN_MARKERS = { answer: 0, item: 1, misconception: 2 } as const;
const FIRST_TABLE_MARKER = 3;
/** Requests may come without their question. */
const WITHOUT_QUESTION = 0.08;
/** Of the items. Few answers show a misconception, so as many are drawn that do as that do not. */
const MISCONCEPTIONS = 0.16;

/** A pass's lessons. Texts that need several windows are left out, since no one window holds what earned the mark. */
export function lessonsOf(pieces: SentencePieces, sources: Sources, pass: Pass, random: Random): Lesson[] {
  const draw = <Item>(items: readonly Item[], count: number): Item[] => shuffled(items, random).slice(0, count);
  const { marked, written } = sources;
  const ofKind = (isTrap: boolean) => written.filter(({ kind }) => (kind === "traps") === isTrap).flatMap(wholeAnswers);
  const items = written.flatMap(itemAnswers);
  const misconceptions = (share: number) =>
    items.filter((each) => each.marker === WRITTEN_MARKERS.misconception && each.share === share);
  const texts = [
    ...marked.flatMap((question) => draw(markedAnswers(question), pass.answersPerQuestion)),
    ...draw(ofKind(true), pass.traps),
    ...draw(ofKind(false), pass.otherWritten),
    ...draw(
      items.filter(({ marker }) => marker === WRITTEN_MARKERS.item),
      pass.items * (1 - MISCONCEPTIONS),
    ),
    ...[0, 1].flatMap((share) => draw(misconceptions(share), (pass.items * MISCONCEPTIONS) / 2)),
    // Traps alone teach it to distrust whatever is close to the model answer.
    ...draw(written, pass.copiesAndStrays).map((own) => wholeAnswer(own, own.reference, 1)),
    ...draw(written, pass.copiesAndStrays).flatMap((own) => {
      const other = pick(written, random);
      return other === own ? [] : [wholeAnswer(own, other.reference, 0)];
    }),
  ];
  return texts.flatMap(({ question, answer, claim, share, marker }) => {
    const windows = windowsOf(pieces, random() < WITHOUT_QUESTION ? "" : question, answer, claim).flat();
    return windows.length === 1 ? [{ ids: windows[0], share, marker }] : [];
  });
}

/** Batches of like length, so that little of each is padding, in a random order. */
export function inBatches(lessons: readonly Lesson[], size: number, random: Random): Lesson[][] {
  const sorted = shuffled(lessons, random).sort((a, b) => a.ids.length - b.ids.length);
  return shuffled(chunksOf(sorted, size), random);
}

/** Each distinct answer, against the reference that shares most of its words: its match if right, its trap if wrong. */
function markedAnswers(marked: MarkedQuestion): Texts[] {
  const file = new CaseFile(marked);
  const distinct = new Map(marked.answers.map((each) => [prepareText(each.answer).key, each]));
  return [...distinct.values()].map(({ answer: sent, score }) => {
    const [{ question, answer, claims }] = file.referenceHearings(sent);
    return {
      question,
      answer,
      claim: claims[0],
      share: score / marked.maxScore,
      marker: FIRST_TABLE_MARKER + marked.table,
    };
  });
}

function wholeAnswer({ question, reference }: WrittenQuestion, answer: string, share: number): Texts {
  return { question, answer, claim: { kind: "reference", text: reference }, share, marker: WRITTEN_MARKERS.answer };
}

function wholeAnswers(written: WrittenQuestion): Texts[] {
  return written.answers.map(([answer, share]) => wholeAnswer(written, answer, share));
}

function itemAnswers({ question, items, wrong, answers }: WrittenQuestion): Texts[] {
  return answers.flatMap(([answer, , bits]) =>
    [...items, wrong].map((text, at) => ({
      question,
      answer,
      claim: { kind: "item", text },
      share: Number(bits[at]),
      marker: at < items.length ? WRITTEN_MARKERS.item : WRITTEN_MARKERS.misconception,
    })),
  );
}
