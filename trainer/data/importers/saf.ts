import { groupBy } from "../../../shared/collections.ts";
import { type Archive, parseScore, type Tables } from "./archive.ts";
import { readQuestionXml, textOf } from "./question-xml.ts";

const LAYOUT = /\/(?<split>training|unseen_answers|unseen_questions)\/english\/(?<id>[^/]+)\.xml$/i;

/** The English part of the Short Answer Feedback data set. */
export function importSaf(archive: Archive): Tables {
  const rows = [...archive.keys()].flatMap((path) => {
    const { split, id } = LAYOUT.exec(path)?.groups ?? {};
    if (!split) return [];
    const table = `saf/${split.toLowerCase().replace("training", "train").replace("_", "-")}.csv`;
    const { cells, answers } = readQuestionXml(archive, path);
    return answers.map((answer) => {
      const score = parseScore(textOf(answer, "score"), 1, path);
      return { table, row: { question_id: id, ...cells, answer: textOf(answer, "response"), score, max_score: 1 } };
    });
  });
  return new Map(
    [...groupBy(rows, ({ table }) => table)].map(([table, group]) => [table, group.map(({ row }) => row)]),
  );
}
