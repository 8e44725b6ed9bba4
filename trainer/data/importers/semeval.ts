import { groupBy } from "../../../shared/collections.ts";
import { UserError } from "../../../shared/errors.ts";
import type { Archive, Row, Tables } from "./archive.ts";
import { readQuestionXml, textOf } from "./question-xml.ts";

const FIVE_WAY = /\/(?<corpus>beetle|scientsbank)\/(?:train\w*|test-(?<split>unseen-\w+))\/core\/[^/]+\.xml$/i;
const THREE_WAY = /\/3way\/(?<corpus>beetle|scientsbank)\/(?:test-(?<split>unseen-\w+)\/)?[^/]+\.xml$/i;

const SCORES = new Map([
  ["correct", 2],
  ["partially_correct_incomplete", 1],
  ["contradictory", 0],
  ["irrelevant", 0],
  ["non_domain", 0],
  ["incorrect", 0],
]);

/** SciEntsBank and Beetle, from the five-way archive of SemEval-2013 task 7 if it is there, else the three-way one. */
export function importSemEval(archive: Archive): Tables {
  const paths = [...archive.keys()];
  const layout = paths.some((path) => FIVE_WAY.test(path)) ? FIVE_WAY : THREE_WAY;
  const files = groupBy(
    paths.filter((path) => layout.test(path)),
    (path) => {
      const { corpus, split = "train" } = layout.exec(path)?.groups ?? {};
      return `${corpus}/${split}.csv`.toLowerCase();
    },
  );
  if (files.size > 0 && layout === THREE_WAY) {
    console.error(
      "warning: SemEval's three-way archive counts partly correct answers as incorrect, so they score 0, not 1. " +
        "Import the five-way archive to repeat the published figures.",
    );
  }
  return new Map([...files].map(([table, group]) => [table, group.flatMap((path) => readRows(archive, path))]));
}

function readRows(archive: Archive, path: string): Row[] {
  const { attributes, cells, answers } = readQuestionXml(archive, path);
  return answers.map((answer) => {
    const label = answer.attribs.accuracy;
    const score = SCORES.get(label);
    if (score === undefined) throw new UserError(`${path} has the unknown label "${label}". Download it again.`);
    const marked = { answer: textOf(answer), score, max_score: 2, group: attributes.module, label };
    return { question_id: attributes.id, ...cells, ...marked };
  });
}
