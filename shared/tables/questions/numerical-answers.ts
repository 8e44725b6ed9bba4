import { TaskError } from "../../errors.ts";
import { checkRubric } from "../../grader/rubric/scheme/check.ts";
import type { Rubric, RubricItem } from "../../grader/types.ts";
import { quoted } from "../messages.ts";
import type { FileQuestion } from "./question-file.ts";

/** As the file has it. The value `*` stands for any other answer. */
export interface NumericalAnswer {
  value: string;
  /** Absolute. */
  tolerance: string;
  share: number;
  feedback: string;
}

export interface NumericalUnit {
  name: string;
  isRequired: boolean;
}

type Facts = Pick<FileQuestion, "rubric" | "isRubricInShares" | "caution" | "skip">;

const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;

/** A numerical question as a rubric, of which the best answer that fits counts. */
export function fromNumericalAnswers(answers: readonly NumericalAnswer[], unit?: NumericalUnit): Facts {
  const other = answers.find(({ value }) => value === "*");
  const earning = answers.filter(({ value, share }) => value !== "*" && share > 0).sort((a, b) => b.share - a.share);
  const unread = earning
    .flatMap(({ value, tolerance }) => [value, tolerance || "0"])
    .find((text) => !NUMBER.test(text));
  if (unread !== undefined) return { skip: `its answer or tolerance ${quoted(unread)} is no number` };
  if (earning.length === 0) return { skip: "none of its answers earns a mark" };

  const rubricIn = (wanted?: NumericalUnit): Rubric => {
    const items = earning.map(({ value, tolerance, share }, rank): RubricItem => {
      const margin = Math.abs(Number(tolerance));
      const bare = `${Number(value)}${margin ? ` ± ${margin}` : ""}`;
      return {
        text: wanted ? `${bare} ${wanted.name}` : bare,
        points: share,
        match: "number",
        ...(wanted && !wanted.isRequired && { alternatives: [bare] }),
        // Moodle's other feedback is for an answer that is given, and an item's is for one that is missed.
        ...(rank === 0 && other?.feedback && { feedback: other.feedback }),
      };
    });
    return items.length > 1 ? [{ any: 1, of: items }] : items;
  };
  const isUnitKnown = unit && !faultIn(rubricIn(unit));
  const rubric = rubricIn(isUnitKnown ? unit : undefined);
  const fault = faultIn(rubric);
  if (fault) return { skip: `its answers make no rubric: ${fault.replace(/\.$/, "")}` };
  // Moodle takes the first answer that fits, and a group its best.
  const overruled = answers.find((first, at) =>
    answers.slice(at + 1).some((later) => later.share > first.share && overlap(first, later)),
  );
  const cautions = [
    ...(overruled ? [`where its answer ${quoted(overruled.value)} overlaps a better one, the better counts`] : []),
    ...(unit && !isUnitKnown ? [`its unit ${quoted(unit.name)} is not known, so the number alone is checked`] : []),
    ...(other && other.share > 0 ? ["its mark for any other answer (*) is not given"] : []),
  ];
  return { rubric, isRubricInShares: true, caution: cautions.join(", and ") || undefined };
}

function overlap(a: NumericalAnswer, b: NumericalAnswer): boolean {
  return Math.abs(Number(a.value) - Number(b.value)) <= Math.abs(Number(a.tolerance)) + Math.abs(Number(b.tolerance));
}

function faultIn(rubric: Rubric): string | undefined {
  try {
    checkRubric(rubric);
    return undefined;
  } catch (error) {
    if (error instanceof TaskError) return error.message;
    throw error;
  }
}
