import type { Alignment } from "../../shared/grader/types.ts";
import { sum } from "../../shared/numbers.ts";

/** Partners that get less of a word's mass than this are not shown. */
const LEAST_SHARE = 0.2;

/** A line for each word of the shorter text, with the words of the other that its mass goes to. */
export function wordPairs({ reference, answer, plan }: Alignment): string {
  const fromReference = reference.length <= answer.length;
  const [own, other] = fromReference ? [reference, answer] : [answer, reference];
  const lines = own.map((word, at) => {
    const masses = other.map((_, to) => (fromReference ? plan[at][to] : plan[to][at]));
    const total = sum(masses);
    const least = Math.min(LEAST_SHARE * total, Math.max(...masses));
    const partners = [...masses.keys()]
      .filter((to) => masses[to] > 0 && masses[to] >= least)
      .sort((a, b) => masses[b] - masses[a]);
    const shown = (to: number): string =>
      masses[to] === total ? other[to] : `${other[to]} (${Math.round((100 * masses[to]) / total)}%)`;
    return [word, partners.map(shown).join(", ") || "(nothing)"];
  });
  const table = [fromReference ? ["REFERENCE", "ANSWER"] : ["ANSWER", "REFERENCE"], ...lines];
  const width = Math.max(...table.map(([word]) => word.length));
  return table.map(([word, partners]) => `${word.padEnd(width)}  ${partners}`).join("\n");
}
