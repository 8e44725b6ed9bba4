import { readFile } from "node:fs/promises";
import Papa from "papaparse";
import { DEFAULT_MAX_SCORE } from "../../shared/grading/limits.ts";
import type { TableQuestion } from "../../shared/tables/table-question.ts";

export async function readTableQuestions(path: string): Promise<TableQuestion[]> {
  const { data } = Papa.parse<Record<string, string>>(await readFile(path, "utf8"), {
    header: true,
    delimiter: ",",
    skipEmptyLines: true,
  });
  const questions = new Map<string, TableQuestion>();
  for (const [row, cells] of data.entries()) {
    const references = Object.keys(cells).flatMap((name) => (name.startsWith("reference") && cells[name]) || []);
    const key = cells.question_id ?? JSON.stringify([cells.question, references]);
    const question = questions.get(key) ?? {
      id: cells.question_id ?? `${questions.size + 1}`,
      question: cells.question ?? "",
      references,
      maxScore: Number(cells.max_score || DEFAULT_MAX_SCORE),
      ...(cells.step && { step: Number(cells.step) }),
      ...(cells.key_points && { keyPoints: cells.key_points.split("\n") }),
      ...(cells.group && { group: cells.group }),
      answers: [],
    };
    question.answers.push({ row, answer: cells.answer, ...(cells.score && { score: Number(cells.score) }) });
    questions.set(key, question);
  }
  return [...questions.values()];
}
