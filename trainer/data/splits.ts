import { groupBy } from "../../shared/collections.ts";
import { UserError } from "../../shared/errors.ts";
import { type Random, seededRandom, shuffled } from "../../shared/random.ts";
import { byTable, countAnswers, keepAnswers, type MarkedQuestion } from "./tables.ts";

export interface Split {
  training: MarkedQuestion[];
  heldOut: MarkedQuestion[];
}

/**
 * Deals each table's questions into `count` folds. A `group` stays whole where the table has at least `count` groups,
 * and a question always does.
 */
export function folds(questions: readonly MarkedQuestion[], count: number, seed: number): Split[] {
  const random = seededRandom(seed);
  const dealt: MarkedQuestion[][] = Array.from({ length: count }, () => []);
  const tables = byTable(questions);
  for (const table of tables) if (table.length >= count) deal(unitsOf(table, count), count, random, dealt);
  // Tables too small to reach every fold are dealt as one, and from the last fold, since training holds the first out.
  const strays = tables.filter(({ length }) => length < count).flat();
  deal(
    strays.map((question) => [question]),
    count,
    random,
    dealt.toReversed(),
  );
  if (dealt.some((fold) => fold.length === 0)) {
    throw new UserError(`${count} folds need at least ${count} questions. Ask for fewer folds.`);
  }
  return dealt.map((heldOut) => ({ heldOut, training: questions.filter((question) => !heldOut.includes(question)) }));
}

/** As `folds`, but where questions are too few to hold any out, it deals each question's answers. */
export function foldsOfAnyTable(questions: readonly MarkedQuestion[], count: number, seed: number): Split[] {
  if (questions.length >= count) return folds(questions, count, seed);
  const answers = questions.flatMap((question) => question.answers);
  return foldsOfAnswers(questions, shuffled(answers, seededRandom(seed)), count);
}

/** Deals the answers into `count` folds in the given order, so that a question may stand on both sides of a split. */
export function foldsOfAnswers(
  questions: readonly MarkedQuestion[],
  order: MarkedQuestion["answers"],
  count: number,
): Split[] {
  const foldOf = new Map(order.map((answer, index) => [answer, index % count]));
  return Array.from({ length: count }, (_, fold) => ({
    training: keepAnswers(questions, (answer) => foldOf.get(answer) !== fold),
    heldOut: keepAnswers(questions, (answer) => foldOf.get(answer) === fold),
  }));
}

function unitsOf(table: MarkedQuestion[], count: number): MarkedQuestion[][] {
  const groups = groupBy(table, ({ group, id }) => (group ? `group ${group}` : `question ${id}`));
  return [...(groups.size >= count ? groups : groupBy(table, ({ id }) => id)).values()];
}

/** Each unit goes to the fold that has the fewest of this table's answers so far. */
function deal(units: MarkedQuestion[][], count: number, random: Random, dealt: MarkedQuestion[][]): void {
  const sizes: number[] = new Array(count).fill(0);
  for (const unit of shuffled(units, random)) {
    const smallest = sizes.indexOf(Math.min(...sizes));
    dealt[smallest].push(...unit);
    sizes[smallest] += countAnswers(unit);
  }
}
