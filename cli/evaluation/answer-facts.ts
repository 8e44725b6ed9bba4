import { getOrMake } from "../../shared/collections.ts";
import type { AnswerTable } from "../../shared/tables/answer-table.ts";
import { columnHeaded } from "../../shared/tables/find-columns.ts";
import { markOnScale } from "../../shared/tables/marks.ts";
import { textKey } from "../../shared/tables/text-key.ts";
import type { AnswerFacts } from "./evaluation.ts";
import type { Trial } from "./trial.ts";

/** Reads the columns that only `evaluate` uses, at once, so that a fault in them shows before any grading. */
export function readAnswerFacts(
  { header, rows, reading }: AnswerTable,
  trials: readonly Trial[],
  by?: string,
): AnswerFacts {
  const indexOf = (wanted: string): number | undefined => reading.columns.find(({ name }) => name === wanted)?.index;
  const raterColumns = [indexOf("rater_1"), indexOf("rater_2")].filter((index) => index !== undefined);
  const raters = new Map<number, [number, number]>();
  for (const { question, tested } of raterColumns.length === 2 ? trials : [])
    for (const { row } of tested) {
      const { number, cells } = rows[row];
      const [first, second] = raterColumns.map((index) =>
        markOnScale({ text: cells[index] ?? "", row: number, header: header[index] }, question.maxScore),
      );
      if (first !== undefined && second !== undefined) raters.set(row, [first, second]);
    }
  const ratersOf: AnswerFacts["ratersOf"] = ({ answer }) => raters.get(answer.row);
  if (by === undefined) return { ratersOf };

  const column = (header.includes(by) ? undefined : indexOf(by)) ?? columnHeaded(header, by);
  const spellings = new Map<string, string>();
  const groupOf: AnswerFacts["groupOf"] = ({ answer }) => {
    const name = rows[answer.row].cells[column]?.trim() || "(empty)";
    return getOrMake(spellings, textKey(name), () => name);
  };
  return { ratersOf, groupOf };
}
