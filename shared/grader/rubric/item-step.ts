import { clamp, dot } from "../../numbers.ts";
import type { ItemStep } from "../../runtime/judge-manifest.ts";
import type { Flag } from "../types.ts";

/** What the models make of one item in one answer. `merit`, `whole` and `judge` are log-odds. */
export interface ItemViews {
  merit: number;
  coverage: number;
  ownCoverage: number;
  literalCoverage: number;
  isQuoted: boolean;
  /** The answer negates it, reverses it or says its opposite. */
  isDenied: boolean;
  /** The answer changes its number, or hedges. */
  isBlurred: boolean;
  /** The flag for either. */
  conflict?: Flag;
  /** Of the whole answer's share of full marks. */
  whole: number;
  /** The local judge's, if it has read the answer. */
  judge?: number;
}

/**
 * Each has weights of its own. A good whole answer makes an item likelier and a misconception less likely, and says
 * little of a group's candidate, since no reference need hold that one.
 */
export type ItemKind = keyof ItemStep;

const held = (logOdds: number): number => clamp(logOdds, -6, 6);

export function itemTerms(views: ItemViews, kind: ItemKind): number[] {
  const { merit, coverage, ownCoverage, literalCoverage, isQuoted, isDenied, isBlurred, whole, judge = 0 } = views;
  return [
    1,
    held(judge),
    kind === "candidate" ? 0 : held(whole),
    held(merit),
    4 * (coverage - 0.5),
    4 * (ownCoverage - 0.5),
    Number(isQuoted && !isDenied && !isBlurred),
    Number(isDenied),
    Number(isBlurred),
    4 * (literalCoverage - 0.5),
  ];
}

/**
 * A judge's step is fitted on written answers, which say an item or leave it out more cleanly than students do. On the
 * real marks of SciEntsBank's held-out training questions it was too sure, and the whole answer's merit told more.
 */
const FOR_STUDENTS = { step: 0.6, whole: 0.3 };

export function itemLogOdds(views: ItemViews, kind: ItemKind, judged: ItemStep = PLAIN_STEP): number {
  if (views.judge === undefined) return dot(FIRST_PASS_STEP[kind], itemTerms(views, kind));
  const logOdds = dot(judged[kind], itemTerms(views, kind));
  return kind === "item" ? FOR_STUDENTS.step * logOdds + FOR_STUDENTS.whole * held(views.whole) : logOdds;
}

/** What a judge's fit is drawn towards, and what serves a judge that has none. */
export const PLAIN_STEP: ItemStep = {
  item: [0, 0.6, 0.4, 0, 0, 0.2, 2, -1, -0.5, 0],
  candidate: [0, 0.8, 0, 0, 0, 0.3, 2, -1, -0.5, 0],
  misconception: [-1.5, 0.8, -0.3, 0, 0, 0.3, 3, -1, -0.5, 0],
};

/** `npm run check:items -- --judge off --fit` prints these. */
const FIRST_PASS_STEP: ItemStep = {
  item: [0.294, 0, 0.534, 0.248, -0.326, 1.202, 2.335, -0.768, -0.645, -0.15],
  candidate: [0.741, 0, 0, 0.374, -0.201, 0.997, 2.343, -0.917, -0.609, 0.008],
  misconception: [-0.571, 0, -0.266, 0.679, -0.529, 1.001, 2.5, -0.248, 0.009, 0.771],
};
